"""A sheet as a table in running text."""

import re
from collections.abc import Callable

from platebook._base.diagnostics import Location
from platebook._document.nodes import (
    Caption,
    Cell,
    LineBreak,
    Prose,
    Row,
    RowGroup,
    Table,
    plain_text,
)
from platebook._readers.sheets import Sheet, SheetRow

CellReader = Callable[[str, Location], Prose]
_NUMBER = re.compile(
    r"(?!\d\d?\.\d\d?\.\d{4})[-+−]?(\d{1,3}( \d{3})+)?[\d.,．]*(?<=\d)([eE][-+]?\d+)? ?[%kKMBT]?"
)
_SUBHEAD = re.compile(r"\*\*.+\*\*")


def table_of(sheet: Sheet, caption: Prose, read: CellReader) -> Table:
    aligns = ["right" * _holds_numbers(sheet, column) for column in range(len(sheet.head.cells))]

    def table_row(row: SheetRow, header: bool = False) -> Row:
        (first, *others), place = row.cells, row.place
        if others and not any(others) and _SUBHEAD.fullmatch(first):
            across = Cell(read(first, place), colspan=len(row.cells), place=place)
            return Row((across,), subheading=True, place=place)
        cells = (
            Cell(read(cell, place), header=header, align=align, place=place)
            for cell, align in zip(row.cells, aligns, strict=True)
        )
        return Row(tuple(cells), place=place)

    title = read(sheet.title, sheet.head.place)
    if plain_text(title).casefold() not in plain_text(caption).casefold():
        caption = (*caption, LineBreak(), *title) if caption else title
    head = RowGroup((table_row(sheet.head, header=True),), kind="head")
    body = RowGroup(tuple(map(table_row, sheet.rows)), kind="body")
    return Table((*([Caption(caption)] if caption else []), head, body), data_columns=len(aligns))


def _holds_numbers(sheet: Sheet, column: int) -> bool:
    cells = [row.cells[column] for row in sheet.rows if row.cells[column]]
    return bool(cells) and all(_NUMBER.fullmatch(cell) for cell in cells)
