"""Read the text, strokes and rasters of a PDF figure into a scene."""

import math
from collections.abc import Iterator
from ctypes import byref, c_double, c_float, c_int, c_uint
from typing import Any

import numpy as np
import pypdfium2 as pdfium
from fontTools.misc.transform import Transform
from pypdfium2 import raw

from platebook._preflight.polygons import moved
from platebook._preflight.scene import SMALLEST_PICTURE, Color, FigureScene, SceneShape, TextRun
from platebook._text.geometry import Rect, magnification


def read_pdf(page: pdfium.PdfPage) -> FigureScene:
    scene = FigureScene(runs=list(_characters(page)))
    for item, matrix in _objects(page):
        if item.type == raw.FPDF_PAGEOBJ_IMAGE and min(item.get_px_size()) >= SMALLEST_PICTURE:
            pixels = math.sqrt(math.prod(item.get_px_size()))
            scene.resolutions.append(72 * pixels / (magnification(matrix) or 1))
        elif item.type == raw.FPDF_PAGEOBJ_PATH:
            scene.shapes += _stroke(item, matrix)
    return scene


def _objects(page: pdfium.PdfPage) -> Iterator[tuple[Any, Transform]]:
    """Every object, inside forms too, with its matrix on the page."""
    matrices = [Transform()]
    for item in page.get_objects():
        del matrices[item.level + 1 :]
        own = Transform() if item.type == raw.FPDF_PAGEOBJ_SHADING else item.get_matrix().get()
        matrices.append(matrices[-1].transform(own))
        yield item, matrices[-1]


def _stroke(path: Any, matrix: Transform) -> Iterator[SceneShape]:
    """Read only a stroke's width and colors. A PDF does not say which lines are connectors, so
    its points are not needed."""
    filled, stroked, width = c_int(), c_int(), c_float()
    raw.FPDFPath_GetDrawMode(path, byref(filled), byref(stroked))
    if stroked.value and raw.FPDFPageObj_GetStrokeWidth(path, byref(width)):
        yield SceneShape(
            order=0,
            lines=(np.zeros((2, 2)),),
            fill=_color(raw.FPDFPageObj_GetFillColor, path) if filled.value else None,
            stroke=_color(raw.FPDFPageObj_GetStrokeColor, path),
            width=width.value * magnification(matrix),
        )


def _characters(page: pdfium.PdfPage) -> Iterator[TextRun]:
    text, m = page.get_textpage(), raw.FS_MATRIX()
    flip = Transform(1, 0, 0, -1, 0, page.get_height())
    for index in range(text.count_chars()):
        code, item = raw.FPDFText_GetUnicode(text, index), raw.FPDFText_GetTextObject(text, index)
        invisible = raw.FPDFTextObj_GetTextRenderMode(item) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
        if not 32 < code < 0x110000 or 0xD800 <= code < 0xE000 or invisible:
            continue
        raw.FPDFText_GetMatrix(text, index, byref(m))
        x, y = c_double(), c_double()
        raw.FPDFText_GetCharOrigin(text, index, byref(x), byref(y))
        forward = np.array([m.a, m.b]) / (scale := math.hypot(m.a, m.b) or 1)
        origin = np.array([x.value, y.value])
        loose, ink = (Rect.from_edges(*text.get_charbox(index, loose=on)) for on in (True, False))
        reach = ((np.array(loose.corners) - origin) @ forward).max()
        yield TextRun(
            order=index,
            text=chr(code),
            size=abs(raw.FPDFText_GetFontSize(text, index) * (m.a * m.d - m.b * m.c)) / scale,
            color=_color(raw.FPDFText_GetFillColor, text, index),
            glyphs=moved([ink.corners], flip),
            baseline=moved([origin, origin + forward * reach], flip),
        )


def _color(getter: Any, *subject: Any) -> Color | None:
    channels = [c_uint() for _ in range(4)]
    if not getter(*subject, *map(byref, channels)):
        return None
    red, green, blue, opacity = (channel.value / 255 for channel in channels)
    return red, green, blue, opacity
