"""The whole compiler on one page: a book goes in, and its pages come out."""

from collections.abc import Mapping
from dataclasses import dataclass

from platebook._base.world import World
from platebook._compose import (
    Composition,
    Design,
    compose,
    formula_rooms,
    quote_values,
    spell_titles,
)
from platebook._figures import convert_figures, typeset_formulas
from platebook._model.book import Book
from platebook._model.figure import Figure, FigureSource
from platebook._model.prose import Math, find_all
from platebook._press.book import Printed, lay_out_book, press_book
from platebook._press.completeness import require_complete
from platebook._press.paginate import Run
from platebook._press.profiles import Profile


@dataclass(frozen=True)
class Proof:
    """One edition, laid out but not yet bound: what the preflight checks and the press prints."""

    book: Book
    figures: Mapping[FigureSource, Figure]
    design: Design
    composition: Composition
    profile: Profile
    runs: list[Run]


def prove(book: Book, profile: Profile, world: World, keep_going: bool = False) -> Proof | None:
    """Every stage runs even after an error, so that one run reports them all; layout does not."""
    if not book.prose and not world.report.failed():
        hint = "add a Markdown file, or a folder with en.md and a figure"
        world.report.error(book.place, "this book has no plate or chapter", hint)
    figures = convert_figures((p.source for p in book.pictures if p.source), world)
    book = quote_values(book, figures, world.report)
    formulas = typeset_formulas(find_all(Math, book.prose), world, formula_rooms(book))
    book = spell_titles(book, formulas)
    design = Design(book.folder, book.identity.lang, world)
    composition = compose(book, figures, formulas, design, world)
    if world.report.failed() and not keep_going:
        return None
    runs = lay_out_book(book, composition, design, profile, world)
    if not runs:
        return None
    require_complete(book, runs, bool(design.own_templates), world.report)
    return Proof(book, figures, design, composition, profile, runs)


def print_proof(proof: Proof, world: World) -> Printed | None:
    for run in proof.runs:
        for message, hint in run.off_paper():
            world.report.warning(run.section.place, message, hint, "off-paper")
    return press_book(proof.book, proof.composition, proof.runs, proof.design, proof.profile, world)
