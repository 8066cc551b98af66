"""The last steps for a book: its page numbers, its binding and its claims."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby

from pypdf import PdfWriter

from platebook._base.diagnostics import SourceError
from platebook._base.world import World
from platebook._citations import self_citation
from platebook._document.book import Book, Metadata
from platebook._document.section import Section
from platebook._pdf import properties
from platebook._pdf.merge import folios, merge
from platebook._pdf.pack import pack
from platebook._pdf.paginate import PlacedSection, Request, Styles, lay_out, paginate
from platebook._pdf.profiles import Profile
from platebook._pdf.standards import conform
from platebook._text.instances import font_folder
from platebook._writers import Composition, Theme
from platebook._writers.credit import credit
from platebook._writers.fit import Frames

_FOLIOS_AT_ONCE = 32


@dataclass(frozen=True)
class Printed:
    """A finished file. `pages` is None for one that has none."""

    data: bytes
    pages: int | None


def book_styles(theme: Theme) -> Styles:
    return theme.styles("page", "text", "plate", "matter", "guides")


def lay_out_book(
    book: Book, composition: Composition, theme: Theme, profile: Profile, world: World
) -> list[PlacedSection] | None:
    def folios_ahead(body: list[PlacedSection]) -> list[Request]:
        with suppress(SourceError):  # Printing meets it again, and reports it.
            return _folio_sheets(book, composition.frames, theme, profile, body)
        return []

    return paginate(composition.sections, book_styles(theme), profile, world, folios_ahead)


def merge_book(
    book: Book,
    composition: Composition,
    runs: list[PlacedSection],
    theme: Theme,
    profile: Profile,
    world: World,
) -> Printed | None:
    numbers = None
    with world.report.catching(book.place):
        sheets = _folio_sheets(book, composition.frames, theme, profile, runs)
        numbers = lay_out(sheets, book_styles(theme), world)
    if numbers is None:
        return None
    undescribed = [picture.place for picture in composition.undescribed]
    conformance = conform(composition.figures, undescribed, profile.archival, world)
    runs = [replace(run, section=conformance.repair(run.section)) for run in runs]
    writer = merge(runs, numbers, profile, font_folder(world.cache))
    properties.describe(writer, book.metadata, conformance.claims)
    if profile.archival:
        make_archival(writer, book.metadata)
    return Printed(pack(writer), len(writer.pages))


def _folio_sheets(
    book: Book, frames: Frames, theme: Theme, profile: Profile, runs: list[PlacedSection]
) -> list[Request]:
    """In batches, which share the cores, and of which a longer book repeats all but the last."""
    pages = []
    lines = credit(book.whole, theme) if book.credited else []
    for _, matter in groupby(runs, lambda run: run.section.matter):
        wanted = folios(list(matter), profile)
        for start in range(0, len(wanted), _FOLIOS_AT_ONCE):
            batch = wanted[start : start + _FOLIOS_AT_ONCE]
            pages.append(theme.render("folios.html", frames=frames, folios=batch, credit=lines))
    return [(Section("folios", html, book.place), html) for html in pages]


def make_archival(writer: PdfWriter, metadata: Metadata) -> None:
    properties.add_srgb_intent(writer)
    if imprint := metadata.imprint:
        bibtex = self_citation(imprint, metadata.lang).bibtex
        properties.attach(writer, "CITATION.bib", "application/x-bibtex", bibtex.encode())
