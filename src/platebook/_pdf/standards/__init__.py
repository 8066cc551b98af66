"""Which standards a file may claim. Our own pages meet them, but a PDF figure can hold anything.

Such a figure is repaired where that leaves its look alone. A fault that remains costs the claim.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from platebook._base.cache import digest, fingerprint
from platebook._base.diagnostics import Location, SourceError, display_path
from platebook._base.world import World
from platebook._document.figure import Figure, FigureSource
from platebook._document.section import Section
from platebook._pdf import properties
from platebook._pdf.standards.inspection import Fault, Inspected, inspect

Figures = Mapping[FigureSource, Figure]


@dataclass(frozen=True)
class Conformance:
    repaired: Mapping[bytes, bytes]
    """The repaired PDF of each figure, by its original PDF."""
    claims: Mapping[str, str]
    """The XMP properties that the figures allow."""

    def repair(self, section: Section) -> Section:
        figures = (replace(f, pdf=self.repaired.get(f.pdf, f.pdf)) for f in section.figures)
        return replace(section, figures=tuple(figures))


def conform(
    figures: Figures, undescribed: list[Location], archival: bool, world: World
) -> Conformance:
    """`undescribed` are the figures that have no alt text. Says what is not claimed, and why."""
    inspected = inspect_figures(figures, archival, world)
    repaired = {figures[source].pdf: found.pdf for source, found in inspected.items()}
    if any(found.code == "unembedded-font" for found in world.report.diagnostics):
        world.report.note("The PDF claims no standard, because a figure lacks a font.")
        return Conformance(repaired, {})
    faults = [(s.place, fault) for s, found in inspected.items() for fault in found.faults]
    faults += _clashing_inks(inspected)
    lost = {standard for _, fault in faults for standard in fault.breaks}
    for place, fault in faults:
        _explain(fault, place, archival, world)
    claims = dict(properties.PDF_A) if archival and "PDF/A" not in lost else {}
    if claims and "PDF/A-3u" in lost:
        claims["pdfaid:conformance"] = "B"
    if undescribed:
        first, *others = undescribed
        subject = f"this figure and {len(others)} more have" if others else "this figure has"
        message = f"{subject} no alt text, so the PDF does not claim PDF/UA"
        world.report.warning(first, message, "say in a sentence what it shows", "missing-alt")
    elif "PDF/UA" not in lost:
        claims |= properties.PDF_UA
    return Conformance(repaired, claims)


def inspect_figures(
    figures: Figures, archival: bool, world: World
) -> dict[FigureSource, Inspected]:
    """Repair and inspect the figures that came as PDF files. We wrote the others ourselves."""
    if not (pdfs := {s: figure.pdf for s, figure in figures.items() if s.kind == "pdf"}):
        return {}
    code = fingerprint(("_pdf", "_figures"), ("pypdfium2", "fonttools"))
    jobs = {s: (digest(code, p, archival), partial(inspect, p, archival)) for s, p in pdfs.items()}
    results = world.run_cached("Inspecting figures", "standards", Inspected, jobs, world.time_limit)
    return {
        source: Inspected(pdfs[source], (Fault(f"cannot be checked ({found.message})"),))
        if isinstance(found, SourceError)
        else found
        for source, found in results.items()
    }


def _clashing_inks(inspected: Mapping[FigureSource, Inspected]) -> list[tuple[Location, Fault]]:
    """PDF/A requires spot colors of one name to have one definition in the whole file."""
    first: dict[str, str] = {}
    return [
        (source.place, Fault(f"defines the ink {name!r} in a second way", ("PDF/A",)))
        for source, found in inspected.items()
        for name, definition in found.inks
        if first.setdefault(name, definition) != definition
    ]


def _explain(fault: Fault, place: Location, archival: bool, world: World) -> None:
    """Warn if an archive copy was asked for. Otherwise the fault gets a line in the summary."""
    if archival:
        message = (
            f"this figure {fault.cause}, so the PDF does not claim {' or '.join(fault.breaks)}"
        )
        world.report.warning(place, message, "export it again, or as SVG", "standard")
    elif "PDF/UA" in fault.breaks:
        name = display_path(place.path)
        world.report.note(f"The PDF does not claim PDF/UA, because {name} {fault.cause}.")
