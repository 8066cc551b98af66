"""The work of `platebook build`: each edition through the pipeline, and into its file."""

from dataclasses import replace
from pathlib import Path

from platebook._base.world import World
from platebook._commands.common import (
    PathLike,
    Result,
    figure_files,
    finish,
    output_path,
    require_replaceable,
)
from platebook._model.book import HOW_TO_CITE, Book
from platebook._model.options import Options
from platebook._pipeline import print_proof, prove, read_books
from platebook._press.book import Printed
from platebook._press.pictures import page_pictures
from platebook._press.profiles import Profile


def write_editions(
    path: Path,
    output: PathLike | None,
    out: PathLike | None,
    select: str | None,
    paper: str | None,
    purpose: Profile,
    png: bool,
    options: Options,
    world: World,
) -> Result:
    books = read_books(path, options, world, every_language=out is not None, select=select)
    sources = figure_files(books)
    targets = [_target(book, output, out) for book in books]
    for book, target in zip(books, targets, strict=True):
        first_pages = (_page_file(id, book, target) for id in sorted(_pictured(book)))
        require_replaceable(first_pages if png else [target], options, sources)
    made: dict[Path, Printed | None] = {}
    for book, target in zip(books, targets, strict=True):
        book = replace(book, paper=paper or book.paper, credited=book.credited or png)
        proof = prove(book, purpose, world, options.keep_going)
        printed = print_proof(proof, world) if proof else None
        if png and proof and printed:
            pictures = page_pictures(printed, proof.runs, _pictured(book))
            made |= {_page_file(stem, book, target): p for stem, p in pictures.items()}
        else:
            made[target] = printed
    return finish(made, options, world, sources)


def _target(book: Book, output: PathLike | None, out: PathLike | None) -> Path:
    name = book.identity.name
    return output_path(output, out, name, f"{name}-{book.identity.lang}")


def _page_file(stem: str, book: Book, target: Path) -> Path:
    return target.with_name(f"{stem}-{book.identity.lang}.png")


def _pictured(book: Book) -> set[str]:
    return {entry.id for entry in book.entries()} - {HOW_TO_CITE}
