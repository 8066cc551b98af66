"""A sheet as a table in running text."""

import re
from collections.abc import Callable

from platebook._base.diagnostics import Place
from platebook._model.prose import Element, Prose, plain_text
from platebook._read.sheets import Sheet, SheetRow

CellReader = Callable[[str, Place], Prose]
_NUMBER = re.compile(
    r"(?!\d\d?\.\d\d?\.\d{4})[-+−]?(\d{1,3}( \d{3})+)?[\d.,．]*(?<=\d)([eE][-+]?\d+)? ?[%kKMBT]?"
)
_SUBHEAD = re.compile(r"\*\*.+\*\*")


def table_of(sheet: Sheet, caption: Prose, read: CellReader) -> Element:
    numeric = [_holds_numbers(sheet, column) for column in range(len(sheet.head.cells))]

    def table_row(row: SheetRow, tag: str) -> Element:
        first, *others = row.cells
        if others and not any(others) and _SUBHEAD.fullmatch(first):
            across = Element(read(first, row.place), "td", (("colspan", str(len(row.cells))),))
            return Element((across,), "tr", (("class", "subhead"),))
        cells = (
            Element(read(cell, row.place), tag, (("class", "right"),) if right else ())
            for cell, right in zip(row.cells, numeric, strict=True)
        )
        return Element(tuple(cells), "tr", place=row.place)

    title = read(sheet.title, sheet.head.place)
    if plain_text(title).casefold() not in plain_text(caption).casefold():
        caption = (*caption, Element((), "br"), *title) if caption else title
    head = Element((table_row(sheet.head, "th"),), "thead")
    body = Element(tuple(table_row(row, "td") for row in sheet.rows), "tbody")
    above = (Element(caption, "caption"),) if caption else ()
    size = "sheet wide-sheet" if len(numeric) > 4 else "sheet"
    return Element((*above, head, body), "table", (("class", size),))


def _holds_numbers(sheet: Sheet, column: int) -> bool:
    cells = [row.cells[column] for row in sheet.rows if row.cells[column]]
    return bool(cells) and all(_NUMBER.fullmatch(cell) for cell in cells)
