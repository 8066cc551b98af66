"""Keep a table on the paper."""

import re
from collections.abc import Callable

from platebook._document.nodes import (
    Cell,
    Cite,
    Node,
    Prose,
    Row,
    Table,
    find_all,
    plain_text,
    rewrite,
    walk,
)

_LETTER, _PADDING, _TEXT_BLOCK = 4.8, 14.4, 480.1
# A line may end after a hyphen, unless a digit follows.
_UNBREAKABLE = re.compile(r"(?:[!-,.-~]|-(?=\d))+-?")


def table_layout(table: Table, width_of: Callable[[Node], float]) -> str:
    """The class that fixes its columns, if what cannot wrap would run off the page side by side."""

    def longest_word(cell: Prose) -> float:
        text = plain_text(rewrite(cell, lambda node: "[00]" if isinstance(node, Cite) else node))
        return _LETTER * max([2, *map(len, _UNBREAKABLE.findall(text))])

    def widest_thing(cell: Prose) -> float:
        return max([longest_word(cell), *map(width_of, walk(cell))])

    if _least_width(table, longest_word) > _TEXT_BLOCK:
        return "crowded"
    return "gallery" if _least_width(table, widest_thing) > _TEXT_BLOCK else ""


def _least_width(table: Table, of_cell: Callable[[Prose], float]) -> float:
    widths: dict[int, float] = {}
    for row in find_all(Row, table.children):
        for column, cell in enumerate(c for c in row.children if isinstance(c, Cell)):
            widths[column] = max(widths.get(column, 0), of_cell(cell.children))
    return sum(width + _PADDING for width in widths.values())
