"""Images for WeasyPrint that take up a figure's or a formula's room, and draw it by name.

The page then refers to objects that merging supplies, so layout never decodes a figure, and a
figure that keeps its size can change without a new layout.
"""

from collections.abc import Iterable
from functools import cache, partial

from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path

from platebook._base.cache import digest
from platebook._patches.weasyprint.render import Placeholder
from platebook._pdf.pages import figure_name
from platebook._text import glyphless
from platebook._text.formula import Formula, numbers, pdf_color
from platebook._text.geometry import Point

_LEAST_EMS = 0.01


def placeholders(
    sizes: Iterable[Point], formulas: Iterable[Formula], outlines: dict[str, bytes]
) -> dict[str, Placeholder]:
    """By the `src` of their `img`. `outlines` receives each glyph that a formula then draws."""
    images = {}
    for index, size in enumerate(sizes):
        images[f"figure:{index}"] = Placeholder(*size, partial(_draw_figure, index))
        images[f"thumbnail:{index}"] = Placeholder(*size, partial(_draw_thumbnail, index))
    for index, formula in enumerate(formulas):
        size = max(formula.width, _LEAST_EMS), max(formula.height, _LEAST_EMS)
        draw = partial(_draw_formula, formula, outlines)
        images[f"formula:{index}"] = Placeholder(*size, draw, in_ems=True)
    return images


def _draw_figure(index: int, width: float, height: float, _color: object) -> str:
    """Merging scales each figure to the unit square. A figure expects to start in black."""
    return f"0 g 0 G {numbers((width, 0, 0, -height, 0, height))} cm /{figure_name(index)} Do"


def _draw_thumbnail(index: int, width: float, height: float, color: object) -> str:
    """Its text reads as a space, so that a search finds the plate and not its thumbnail."""
    return f"/Span <</ActualText ( )>> BDC {_draw_figure(index, width, height, color)} EMC"


def _draw_formula(
    formula: Formula, outlines: dict[str, bytes], width: float, _: float, around: tuple[float, ...]
) -> str:
    em = width / max(formula.width, _LEAST_EMS)
    lines = [f"{numbers((em, 0, 0, em, 0, em * formula.ascent))} cm"]
    for mark in formula.marks:
        name, drawing = _outline(mark.path)
        outlines[name] = drawing
        color = pdf_color(mark.color) if mark.color else numbers(around)
        lines.append(f"q {color} rg {numbers(mark.matrix, 6)} cm /{name} Do Q")
    return "\n".join([*lines, glyphless.operators(formula.words)])


@cache
def _outline(path: str) -> tuple[str, bytes]:
    """A resource name for a glyph's SVG path, and the PDF operators that fill it."""
    pen = _OperatorPen()
    parse_path(path, pen)
    return f"M{digest(path)[:10]}", " ".join([*pen.operators, "f"]).encode()


class _OperatorPen(BasePen):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.operators: list[str] = []

    def _moveTo(self, point: tuple[float, float]) -> None:
        self.operators.append(f"{numbers(point, 1)} m")

    def _lineTo(self, point: tuple[float, float]) -> None:
        self.operators.append(f"{numbers(point, 1)} l")

    def _curveToOne(self, *points: tuple[float, float]) -> None:
        self.operators.append(f"{numbers(sum(points, ()), 1)} c")
