"""The last steps for a book: its page numbers, its binding and its claims."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby

from pypdf import PdfWriter

from platebook._base.diagnostics import SourceError
from platebook._base.world import World
from platebook._cite import self_citation
from platebook._compose import Composition, Design
from platebook._compose.credit import credit
from platebook._compose.fit import Frames
from platebook._model.book import Book, Identity
from platebook._model.section import Section
from platebook._press import metadata
from platebook._press.bind import bind, folios
from platebook._press.pack import pack
from platebook._press.paginate import Request, Run, Styles, lay_out, paginate
from platebook._press.profiles import Profile
from platebook._press.standards import conform
from platebook._type.instances import font_folder

_FOLIOS_AT_ONCE = 32


@dataclass(frozen=True)
class Printed:
    """A finished file. `pages` is None for one that has none."""

    data: bytes
    pages: int | None


def book_styles(design: Design) -> Styles:
    return design.styles("page", "text", "plate", "matter", "guides")


def lay_out_book(
    book: Book, composition: Composition, design: Design, profile: Profile, world: World
) -> list[Run] | None:
    def folios_ahead(body: list[Run]) -> list[Request]:
        with suppress(SourceError):  # Printing meets it again, and reports it.
            return _folio_sheets(book, composition.frames, design, profile, body)
        return []

    return paginate(composition.sections, book_styles(design), profile, world, folios_ahead)


def press_book(
    book: Book,
    composition: Composition,
    runs: list[Run],
    design: Design,
    profile: Profile,
    world: World,
) -> Printed | None:
    numbers = None
    with world.report.catching(book.place):
        sheets = _folio_sheets(book, composition.frames, design, profile, runs)
        numbers = lay_out(sheets, book_styles(design), world)
    if numbers is None:
        return None
    undescribed = [picture.place for picture in composition.undescribed]
    conformance = conform(composition.figures, undescribed, profile.archival, world)
    runs = [replace(run, section=conformance.repair(run.section)) for run in runs]
    writer = bind(runs, numbers, profile, font_folder(world.cache))
    metadata.describe(writer, book.identity, conformance.claims)
    if profile.archival:
        make_archival(writer, book.identity)
    return Printed(pack(writer), len(writer.pages))


def _folio_sheets(
    book: Book, frames: Frames, design: Design, profile: Profile, runs: list[Run]
) -> list[Request]:
    """In batches, which share the cores, and of which a longer book repeats all but the last."""
    pages = []
    lines = credit(book.whole, design) if book.credited else []
    for _, matter in groupby(runs, lambda run: run.section.matter):
        wanted = folios(list(matter), profile)
        for start in range(0, len(wanted), _FOLIOS_AT_ONCE):
            batch = wanted[start : start + _FOLIOS_AT_ONCE]
            pages.append(design.render("folios.html", frames=frames, folios=batch, credit=lines))
    return [(Section("folios", html, book.place), html) for html in pages]


def make_archival(writer: PdfWriter, identity: Identity) -> None:
    metadata.add_srgb_intent(writer)
    if imprint := identity.imprint:
        bibtex = self_citation(imprint, identity.lang).bibtex
        metadata.attach(writer, "CITATION.bib", "application/x-bibtex", bibtex.encode())
