"""Limit `colspan` and `rowspan`, since layout takes time for every slot of a table's grid."""

import sys
from bisect import bisect_left
from typing import NamedTuple

from platebook._base import limits
from platebook._base.diagnostics import Location, Report
from platebook._readers.markdown.html import Html, whole_number


class _Slots(NamedTuple):
    """What a cell covers: its first column, and the column and row just past it."""

    cell: Html
    left: int
    right: int
    bottom: int


def bound_spans(table: Html, place: Location, report: Report) -> None:
    """Changes `table` in place. A grid of ordinary size stays as typed."""
    rows = _rows(table)
    placed = _placed(rows)
    width = max((slots.right for slots in placed or ()), default=0)
    if placed and (width > limits.SPANNED_COLUMNS or len(rows) * width > limits.TABLE_CELLS):
        width = _drop_empty_columns(placed)
    if placed is None or width > limits.SPANNED_COLUMNS:
        width = max(map(len, rows.values()))
        if _drop_spans([cell for row in rows.values() for cell in row]):
            message = (
                f"with its spans this table has more than {limits.SPANNED_COLUMNS} columns, "
                "so it prints without them"
            )
            report.warning(place, message, "correct its colspan and rowspan values", "html")
    if len(rows) * width > limits.TABLE_SLOTS:
        message = f"this table has more than {limits.TABLE_SLOTS:,} cells, counting empty ones"
        report.error(place, message, "print a part of it, and link to the rest")
        table.clear(keep_tail=True)


def _drop_empty_columns(placed: list[_Slots]) -> int:
    """Drop the columns where no cell starts, as after `colspan="999"`. Returns how many remain."""
    columns = sorted({slots.left for slots in placed})
    for cell, left, right, _ in placed:
        cell.set("colspan", str(bisect_left(columns, right) - bisect_left(columns, left)))
    return len(columns)


def _drop_spans(cells: list[Html]) -> bool:
    """Remove every colspan and rowspan, and return whether there were any."""
    spans = [(c, name) for c in cells for name in ("colspan", "rowspan") if _span(c, name) > 1]
    for cell, name in spans:
        del cell.attrib[name]
    return bool(spans)


def _rows(table: Html) -> dict[Html, list[Html]]:
    """Each row's cells, without those of the tables inside them."""
    rows: dict[Html, list[Html]] = {}
    for element in table.iter("tr", "td", "th"):
        if next(element.iterancestors("table")) is table:
            if element.tag == "tr":
                rows[element] = []
            else:
                rows.setdefault(element.getparent(), []).append(element)
    return rows


def _placed(rows: dict[Html, list[Html]]) -> list[_Slots] | None:
    """Where HTML puts each cell, or None as soon as too many stand side by side."""
    placed: list[_Slots] = []
    above: list[_Slots] = []
    group = None
    for number, (row, cells) in enumerate(rows.items()):
        above = [slots for slots in above if slots.bottom > number and row.getparent() is group]
        if len(above) + len(cells) > limits.SPANNED_COLUMNS:
            return None
        group, column = row.getparent(), 0
        taken = sorted((slots.left, slots.right) for slots in above)
        for cell in cells:
            while taken and taken[0][0] <= column:
                column = max(column, taken.pop(0)[1])
            right, bottom = column + _span(cell, "colspan"), number + _span(cell, "rowspan")
            placed.append(slots := _Slots(cell, column, right, bottom))
            above.append(slots)
            column = right
    return placed


def _span(cell: Html, name: str) -> int:
    typed = whole_number(cell, name)
    if typed == 0 and name == "rowspan":  # HTML's way to say "all the rest".
        return sys.maxsize
    return typed or 1
