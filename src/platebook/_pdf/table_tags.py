"""PDF/UA wants every row of a table equally long, and HTML does not."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any, cast

from platebook._pdf.pages import Tag

_GROUPS = {"Table", "THead", "TBody", "TFoot"}


def rectangular(table: Tag) -> Tag:
    """With empty cells after each short row, and no cell that reaches below the last row."""
    found = list(_rows(table))
    rows = [_within(row, len(found) - index) for index, row in enumerate(found)]
    taken: list[set[int]] = [set() for _ in rows]
    for index, row in enumerate(rows):
        for cell in (child for child in row.children if isinstance(child, Tag)):
            first = next(column for column in count() if column not in taken[index])
            for columns in taken[index : index + _span(cell, "RowSpan")]:
                columns.update(range(first, first + _span(cell, "ColSpan")))
    width = max((max(columns) + 1 for columns in taken if columns), default=0)
    filled = (
        replace(row, children=row.children + (Tag("TD", ()),) * (width - len(columns)))
        for row, columns in zip(rows, taken, strict=True)
    )
    return cast(Tag, _with_rows(table, filled))


def _rows(tag: Tag) -> Iterator[Tag]:
    if tag.role == "TR":
        yield tag
    elif tag.role in _GROUPS:
        yield from (row for child in tag.children if isinstance(child, Tag) for row in _rows(child))


def _with_rows(tag: Any, rows: Iterator[Tag]) -> Any:
    """The same table, with each of its rows replaced by the next of `rows`."""
    if not isinstance(tag, Tag) or tag.role not in {"TR", *_GROUPS}:
        return tag
    if tag.role == "TR":
        return next(rows)
    return replace(tag, children=tuple(_with_rows(child, rows) for child in tag.children))


def _within(row: Tag, rows_left: int) -> Tag:
    """The row, with no cell that spans more than the rows that are left."""

    def shortened(cell: Tag) -> Tag:
        attributes = dict(cell.attributes) | {"RowSpan": rows_left}
        return replace(cell, attributes=tuple(attributes.items()))

    cells = (
        shortened(cell) if isinstance(cell, Tag) and _span(cell, "RowSpan") > rows_left else cell
        for cell in row.children
    )
    return replace(row, children=tuple(cells))


def _span(cell: Tag, name: str) -> int:
    span = dict(cell.attributes).get(name, 1)
    return span if isinstance(span, int) else 1
