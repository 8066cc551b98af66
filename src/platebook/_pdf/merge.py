"""Bind laid-out sections into one document: pages, figures, fonts, tags, links and outline."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pypdf import PageObject, PdfWriter
from pypdf.generic import IndirectObject

from platebook._base.paper import MM
from platebook._pdf import navigation
from platebook._pdf.objects import add, plain_stream, stream, update
from platebook._pdf.pages import PageLayout, SectionLayout
from platebook._pdf.paginate import PlacedSection
from platebook._pdf.profiles import Profile
from platebook._pdf.resources import Resources, lend
from platebook._pdf.structure import Structure

# How far a two-sided page moves away from the spine.
_GUTTER = 3 * MM
_MARKS = re.compile(rb"(?m)^/Artifact\s+BMC$|/\w+\s*<<\s*/MCID \d+\s*>>\s*BDC|^EMC$")


@dataclass(frozen=True)
class Folio:
    """The number printed on one page."""

    label: str
    side: str
    width: float


def folios(runs: Sequence[PlacedSection], profile: Profile) -> list[Folio]:
    """One for each page that shows a number, in order."""
    return [
        Folio(label, "left" if profile.two_sided and number % 2 == 0 else "right", leaf.width)
        for run in runs
        if run.section.matter != "cover"
        for number, (label, leaf) in enumerate(
            zip(run.labels, run.layout.pages, strict=True), run.first_number
        )
    ]


def merge(
    runs: Sequence[PlacedSection],
    numbers: Sequence[SectionLayout] | None,
    profile: Profile,
    fonts: Path,
) -> PdfWriter:
    """`numbers` have a leaf for each of the `folios`, to print over its page."""
    writer = PdfWriter()
    layouts = [run.layout for run in runs]
    resources = Resources(writer, [*layouts, *(numbers or ())], fonts)
    anchors = {name for run in runs for leaf in run.layout.pages for name, _ in leaf.anchors}
    structure = Structure(writer, anchors if profile.links else None)
    stamps = (leaf for layout in numbers or () for leaf in layout.pages)
    for_stamps = [resources.for_layout(layout).get_object() for layout in numbers or ()]
    pages: list[tuple[PageObject, PageLayout]] = []
    first_of_body = next((run for run in runs if run.section.matter == "body"), None)
    front_pages = 0
    for run in runs:
        if run.blank_before:
            writer.add_blank_page(pages[0][1].width, pages[0][1].height)
        if run is first_of_body:
            front_pages = len(writer.pages)
        shared = resources.for_layout(run.layout, run.section.figures)
        for lender in for_stamps:
            lend(lender, shared)
        for leaf in run.layout.pages:
            page = writer.add_blank_page(leaf.width, leaf.height)
            is_cover = run.section.matter == "cover"
            outward = _GUTTER * (1 if len(writer.pages) % 2 else -1)
            shift = outward if profile.two_sided and not is_cover else 0
            _print(writer, page, leaf, shared, shift, None if is_cover else next(stamps, None))
            structure.add_page(page, leaf.tags)
            pages.append((page, leaf))
    structure.finish()
    navigation.add_destinations(writer, pages, {run.section.id for run in runs})
    navigation.add_outline(writer, pages)
    navigation.add_page_labels(writer, front_pages)
    return writer


def unmarked(content: bytes) -> bytes:
    """A page's drawing without its ties to the structure tree, for use inside another page."""
    return _MARKS.sub(b"", content)


def _print(
    writer: PdfWriter,
    page: PageObject,
    leaf: PageLayout,
    resources: IndirectObject,
    shift: float,
    folio: PageLayout | None,
) -> None:
    before, after = b"1 0 0 1 %.2f 0 cm q\n" % shift, b"\nQ"
    if folio is not None:
        drawing = unmarked(zlib.decompress(folio.content))
        after += b" /Artifact <</Type /Pagination>> BDC q %b Q EMC" % drawing
    contents = (plain_stream(before), stream(leaf.content, compressed=True), stream(after))
    update(page, Contents=[add(writer, piece) for piece in contents], Resources=resources)
