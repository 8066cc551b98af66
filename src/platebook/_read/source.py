"""Tell what kind of source the user named."""

from pathlib import Path

from platebook._base.diagnostics import Place, UsageError
from platebook._base.files import readable
from platebook._base.root import MANIFEST
from platebook._base.world import World
from platebook._model.book import Book
from platebook._model.options import Options
from platebook._read.collection import is_mdbook, read_collection
from platebook._read.fields import read_toml
from platebook._read.identity import LANGUAGE_CODE
from platebook._read.manifest import read_manifest
from platebook._read.preambles import read_preambles
from platebook._read.selection import excerpt
from platebook._resolve import resolve_math


def read_source(
    source: Path, options: Options, world: World, *, every_language: bool, select: str | None = None
) -> list[Book]:
    """The editions asked for. Errors go to the report, and as much as possible is still read."""
    books = read_editions(source, options, world, every_language=every_language, select=select)
    return [excerpt(book, options.only) for book in books] if options.only else books


def read_editions(
    source: Path, options: Options, world: World, *, every_language: bool, select: str | None = None
) -> list[Book]:
    """With all their entries, though a plate that `options.only` leaves out is only skimmed."""
    manifest = source / MANIFEST if source.is_dir() else source
    books: list[Book] = []
    with world.report.catching(Place(manifest if manifest.exists() else source)), readable():
        has_manifest = manifest.name == MANIFEST and manifest.exists()
        if has_manifest and not is_mdbook(manifest, world):
            books = read_manifest(manifest, options, world, every_language, select)
        elif select:
            raise UsageError(f"--select needs a {MANIFEST} that defines the selection")
        else:
            book = read_collection(manifest if has_manifest else source, options, world)
            preambles = read_preambles((book,), world)
            books = [resolve_math(book, book, preambles, options.only, world.report)]
    return books


def languages_of(source: Path, world: World) -> tuple[str, ...]:
    """Those that book.toml lists: "" alone if there is no list, and none if it is unreadable."""
    manifest = source / MANIFEST if source.is_dir() else source
    if manifest.name != MANIFEST or not manifest.exists():
        return ("",)
    with world.report.catching(Place(manifest)):
        listed = dict.fromkeys(read_toml(manifest, world).texts("languages"))
        return tuple(filter(LANGUAGE_CODE.fullmatch, listed)) or ("",)
    return ()
