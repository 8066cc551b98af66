"""A CSV file as a table in running text."""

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
from platebook._readers.csv_file import CsvFile, CsvRow

CellReader = Callable[[str, Location], Prose]
# A number with any sign, separators, exponent and suffix such as % or k, but not a date like
# 1.2.2026.
_NUMBER = re.compile(
    r"(?!\d\d?\.\d\d?\.\d{4})[-+−]?(\d{1,3}( \d{3})+)?[\d.,．]*(?<=\d)([eE][-+]?\d+)? ?[%kKMBT]?"
)
# A row with nothing but a bold first cell is a subheading across the table.
_SUBHEAD = re.compile(r"\*\*.+\*\*")


def table_of(file: CsvFile, caption: Prose, read: CellReader) -> Table:
    aligns = ["right" * _holds_numbers(file, column) for column in range(len(file.head.cells))]

    def table_row(row: CsvRow, header: bool = False) -> Row:
        (first, *others), place = row.cells, row.place
        if others and not any(others) and _SUBHEAD.fullmatch(first):
            across = Cell(read(first, place), colspan=len(row.cells), place=place)
            return Row((across,), subheading=True, place=place)
        cells = (
            Cell(read(cell, place), header=header, align=align, place=place)
            for cell, align in zip(row.cells, aligns, strict=True)
        )
        return Row(tuple(cells), place=place)

    title = read(file.title, file.head.place)
    if plain_text(title).casefold() not in plain_text(caption).casefold():
        caption = (*caption, LineBreak(), *title) if caption else title
    head = RowGroup((table_row(file.head, header=True),), kind="head")
    body = RowGroup(tuple(map(table_row, file.rows)), kind="body")
    return Table((*([Caption(caption)] if caption else []), head, body), data_columns=len(aligns))


def _holds_numbers(file: CsvFile, column: int) -> bool:
    cells = [row.cells[column] for row in file.rows if row.cells[column]]
    return bool(cells) and all(_NUMBER.fullmatch(cell) for cell in cells)
