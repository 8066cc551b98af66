"""Find the ink on a PDF page, and the size of its text."""

import math
from ctypes import c_ubyte
from statistics import median_low

import pypdfium2 as pdfium
from PIL import Image

from platebook._base.diagnostics import SourceError
from platebook._figures.images.ink import PixelBox, find_ink
from platebook._text.geometry import Edges

MARGIN = 1.0
"""Points left around the ink, so that no stroke is shaved."""

_PIXELS = 1200
_FINEST_SCALE = 2
_SAMPLED_CHARACTERS = 600


def measure(pdf: bytes) -> tuple[Edges, float | None]:
    """The box around the first page's ink, from its lower left corner, and its text size."""
    with pdfium.PdfDocument(pdf) as document:
        return measure_page(document[0])


def measure_page(page: pdfium.PdfPage) -> tuple[Edges, float | None]:
    width, height = page.get_size()
    box = _ink(page, (0, 0, width, height))
    if box and _side(box) < max(width, height) / 3 > _PIXELS / _FINEST_SCALE / 3:
        box = _ink(page, box)  # A small drawing on a large canvas needs a closer look.
    if box is None:
        hint = "check that its shapes lie on its canvas, and are not all white or hidden"
        raise SourceError("the drawing is empty", hint)
    left, bottom = max(box[0] - MARGIN, 0), max(box[1] - MARGIN, 0)
    right, top = min(box[2] + MARGIN, width), min(box[3] + MARGIN, height)
    return (round(left, 2), round(bottom, 2), round(right, 2), round(top, 2)), _text_size(page)


def _side(box: Edges) -> float:
    return max(box[2] - box[0], box[3] - box[1])


def _ink(page: pdfium.PdfPage, area: Edges) -> Edges | None:
    scale = min(_FINEST_SCALE, _PIXELS / _side(area))
    width, height = (math.ceil(side * scale) for side in page.get_size())
    across, down = width / page.get_width(), height / page.get_height()

    def look(part: PixelBox) -> Image.Image | None:
        size = (part[2] - part[0], part[3] - part[1])
        white = b"\xff" * (3 * size[0] * size[1])
        pixels = (c_ubyte * len(white)).from_buffer_copy(white)
        bitmap = pdfium.PdfBitmap.new_native(*size, pdfium.raw.FPDFBitmap_BGR, buffer=pixels)
        pdfium.raw.FPDF_RenderPageBitmap(bitmap, page, -part[0], -part[1], width, height, 0, 0)
        return None if bytes(pixels) == white else bitmap.to_pil()

    left, right = math.floor(area[0] * across), math.ceil(area[2] * across)
    top, bottom = height - math.ceil(area[3] * down), height - math.floor(area[1] * down)
    if (found := find_ink((left, top, right, bottom), look)) is None:
        return None
    left, top, right, bottom = found
    return left / across, (height - bottom) / down, right / across, (height - top) / down


def prints(text: pdfium.PdfTextPage, index: int) -> bool:
    """Whether a character leaves ink. Spaces and the invisible text of formulas do not."""
    mode = pdfium.raw.FPDFTextObj_GetTextRenderMode(pdfium.raw.FPDFText_GetTextObject(text, index))
    is_invisible = mode == pdfium.raw.FPDF_TEXTRENDERMODE_INVISIBLE
    return pdfium.raw.FPDFText_GetUnicode(text, index) > ord(" ") and not is_invisible


def character_size(text: pdfium.PdfTextPage, index: int) -> float:
    """A character's font size as printed, measured at right angles to its baseline."""
    pdfium.raw.FPDFText_GetMatrix(text, index, m := pdfium.raw.FS_MATRIX())
    upward = abs(m.a * m.d - m.b * m.c) / (math.hypot(m.a, m.b) or 1)
    return float(abs(pdfium.raw.FPDFText_GetFontSize(text, index)) * upward)


def _text_size(page: pdfium.PdfPage) -> float | None:
    count = (text := page.get_textpage()).count_chars()
    sample = range(0, count, count // _SAMPLED_CHARACTERS + 1)
    sizes = [character_size(text, index) for index in sample if prints(text, index)]
    return (round(median_low(sizes), 2) or None) if sizes else None


def size_of(box: Edges) -> tuple[float, float]:
    return round(box[2] - box[0], 3), round(box[3] - box[1], 3)
