"""index.html: one file, with no script and nothing to fetch, from which to download a release."""

from collections.abc import Sequence
from functools import partial
from html import unescape
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from platebook._base.diagnostics import SourceError
from platebook._base.world import World
from platebook._document.license import license_url
from platebook._document.nodes import anchor_name
from platebook._export.svg import font_face
from platebook._pipeline import PagedBook
from platebook._release.downloads import Publication
from platebook._release.manifest import Manifest, Record
from platebook._release.notes import language, notes_of
from platebook._release.pictures import Thumbnail, thumbnail
from platebook._text.faces import CJK, MONO, SANS, nearest_face
from platebook._text.scripts import has_cjk
from platebook._text.static_fonts import font_folder
from platebook._writers import how_to_cite

_SAMPLES = 4
_FACES = (
    (SANS, 400, False),
    (SANS, 400, True),
    (SANS, 600, False),
    (SANS, 700, False),
    (MONO, 400, False),
)
# The widths of thumbnails in pixels, twice the size shown, to be sharp on dense screens.
_WIDTHS = {"edition": 360, "selection": 360, "poster": 1000, "sample": 520}


def download_page(
    paged: PagedBook, publications: Sequence[Publication], manifest: Manifest, world: World
) -> str:
    """Render the page in the language of `paged`, the first edition. Raises `SourceError`."""
    theme, metadata, first = paged.theme, paged.book.metadata, manifest.editions[0]
    samples = _spread([record for record in first.entries if record.kind == "plate"])
    wanted = [(p.downloads[0].printed.data, 1, _WIDTHS[p.kind]) for p in publications]
    wanted += [(wanted[0][0], record.page, _WIDTHS["sample"]) for record in samples]
    pictures = _thumbnails(wanted, world)
    shelves: dict[str, list[Any]] = {"edition": [], "poster": [], "selection": []}
    for publication, picture in zip(publications, pictures, strict=False):
        shelves[publication.kind].append((publication, picture))
    # "</" is escaped so that a book's style sheet cannot close the <style> element.
    style = "\n".join(text for _, text in theme.styles("release")[:-1]).replace("</", "<\\/")
    render = partial(
        theme.render,
        "release.html",
        book=metadata,
        manifest=manifest,
        shelves=shelves,
        samples=list(zip(samples, pictures[len(publications) :], strict=True)),
        notes=notes_of(manifest, theme.messages),
        citation=how_to_cite(metadata, world),
        license_url=license_url(metadata.license),
        files={edition.lang: edition.file for edition in manifest.editions},
        language=partial(language, words=theme.messages),
        size=_size,
        address=_address,
    )
    fonts = _font_faces(render(style=""), world)
    return render(style=Markup(f"{fonts}\n{style}"))


def _font_faces(html: str, world: World) -> str:
    """Embed subsets of the book's fonts, since a reader may have no Chinese font installed."""
    codes = sorted(set(map(ord, unescape(html))))
    western, eastern = ([c for c in codes if has_cjk(chr(c)) == far] for far in (False, True))
    wanted = [(nearest_face(*face), western) for face in _FACES]
    wanted += [(nearest_face(CJK, weight), eastern) for weight in (400, 700) if eastern]
    return "\n".join(font_face(face, used, font_folder(world.cache)) for face, used in wanted)


def _spread(plates: Sequence[Record]) -> list[Record]:
    """Pick a few plates, evenly spaced through the book."""
    count = min(_SAMPLES, len(plates))
    return [plates[(2 * index + 1) * len(plates) // (2 * count)] for index in range(count)]


def _thumbnails(wanted: Sequence[tuple[bytes, int, int]], world: World) -> list[Thumbnail]:
    jobs = [partial(thumbnail, *arguments) for arguments in wanted]
    results = world.run("Picturing pages", jobs, world.time_limit + 60)
    for result in results:
        if isinstance(result, SourceError):
            raise result
    return [result for result in results if isinstance(result, Thumbnail)]


def _address(file: str, id: str = "") -> str:
    return quote(file) + (f"#{quote(anchor_name(id))}" if id else "")


def _size(size: int) -> str:
    return f"{size / 1e6:.1f}\u00a0MB" if size >= 999_500 else f"{max(size / 1e3, 1):.0f}\u00a0kB"
