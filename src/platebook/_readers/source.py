"""Tell what kind of source the user named."""

from dataclasses import replace
from pathlib import Path

from platebook._base.diagnostics import Location, UsageError
from platebook._base.files import readable
from platebook._base.root import MANIFEST
from platebook._base.world import World
from platebook._document.book import Book
from platebook._document.options import Options
from platebook._readers.collection import is_mdbook, read_collection
from platebook._readers.fields import read_toml
from platebook._readers.manifest.book import read_manifest
from platebook._readers.metadata import LANGUAGE_CODE
from platebook._readers.preambles import read_preambles


def read_source(
    source: Path, options: Options, world: World, *, every_language: bool, select: str | None = None
) -> list[Book]:
    """The editions asked for, in which a plate that `options.only` leaves out is only skimmed.

    Errors go to the report, and as much as possible is still read.
    """
    manifest = source / MANIFEST if source.is_dir() else source
    books: list[Book] = []
    with world.report.catching(Location(manifest if manifest.exists() else source)), readable():
        has_manifest = manifest.name == MANIFEST and manifest.exists()
        if has_manifest and not is_mdbook(manifest, world):
            books = read_manifest(manifest, options, world, every_language, select)
        elif select:
            raise UsageError(f"--select needs a {MANIFEST} that defines the selection")
        else:
            book = read_collection(manifest if has_manifest else source, options, world)
            books = [replace(book, preambles=read_preambles((book,), world))]
    return books


def languages_of(source: Path, world: World) -> tuple[str, ...]:
    """Those that book.toml lists: "" alone if there is no list, and none if it is unreadable."""
    manifest = source / MANIFEST if source.is_dir() else source
    if manifest.name != MANIFEST or not manifest.exists():
        return ("",)
    with world.report.catching(Location(manifest)):
        listed = dict.fromkeys(read_toml(manifest, world).texts("languages"))
        return tuple(filter(LANGUAGE_CODE.fullmatch, listed)) or ("",)
    return ()
