"""Measure a converted figure for a poster: its smallest text, sharpness and background."""

import math
from collections.abc import Iterator
from ctypes import byref, c_double

import numpy as np
import pypdfium2 as pdfium

from platebook._base.diagnostics import Location, Report
from platebook._document.figure import Figure
from platebook._figures.crop import character_size, prints
from platebook._text.geometry import Point

_PIXELS = 400
_RIM = 4
_SHARP_DPI = 72
# A character within this many ems of a larger one before it is a sub- or superscript.
_SCRIPT_REACH = 1.2


def smallest_text(figure: Figure) -> float | None:
    """The smallest font size in points at natural size, ignoring sub- and superscripts."""
    sizes, base = [], 0.0
    last = (math.inf, math.inf)
    for size, origin in _characters(figure):
        if size >= base or math.dist(origin, last) > _SCRIPT_REACH * base:
            base = size
            sizes.append(size)
        last = origin
    return min(filter(None, sizes), default=None)


def _characters(figure: Figure) -> Iterator[tuple[float, Point]]:
    x, y = c_double(), c_double()
    with pdfium.PdfDocument(figure.pdf) as document:
        text = document[0].get_textpage()
        for index in range(text.count_chars()):
            if prints(text, index):
                pdfium.raw.FPDFText_GetCharOrigin(text, index, byref(x), byref(y))
                yield character_size(text, index), (x.value, y.value)


def warn_if_blurred(figure: Figure, scale: float, place: Location, report: Report) -> None:
    if figure.pixels and (dpi := 72 * figure.pixels[0] / (figure.width * scale)) < _SHARP_DPI:
        message = f"the picture prints at {dpi:.0f} pixels an inch, and will look blurred"
        hint = "use an SVG or PDF, a larger picture, or smaller paper"
        report.warning(place, message, hint, "low-resolution")


def background(figure: Figure) -> str | None:
    """The figure's background color, if it is opaque and the same all along the edges."""
    with pdfium.PdfDocument(figure.pdf) as document:
        scale = _PIXELS / max(figure.width, figure.height)
        picture = document[0].render(scale=scale, fill_color=(0, 0, 0, 0)).to_pil().convert("RGBA")
    pixels = np.asarray(picture)[1:-1, 1:-1]
    if min(pixels.shape[:2]) <= 2 * _RIM or pixels[..., 3].min() < 255:
        return None
    is_background = (pixels == pixels[0, 0]).all(axis=2)
    is_background[_RIM:-_RIM, _RIM:-_RIM] = True
    return f"#{pixels[0, 0, :3].tobytes().hex()}" if is_background.all() else None
