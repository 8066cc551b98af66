"""The whole way from a source to the bytes of its posters."""

from dataclasses import dataclass
from pathlib import Path

from platebook._base.diagnostics import UsageError
from platebook._base.world import World
from platebook._document.book import Book
from platebook._document.options import Options
from platebook._pdf.book import Printed
from platebook._pipeline import read_books
from platebook._poster.artwork import Artwork
from platebook._poster.order import Order
from platebook._poster.press import press_poster
from platebook._poster.source import book_artwork, is_map, map_artwork, map_languages
from platebook._readers.theme import read_palette
from platebook._text.palette import palette, with_palette
from platebook._writers import Theme


@dataclass(frozen=True)
class Poster:
    name: str
    full_name: str
    """With its language, paper and purpose, as in `methods-en-a0-print`."""
    source: Path
    printed: Printed


def posters_of_source(
    path: Path, order: Order, options: Options, world: World, *, every_language: bool
) -> list[Poster | None]:
    """One for each language, or None where the report has an error. Nothing is written."""
    if len(set(options.only)) > 1:
        raise UsageError("a poster shows one plate: give --only once")
    if is_map(path):
        languages = map_languages(path, options, world)[: None if every_language else 1]
        with with_palette(read_palette(path.parent, world)):
            maps = (map_artwork(path, None, options, c, order.paper, world) for c in languages)
            return [_poster(artwork, None, order, world) for artwork in maps]
    books = read_books(path, options, world, every_language=every_language)
    return [_poster(book_artwork(b, options, order.paper, world), b, order, world) for b in books]


def _poster(
    artwork: Artwork | None, book: Book | None, order: Order, world: World
) -> Poster | None:
    if artwork is None:
        return None
    name, lang = artwork.metadata.name, artwork.metadata.lang
    folder, colors = (book.theme_folder, book.palette) if book else (None, palette())
    printed = press_poster(artwork, order, Theme(folder, lang, world, colors), world)
    full_name = f"{name}-{lang}-{order.suffix}"
    return Poster(name, full_name, artwork.section.place.path, printed) if printed else None
