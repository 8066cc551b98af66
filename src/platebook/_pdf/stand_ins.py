"""Images for WeasyPrint that take up a figure's or a formula's room, and draw it by name.

The page then refers to objects that binding supplies, so layout never decodes a figure, and a
figure that keeps its size can change without a new layout.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any

from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path

from platebook._base.cache import digest
from platebook._pdf.pages import figure_name
from platebook._text import glyphless
from platebook._text.formula import Formula, numbers


@dataclass(frozen=True)
class FigureStandIn:
    index: int
    width: float
    height: float
    searchable: bool = True

    def get_intrinsic_size(self, _resolution: float, _font_size: float) -> tuple[float, ...]:
        return self.width / 0.75, self.height / 0.75, self.width / self.height

    def draw(self, stream: Any, width: float, height: float, _style: Any) -> None:
        # Binding scales each figure to the unit square. A figure expects to start in black.
        drawing = (
            f"0 g 0 G {numbers((width, 0, 0, -height, 0, height))} cm /{figure_name(self.index)} Do"
        )
        if not self.searchable:  # A search should find the plate, and not its thumbnail.
            drawing = f"/Span <</ActualText ( )>> BDC {drawing} EMC"
        stream.stream.append(drawing.encode())


@dataclass(frozen=True)
class FormulaStandIn:
    formula: Formula
    outlines: dict[str, bytes]
    """Filled in as it draws: each glyph is stored once for the whole book."""

    def get_intrinsic_size(self, _resolution: float, font_size: float) -> tuple[float, ...]:
        width, height = max(self.formula.width, 0.01), max(self.formula.height, 0.01)
        return width * font_size, height * font_size, width / height

    def draw(self, stream: Any, width: float, _height: float, style: Any) -> None:
        em = width / max(self.formula.width, 0.01)
        around = tuple(style["color"].to("srgb").coordinates)
        lines = [f"{numbers((em, 0, 0, em, 0, em * self.formula.ascent))} cm"]
        for mark in self.formula.marks:
            name, drawing = _outline(mark.path)
            self.outlines[name] = drawing
            color = tuple(c / 255 for c in bytes.fromhex(mark.color[1:])) if mark.color else around
            lines.append(f"q {numbers(color)} rg {numbers(mark.matrix, 6)} cm /{name} Do Q")
        lines.append(glyphless.operators(self.formula.words))
        stream.stream.append("\n".join(lines).encode())


@cache
def _outline(path: str) -> tuple[str, bytes]:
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
