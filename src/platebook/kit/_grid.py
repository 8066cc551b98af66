"""Rows, columns and grids: they place elements, so that no figure needs coordinates."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from numbers import Real
from typing import Literal

from platebook._base.diagnostics import SourceError
from platebook._text.geometry import Rect
from platebook.kit._element import Element, Layout, Placements
from platebook.kit._errors import one_of, require_count
from platebook.kit._grid_tracks import GridItem, GridTracks
from platebook.kit._text import Content, Contents, element, elements

Align = Literal["left", "center", "right", "stretch"]
VAlign = Literal["top", "center", "bottom", "baseline", "stretch"]
Gaps = float | Sequence[float]

_ALIGNMENTS = (
    {"left": "start", "center": "center", "right": "end", "stretch": "stretch"},
    {"top": "start", "center": "center", "bottom": "end", "baseline": "center"}
    | {"stretch": "stretch"},
)


class Space(Element):
    """Empty room. With `grow`, it takes the spare width of its row."""

    _solid = False

    def __init__(self, width: float = 0, height: float = 0, *, grow: bool = False) -> None:
        super().__init__((width, height))
        self._grow = grow


@dataclass(frozen=True)
class Cell:
    """An entry of a `Grid` that spans several places, or has its own alignment."""

    content: Content
    _: KW_ONLY
    rows: int = 1
    columns: int = 1
    align: Align | None = None
    valign: VAlign | None = None


class Grid(Element):
    """Elements in aligned rows and columns. None leaves a place empty, or to a spanning `Cell`."""

    _solid = False

    def __init__(
        self,
        cells: Iterable[Iterable[Content | Cell | None]],
        *,
        by: Literal["row", "column"] = "row",
        gap: Gaps = 20,
        row_gap: Gaps = 14,
        align: Align | Sequence[Align] = "center",
        valign: VAlign = "center",
        equal: bool = False,
        match: bool = True,
        grow: bool = False,
        pivot: Element | None = None,
        step: int | None = None,
    ) -> None:
        self._cells = _indexed(cells, one_of("order", by, ("row", "column")))
        self._items = [element(cell.content) for cell in self._cells.values()]
        columns = max((c + cell.columns for (_, c), cell in self._cells.items()), default=1)
        rows = max((r + cell.rows for (r, _), cell in self._cells.items()), default=1)
        aligns = [align] * columns if isinstance(align, str) else align
        require_count("align", aligns, columns)
        across, down = [], []
        for ((row, column), cell), item in zip(self._cells.items(), self._items, strict=True):
            across.append(_item(item, 0, column, cell.columns, cell.align or aligns[column], match))
            down.append(_item(item, 1, row, cell.rows, cell.valign or valign, match))
        self._columns = GridTracks(across, _gaps(gap, columns), equal)
        self._rows = GridTracks(down, _gaps(row_gap, rows), False)
        super().__init__((self._columns.size, self._rows.size), step)
        self._grow = grow or any(item._grow for item in self._items)
        self._pivot = (self._columns.pivot(), self._rows.pivot())
        if pivot is not None:
            self._pivot_on(pivot)
        if self._items and (baseline := self._items[0]._baseline) is not None:
            top, height = self._rows.solve(0, self._size[1])[0]
            self._baseline = top + (height - self._items[0]._size[1]) / 2 + baseline

    def _pivot_on(self, pivot: Element) -> None:
        trial = Layout()
        trial.place(self, Rect(0, 0, *self._size))
        try:
            self._pivot = trial.core(pivot).center
        except SourceError:
            hint = "name one of the elements that it holds"
            raise SourceError(f"the pivot is not inside this {type(self).__name__}", hint) from None

    def _arrange(self, rect: Rect, layout: Layout) -> Placements:
        across = self._columns.solve(rect.x, rect.width)
        down = self._rows.solve(rect.y, rect.height)
        for item, (x, width), (y, height) in zip(self._items, across, down, strict=True):
            yield item, Rect(x, y, width, height)


class Row(Grid):
    """Elements from left to right."""

    def __init__(
        self,
        *items: Contents,
        gap: Gaps = 20,
        align: VAlign = "center",
        equal: bool = False,
        match: bool = True,
        grow: bool = False,
        pivot: Element | None = None,
        step: int | None = None,
    ) -> None:
        row = [elements(items)]
        super().__init__(
            row, gap=gap, valign=align, equal=equal, match=match, grow=grow, pivot=pivot, step=step
        )


class Column(Grid):
    """Elements from top to bottom."""

    def __init__(
        self,
        *items: Contents,
        gap: Gaps = 14,
        align: Align = "center",
        match: bool = True,
        grow: bool = False,
        pivot: Element | None = None,
        step: int | None = None,
    ) -> None:
        cells = [[item] for item in elements(items)]
        super().__init__(
            cells, row_gap=gap, align=align, match=match, grow=grow, pivot=pivot, step=step
        )


def _indexed(
    lines: Iterable[Iterable[Content | Cell | None]], by: str
) -> dict[tuple[int, int], Cell]:
    cells: dict[tuple[int, int], Cell] = {}
    taken: set[tuple[int, int]] = set()
    for outer, line in enumerate(lines):
        if isinstance(line, str | Element | Cell):
            raise SourceError("a Grid needs a list of lists", "write Grid([[a, b], [c, d]])")
        for inner, entry in enumerate(line):
            if entry is None:
                continue
            row, column = (outer, inner) if by == "row" else (inner, outer)
            cell = cells[row, column] = entry if isinstance(entry, Cell) else Cell(entry)
            covered = {(row + r, column + c) for r in range(cell.rows) for c in range(cell.columns)}
            if not covered or covered & taken:
                message = f"the span of a Cell clashes at row {row}, column {column} (from 0)"
                raise SourceError(message, "span 1 or more, and write None in the places covered")
            taken |= covered
    return cells


def _item(content: Element, axis: int, first: int, count: int, align: str, match: bool) -> GridItem:
    alignment = _ALIGNMENTS[axis][one_of("alignment", align, _ALIGNMENTS[axis])]
    pivot = content._center()[axis]
    if align == "baseline" and content._baseline is not None:
        pivot = content._baseline
    size_group = content._size_group[axis] if match else None
    item = GridItem(first, count, content._size[axis], pivot, alignment, size_group=size_group)
    if axis == 0 and content._grow:
        left, _, right, _ = content._margins if count == 1 else (0, 0, 0, 0)
        return replace(item, grow=True, margins=(left, right), size_group=None)
    return item


def _gaps(gap: Gaps, tracks: int) -> list[float]:
    gaps = list(gap) if not isinstance(gap, int | float | Real) else [float(gap)] * (tracks - 1)
    require_count("the list of gaps", gaps, tracks - 1)
    return gaps
