"""CSV and TSV files, as spreadsheets and people really save them."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from platebook._base import limits
from platebook._base.diagnostics import Location, SourceError
from platebook._base.world import World

CSV_SUFFIXES = (".csv", ".tsv")
_DELIMITERS = ",;\t"
_NO_DELIMITER = "\x1f"
# What could be a column's name: text with a letter, a year, a sign such as #, or nothing.
_NAME = re.compile(r".*[^\W\d].*|(19|20)\d\d|[#%№]|")
_DECLARED_DELIMITER = re.compile(r'\A"?sep=(.)"?[,;\t]*$', re.MULTILINE)  # Excel's convention.
_FENCE = re.compile(r"\A```\w*$|^```\s*\Z", re.MULTILINE)  # Left by pasting from Markdown.
# The `||` between a cell's translations.
_BETWEEN_LANGUAGES = re.compile(r"(?:^|\s)\|\|(?:\s|$)")


@dataclass(frozen=True)
class CsvRow:
    cells: tuple[str, ...]
    place: Location
    typed_width: int = 0
    """How many cells it had with the empty ones at its end."""


@dataclass(frozen=True)
class CsvFile:
    """Every row has as many cells as the head."""

    title: str
    head: CsvRow
    rows: tuple[CsvRow, ...]


def read_csv(path: Path, world: World) -> CsvFile:
    """Find the delimiter, any title and the header row. Raises `SourceError`."""
    try:
        text = world.files.text(path)
    except SourceError as error:
        raise SourceError(error.message, error.hint, error.line, path) from None
    text = _FENCE.sub("", text)
    declared = _DECLARED_DELIMITER.match(text)
    text = text[declared.end() :] if declared else text
    delimiter = declared[1] if declared else _likeliest_delimiter(text, path)
    rows = _rows(text, delimiter, path)
    if not rows:
        raise SourceError("this table is empty", "give it a row of column names", 1, path)
    start = next((index for index, row in enumerate(rows) if len(row.cells) > 1), 0)
    if start and not _is_title(rows[start - 1], rows[start:], text, delimiter):
        if rows[0].typed_width == 1 and not declared:  # One column, whose cells hold commas.
            rows = _rows(text, _NO_DELIMITER, path)
        start = 0 if len(rows[start].cells) == 1 else start - 1
    title = " ".join(row.cells[0] for row in rows[:start])
    head, *body = rows[start:]
    # A spreadsheet pads its head, whose last columns may have no name or share one.
    width = max(len(row.cells) for row in (head, *body) if row.typed_width <= head.typed_width)
    if width * len(rows) > limits.TABLE_CELLS:
        message = f"this table has more than {limits.TABLE_CELLS:,} cells"
        raise SourceError(message, "print a part of it, and link to the rest", 1, path)
    for row in body:
        if len(row.cells) > width:
            message = f"this row has {len(row.cells)} cells, and the head has {width}"
            world.report.error(row.place, message, 'put a cell that holds a comma in "quotes"')
    head, *padded = (CsvRow((*r.cells, *[""] * width)[:width], r.place) for r in (head, *body))
    return CsvFile(title, head, tuple(padded))


def in_language(cell: str, lang: str, languages: tuple[str, ...]) -> str:
    """A cell may hold a text for each of the book's languages, in order: `Size || 规模`."""
    texts = _BETWEEN_LANGUAGES.split(cell)
    is_translated = len(texts) == len(languages) > 1
    return texts[languages.index(lang)].strip() if is_translated else cell


def _is_title(line: CsvRow, table: list[CsvRow], text: str, delimiter: str) -> bool:
    """Whether a line of one cell is a title above the header row, and not the header."""
    head, *body = table
    if head.place.line > line.place.line + 1:
        return True
    if not body or not all(_NAME.fullmatch(cell) for cell in head.cells):
        return False
    if line.typed_width > 1:
        return True
    # Under a head "Name", the rows "Smith, John" and "Doe, Jane" are one column.
    reads_as_prose = re.search(rf"{re.escape(delimiter)}\S", text) is None and delimiter != "\t"
    has_numbers = any(not _NAME.fullmatch(cell) for row in body for cell in row.cells)
    ragged = 2 * sum(row.typed_width != head.typed_width for row in body) > len(body)
    return not ragged and (has_numbers or not reads_as_prose)


def _likeliest_delimiter(text: str, path: Path) -> str:
    """The delimiter that splits the most rows into the same number of cells."""

    def agreement(delimiter: str) -> tuple[int, int]:
        lines = csv.reader(text.split("\n")[:50], delimiter=delimiter, skipinitialspace=True)
        try:
            widths = [len(cells) for cells in lines if len(cells) > 1]
        except csv.Error:
            return 0, 0
        return max(((widths.count(width), width) for width in widths), default=(0, 0))

    if path.suffix.lower() == ".tsv" and "\t" in text:
        return "\t"
    return max(_DELIMITERS, key=agreement)


def _rows(text: str, delimiter: str, path: Path) -> list[CsvRow]:
    """Parse the rows, and drop empty rows and the empty cells at the end of a row."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for record in reader:
            cells = [" ".join(cell.split()) for cell in record]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(CsvRow(tuple(cells), Location(path, line), len(record)))
            line = reader.line_num + 1
    except csv.Error as error:
        hint = 'close each quote, and write a quote inside a cell as ""'
        raise SourceError(f"bad CSV: {error}", hint, line, path) from None
    return rows
