"""A typeset formula: filled outlines that a page or a figure can draw."""

import json
from dataclasses import astuple, dataclass
from html import escape

from platebook._text.geometry import Matrix


@dataclass(frozen=True)
class FilledPath:
    """One filled outline. `matrix` takes its SVG path data to the formula's own space."""

    path: str
    matrix: Matrix
    color: str | None
    """None takes the color of the text around it."""

    def moved(self, dx: float, dy: float) -> "FilledPath":
        a, b, c, d, x, y = self.matrix
        return FilledPath(self.path, (a, b, c, d, x + dx, y + dy), self.color)


@dataclass(frozen=True)
class Word:
    """Characters to search for and copy, which share `width` evenly from (x, y) on."""

    text: str
    x: float
    y: float
    width: float


@dataclass(frozen=True)
class Formula:
    """Lengths are in ems, from the left end of the baseline, with y downward."""

    tex: str
    width: float
    ascent: float
    descent: float
    marks: tuple[FilledPath, ...]
    words: tuple[Word, ...] = ()
    parts: tuple["Formula", ...] = ()
    """The same formula in parts that layout may separate: the rows of a displayed formula, or the
    pieces of a long inline one.
    """

    @property
    def height(self) -> float:
        return self.ascent + self.descent

    @property
    def least_width(self) -> float:
        return max(part.width for part in self.parts or [self])

    def svg(self, x: float, y: float, size: float, color: str) -> str:
        """An SVG group with the baseline starting at (x, y). Its attributes describe its box."""
        box = (0, -self.ascent, self.width, self.height)
        paths = "".join(
            f'<path transform="matrix({numbers(mark.matrix, 6)})" d="{mark.path}"'
            + (f' fill="{mark.color}"/>' if mark.color else "/>")
            for mark in self.marks
        )
        words = json.dumps([astuple(word) for word in self.words], separators=(",", ":"))
        return (
            f'<g data-tex="{escape(self.tex)}" data-box="{numbers(box)}" fill="{color}" '
            f'data-words="{escape(words)}" '
            f'stroke="none" transform="matrix({numbers((size, 0, 0, size, x, y))})">{paths}</g>'
        )


def numbers(values: tuple[float, ...], places: int = 3) -> str:
    """Numbers as SVG and PDF both read them: short, and never with an exponent."""
    texts = (f"{value:.{places}f}".rstrip("0").rstrip(".") for value in values)
    return " ".join("0" if text == "-0" else text for text in texts)


def pdf_color(code: str) -> str:
    """The operands of PDF's `rg` and `RG` for a color such as #1B2430."""
    return numbers(tuple(channel / 255 for channel in bytes.fromhex(code[1:])))
