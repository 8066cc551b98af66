"""Turn artwork into a finished PDF: one page, or tiles to be glued together."""

from collections.abc import Mapping
from dataclasses import replace

from pypdf import PdfWriter

from platebook._base.diagnostics import SourceError
from platebook._base.paper import Paper
from platebook._base.world import World
from platebook._document.figure import Figure
from platebook._document.metadata import Metadata
from platebook._document.section import Section
from platebook._figures.pdf_io import objects as pdf_objects
from platebook._figures.pdf_io.content import page_content
from platebook._figures.pdf_io.objects import add, editable, stream, update
from platebook._pdf import properties
from platebook._pdf.black_ink import print_grays_in_black
from platebook._pdf.book import Printed, make_archival
from platebook._pdf.merge import merge, unmarked
from platebook._pdf.pack import pack
from platebook._pdf.pages import SectionLayout
from platebook._pdf.paginate import PlacedSection, Styles, lay_out
from platebook._pdf.standards import Conformance, conform, inspect_figures
from platebook._poster.artwork import READABLE, Artwork
from platebook._poster.pdf_x import PDF_X_VERSION, add_output_intent, pdf_x_claims
from platebook._poster.print_job import PrintJob
from platebook._poster.tiles import tile_sheets
from platebook._poster.trim import extend_page
from platebook._text.palette import with_palette
from platebook._text.static_fonts import font_folder
from platebook._writers import Theme

_TOLERANCE = 0.5
_LARGER_PAPERS = ("A3", "A2", "A1", "A0")


def write_poster(artwork: Artwork, job: PrintJob, theme: Theme, world: World) -> Printed | None:
    """Make the PDF in memory. Returns None after an error in the report."""
    with with_palette(theme.palette), world.report.catching(artwork.section.place):
        layout = artwork.laid_out or _lay_out(artwork.section, artwork.styles, world)
        if layout is None:
            return None
        _require_fit(layout, job.paper)
        _warn_of_small_text(artwork, job.paper, world)
        conformance = _conformance(artwork, job, world)
        writer = _merge(conformance.repair(artwork.section), layout, job, world)
        extend_page(writer, artwork.bands, job)
        if job.tile:
            section = tile_sheets(_as_figure(writer), artwork, job.tile, theme)
            if (layout := _lay_out(section, theme.styles("sheet"), world)) is None:
                return None
            writer = _merge(section, layout, job, world)
        return _finish(writer, artwork.metadata, conformance.claims, job)
    return None


def _lay_out(section: Section, styles: Styles, world: World) -> SectionLayout | None:
    layouts = lay_out([(section, section.html)], styles, world)
    return layouts[0] if layouts else None


def _merge(section: Section, layout: SectionLayout, job: PrintJob, world: World) -> PdfWriter:
    profile = replace(job.profile, two_sided=False)
    return merge([PlacedSection(section, layout)], None, profile, font_folder(world.cache))


def _require_fit(layout: SectionLayout, paper: Paper) -> None:
    page, *more = layout.pages
    sides = zip(sorted((page.width, page.height)), sorted((paper.width, paper.height)), strict=True)
    if any(abs(found - wanted) > _TOLERANCE for found, wanted in sides):
        message = f"the poster's styles change its size from {paper.name}"
        raise SourceError(message, "remove `size` from their @page rule, and use --paper")
    left, bottom, right, top = page.ink
    if more or max(-left, -bottom, right - page.width, top - page.height) > _TOLERANCE:
        message = f"the poster does not fit on {paper.name}"
        raise SourceError(message, "use larger paper, or less text")


def _warn_of_small_text(artwork: Artwork, paper: Paper, world: World) -> None:
    size = artwork.smallest_text
    if size is None or round(size, 1) >= READABLE:
        return
    growth = READABLE / size
    short, long = sorted((paper.width * growth, paper.height * growth))
    larger = map(Paper.parse, _LARGER_PAPERS)
    enough = next((p.name for p in larger if p.width >= short and p.height >= long), None)
    message = f"on {paper.name} the smallest text is {size:.1f} pt, which is too small to read"
    hint = f"use {enough or 'larger paper'} to reach {READABLE} pt"
    world.report.warning(artwork.section.place, message, hint, "small-text")


def _as_figure(writer: PdfWriter) -> Figure:
    """Turn the poster into a figure for the tiles to draw, without its accessibility tags."""
    (page,) = writer.pages
    # pypdf only decompresses the streams of a file that it has read.
    content = page_content(pdf_objects.first_page(pack(writer)))
    update(page, Contents=add(writer, stream(unmarked(content))))
    size = float(page.mediabox.width), float(page.mediabox.height)
    return Figure(pdf_objects.file_bytes(writer), *size)


def _finish(
    writer: PdfWriter, metadata: Metadata, claims: Mapping[str, str], job: PrintJob
) -> Printed:
    """Add the metadata and whatever the job's PDF standard requires, and serialize the file."""
    if job.intent:
        if (day := metadata.date or job.day) is None:
            hint = "give it a `date`, commit it to git, or set SOURCE_DATE_EPOCH"
            raise SourceError("PDF/X must state a date, and this source has none", hint)
        writer = editable(pack(writer))  # The next steps look inside figures, so they are parsed.
        properties.describe(writer, replace(metadata, date=day), claims)
        if job.intent.channels == 4:
            print_grays_in_black(writer)
        add_output_intent(writer, job.intent)
        return Printed(pack(writer, PDF_X_VERSION), 1)
    properties.describe(writer, metadata, claims)
    if job.profile.archival:
        make_archival(writer, metadata)
    if job.tile:  # A print dialog would otherwise shrink each sheet to its printable area.
        preferences = {"DisplayDocTitle": True, "PrintScaling": "None", "Duplex": "Simplex"}
        update(writer.root_object, ViewerPreferences=preferences)
    return Printed(pack(writer), len(writer.pages))


def _conformance(artwork: Artwork, job: PrintJob, world: World) -> Conformance:
    if job.profile.name != "print":
        return conform(artwork.figures, list(artwork.missing_alt), job.profile.archival, world)
    if any(found.code == "unembedded-font" for found in world.report.diagnostics):
        message = "a file for a print shop must embed every font, and this figure does not"
        raise SourceError(message, "export it with its fonts embedded, or as outlines")
    inspected = inspect_figures(artwork.figures, False, world)
    repaired = {artwork.figures[source].pdf: found.pdf for source, found in inspected.items()}
    return Conformance(repaired, pdf_x_claims(artwork.metadata) if job.intent else {})
