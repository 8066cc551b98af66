"""A grid of entries with a header and rules."""

from collections.abc import Iterable, Sequence

from platebook._base.diagnostics import SourceError
from platebook._text.geometry import Rect
from platebook._text.palette import palette
from platebook.kit._element import Element, Layout, Placements
from platebook.kit._errors import require_count
from platebook.kit._grid import Align, Grid
from platebook.kit._svg import THIN, pen, polyline
from platebook.kit._text import Content, Text, element


class Table(Grid):
    """Rows under a header, with rules between them. `table[row, column]` is an entry."""

    def __init__(
        self,
        rows: Iterable[Iterable[Content | float]],
        *,
        header: bool = True,
        align: Align | Sequence[Align] | None = None,
        gap: float = 12,
        row_gap: float = 7,
        grow: bool = False,
        step: int | None = None,
    ) -> None:
        self._entries = [
            [
                Text(c, bold=True) if header and not index and isinstance(c, str) else element(c)
                for c in row
            ]
            for index, row in enumerate(rows)
        ]
        if not self._entries or not self._entries[0]:
            raise SourceError("this Table is empty", "give it a list of rows")
        for index, row in enumerate(self._entries):
            require_count(f"row {index} of the table", row, len(self._entries[0]))
        usual: list[Align] = ["center" if i else "left" for i in range(len(self._entries[0]))]
        super().__init__(
            self._entries, gap=gap, row_gap=row_gap, align=align or usual, grow=grow, step=step
        )
        self._header, self._half_gap, self._solid = header, row_gap / 2, True
        self._size = (self._size[0] + 6, self._size[1] + row_gap)
        self._pivot = self._baseline = None

    def __getitem__(self, index: tuple[int, int]) -> Element:
        return self._entries[index[0]][index[1]]

    def _arrange(self, rect: Rect, layout: Layout) -> Placements:
        return super()._arrange(rect.grown(-3, -self._half_gap), layout)

    def _draw(self, rect: Rect, layout: Layout) -> str:
        drawn = ""
        for index, row in enumerate(self._entries):
            y = max(layout.rect(entry).bottom for entry in row) + self._half_gap
            is_head = self._header and not index
            style = pen(None, palette().ink, 0.7) if is_head else pen(None, palette().rule, THIN)
            drawn += polyline([(rect.x, y), (rect.right, y)], style)
        return drawn
