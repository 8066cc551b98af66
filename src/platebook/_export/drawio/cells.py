"""The shapes and connectors of a draw.io page. Lengths are its pixels, from the page's corner."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from platebook._export.drawio.labels import CellLabel
from platebook._text.geometry import Point, Rect

Style = dict[str, str | float]

UNPAINTED: Style = {"fillColor": "none", "strokeColor": "none"}


@dataclass(eq=False)
class Vertex:
    """What draw.io calls a vertex: any cell that is not a connector."""

    kind: Literal["shape", "frame", "text", "group"]
    box: Rect
    style: Style
    step: int = 0
    """Its layer, which its children share. 0 is what has no step."""
    label: CellLabel | None = None
    children: list["Vertex"] = field(default_factory=list)

    @property
    def is_filled(self) -> bool:
        return self.style["fillColor"] != "none"

    def walk(self) -> Iterator["Vertex"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(eq=False)
class Connector:
    route: list[Point]
    """Its two ends, with its corners or the control points of its curve between them."""
    style: Style
    step: int = 0
    label: CellLabel | None = None
    attached: list[Vertex] = field(default_factory=list)
    """Other cells that move with it, such as a step's badge."""
    ends: tuple[Vertex | None, Vertex | None] = (None, None)


def grouped(cells: list[Vertex]) -> Vertex:
    """A group of the cells, so that they move together. A single cell is returned as it is."""
    if len(cells) == 1:
        return cells[0]
    style = UNPAINTED | {"pointerEvents": 0}
    box = Rect.around(cell.box for cell in cells)
    return Vertex("group", box, style, cells[0].step, children=cells)
