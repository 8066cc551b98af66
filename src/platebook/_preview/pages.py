"""Give each page of the preview a cache key, and render it when the browser asks for it."""

import io
import threading
from functools import partial

from platebook._base.cache import digest
from platebook._base.diagnostics import SourceError
from platebook._base.world import World
from platebook._pdf.book import book_styles
from platebook._pdf.merge import folios
from platebook._pipeline import PagedBook
from platebook._preview.view import Page
from platebook._writers.credit import credit

_POOL = "preview"
_ONE_AT_A_TIME = threading.Lock()  # One worker, with PDFium already loaded, draws every page.


def pages_of(paged: PagedBook) -> tuple[Page, ...]:
    theme, numbers = paged.theme, folios(paged.sections, paged.profile)[:1]
    lines = credit(paged.book.whole, theme) if paged.book.credited else []
    frames = paged.composition.frames
    stamp = theme.render("folios.html", frames=frames, folios=numbers, credit=lines)
    # The page numbers are stamped on later, so their look is not in a page's own content.
    look = digest(stamp, book_styles(theme))
    pages = []
    for placed in paged.sections:
        shared = digest(
            look, placed.layout.resources, *(figure.pdf for figure in placed.section.figures)
        )
        for layout, number in zip(placed.layout.pages, placed.labels, strict=True):
            key = digest(shared, layout.content, number, layout.width, layout.height)
            pages.append(Page(key[:24], layout.width, layout.height))
    return tuple(pages)


def picture(pdf: bytes, index: int, width: int, world: World) -> bytes | SourceError:
    """One page as a PNG, `width` pixels wide."""
    with _ONE_AT_A_TIME:
        return world.run("", [partial(_draw, pdf, index, width)], world.time_limit, _POOL)[0]


def _draw(pdf: bytes, index: int, width: int) -> bytes:
    """Runs in a worker, since a figure from elsewhere may crash or hang the renderer."""
    import pypdfium2

    png = io.BytesIO()
    with pypdfium2.PdfDocument(pdf) as document:
        page = document[index]
        image = page.render(scale=width / page.get_width(), rev_byteorder=True).to_pil()
        image.save(png, "PNG", compress_level=1)
    return png.getvalue()
