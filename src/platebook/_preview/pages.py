"""A proof's pages: a key for each, and its picture when the browser asks for it."""

import io
import threading
from functools import partial

from platebook._base.cache import digest
from platebook._base.diagnostics import SourceError
from platebook._base.world import World
from platebook._compose.credit import credit
from platebook._pipeline import Proof
from platebook._press.bind import folios
from platebook._press.book import book_styles
from platebook._preview.view import Page

_CREW = "preview"
_ONE_AT_A_TIME = threading.Lock()  # So that one warm worker draws them all.


def pages_of(proof: Proof) -> tuple[Page, ...]:
    design, numbers = proof.design, folios(proof.runs, proof.profile)[:1]
    lines = credit(proof.book.whole, design) if proof.book.credited else []
    frames = proof.composition.frames
    stamp = design.render("folios.html", frames=frames, folios=numbers, credit=lines)
    look = digest(stamp, book_styles(design))  # Page numbers are printed over the leaves.
    pages = []
    for run in proof.runs:
        shared = digest(look, run.sheaf.resources, *(figure.pdf for figure in run.section.figures))
        for leaf, number in zip(run.sheaf.leaves, run.labels, strict=True):
            key = digest(shared, leaf.content, number, leaf.width, leaf.height)
            pages.append(Page(key[:24], leaf.width, leaf.height))
    return tuple(pages)


def picture(pdf: bytes, index: int, width: int, world: World) -> bytes | SourceError:
    """One page as a PNG, `width` pixels wide."""
    with _ONE_AT_A_TIME:
        return world.run("", [partial(_draw, pdf, index, width)], world.time_limit, _CREW)[0]


def _draw(pdf: bytes, index: int, width: int) -> bytes:
    """Runs in a worker, since a figure from elsewhere may crash or hang the renderer."""
    import pypdfium2

    png = io.BytesIO()
    with pypdfium2.PdfDocument(pdf) as document:
        page = document[index]
        image = page.render(scale=width / page.get_width(), rev_byteorder=True).to_pil()
        image.save(png, "PNG", compress_level=1)
    return png.getvalue()
