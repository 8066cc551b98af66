"""Assigns cells to layers, one for each step. Later steps lie on top, so a cell moves up a layer
where it would otherwise be hidden.
"""

from collections.abc import Sequence

from platebook._export.drawio.cells import Vertex
from platebook._text.geometry import Rect

_PALEST_SHARE = 0.1


class Layers:
    """Must be given the cells in the order in which the figure draws them."""

    def __init__(self) -> None:
        self._covers: list[Vertex] = []

    def place(self, cell: Vertex, step: int) -> Vertex:
        cell.step = self.lowest([cell.box], step)
        if cell.step and cell.is_filled and "fillOpacity" not in cell.style:
            self._covers.append(cell)
        return cell

    def lowest(self, boxes: Sequence[Rect], step: int) -> int:
        """The lowest layer, from `step` on, in which nothing would cover these boxes."""
        layer = step
        for cover in self._covers:
            if cover.step > step and any(map(cover.box.grown(-2).overlaps, boxes)):
                if step and cover.kind == "frame":
                    _make_translucent(cover)
                else:
                    layer = max(layer, cover.step)
        return layer


def _make_translucent(frame: Vertex) -> None:
    """Makes a frame's fill translucent, with a stronger color that looks the same on white."""
    if "fillOpacity" not in frame.style:
        inks = [255 - channel for channel in bytes.fromhex(str(frame.style["fillColor"])[1:])]
        percent = max(-(-100 * max(inks) // 255), round(100 * _PALEST_SHARE))
        color = bytes(255 - round(ink * 100 / percent) for ink in inks)
        frame.style |= {"fillColor": f"#{color.hex().upper()}", "fillOpacity": percent}
