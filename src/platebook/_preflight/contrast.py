"""Measure the contrast of a figure's text, by rendering the figure with and without it."""

import math
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from platebook._preflight.polygons import Points, box_of
from platebook._preflight.scene import Color, SceneLabel, TextRun, contrast

_PIXELS = 1500
_FINEST_SCALE = 3
_LEAST_VISIBLE, _PLAINLY_VISIBLE = 1.03, 1.25
_GLYPHS_SAMPLED = 12


@dataclass(frozen=True)
class Contrast:
    ratio: float
    ink: Color
    background: Color

    @property
    def is_visible(self) -> bool:
        return self.ratio > _LEAST_VISIBLE


class ContrastMeter:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self._scale = min(_FINEST_SCALE, _PIXELS / max(page.get_size()))
        self._full = self._render(page)
        for text in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_TEXT]):
            pdfium.raw.FPDFPageObj_SetIsActive(text, False)
        self._no_text = self._render(page)

    def hides(self, label: SceneLabel) -> bool:
        """Whether the label is clipped away or painted over: its color would show, but no pixel
        does."""
        if not len(label.glyphs) or any(run.is_formula for run in label.runs):
            return False
        window = self._window(label.glyphs, 0)
        if not self._no_text[window].size or (self._no_text[window] != self._full[window]).any():
            return False
        found = self.contrast(label)
        return found is None or found.ratio > _PLAINLY_VISIBLE

    def contrast(self, label: SceneLabel) -> Contrast | None:
        """The contrast of the label's least legible glyph. A run that has the color of its
        background is taken for a spacer, unless the whole label is invisible."""
        by_run = [found for run in label.runs if (found := self._contrasts(run))]
        visible = [found for found in by_run if any(one.is_visible for one in found)]
        return min(chain(*(visible or by_run)), key=lambda one: one.ratio, default=None)

    def _contrasts(self, run: TextRun) -> list[Contrast]:
        return [
            Contrast(contrast(run.color, background), run.color, background)
            for glyph in run.glyphs[:: len(run.glyphs) // _GLYPHS_SAMPLED + 1]
            if run.color and (background := self._background(glyph, run))
        ]

    def _background(self, glyph: Points, run: TextRun) -> Color | None:
        """The commonest color around a glyph."""
        pixels = self._no_text[self._window(glyph, 0.12 * run.size)].ravel()
        if not pixels.size or run.color is None:
            return None
        if run.is_formula:  # It is made of paths, so its own ink is still there.
            others = pixels[pixels != _packed(np.round(np.array(run.color[:3]) * 255))]
            pixels = others if others.size > pixels.size / 4 else pixels
        colors, counts = np.unique(pixels, return_counts=True)
        # On a gradient or a photograph no color is common, so the median is used.
        is_common = counts.max() > pixels.size / 8
        chosen = colors[counts.argmax()] if is_common else np.sort(pixels)[pixels.size // 2]
        red, green, blue = (channel / 255 for channel in int(chosen).to_bytes(3))
        return red, green, blue, 1

    def _window(self, points: Points, margin: float) -> tuple[slice, slice]:
        """The rows and columns of the pixels that lie within `margin` of the points' box."""
        left, top, right, bottom = box_of(points).edges
        x0, y0 = (max(math.floor((low - margin) * self._scale), 0) for low in (left, top))
        x1, y1 = (max(math.ceil((high + margin) * self._scale), 0) for high in (right, bottom))
        return slice(y0, y1), slice(x0, x1)

    def _render(self, page: pdfium.PdfPage) -> NDArray[np.uint32]:
        return _packed(page.render(self._scale, rev_byteorder=True).to_numpy())


def _packed(channels: NDArray[Any]) -> NDArray[np.uint32]:
    """Pack the red, green and blue of each pixel into one integer, 0xRRGGBB."""
    red, green, blue = (channels[..., index].astype(np.uint32) for index in range(3))
    return np.asarray(red << 16 | green << 8 | blue, np.uint32)
