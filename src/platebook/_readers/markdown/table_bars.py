"""Keep a bar from splitting a table's row where that would lose or mangle a cell.

Both parsers split at every bar, and drop the cells past the head's last. Such bars go through them
as noncharacters. What only looks like a table, as in a listing, gets its bars back unchanged.
"""

import re
from collections.abc import Callable, Iterator

from platebook._readers.markdown.formulas import CODE_SPAN, classify, formulas_in

_BAR, _SURPLUS, _SURPLUS_END = "\ufdd2\ufdd3\ufdd4"
# The line under a table's header row, such as `|---|:-:|`.
_RULE = re.compile(r"(?=.*\|)[ \t>]*+\|?(?:[ \t]*+:?-++:?[ \t]*+(?:\||$))++[ \t]*+")
_DIVIDER = re.compile(r"(?<!\\)\|")
_ESCAPED_BAR = re.compile(r"(?<=\\)\|")
# In a norm `\|x\|_2` or a KL divergence, `\|` is surely TeX's double bar.
_NORM = re.compile(r"\\\|_|KL")


def guard_bars(text: str) -> str:
    """Replace the bars that must not split a cell by placeholders."""
    lines = text.split("\n")
    for rows, columns in _tables(lines):
        guarded = [_guard_spans(lines[row], columns) for row in rows]
        # GitHub reads `\|` as a plain bar. Beside unescaped bars, it is TeX's double one.
        escapes_bars = not any(_BAR in f.tex for line in guarded for f in formulas_in(line))
        for row, line in zip(rows, guarded, strict=True):
            for found in reversed(list(formulas_in(line))):
                if _NORM.search(found.tex) or not escapes_bars:
                    line = _guard(line, found.start, found.end, _ESCAPED_BAR)
            for surplus in reversed(_dividers(line)[columns - 1 :] if row != rows[0] else []):
                line = f"{line[:surplus]}{_SURPLUS}{row + 1}{_SURPLUS_END}{line[surplus + 1 :]}"
            lines[row] = line
    return "\n".join(lines)


def restore_bars(html: str, on_surplus: Callable[[int], None]) -> str:
    """Surplus cells stay in their row's last one. `on_surplus` is given that row's line."""

    def restore(found: re.Match[str]) -> str:
        if html.rfind("<td", 0, found.start()) > html.rfind("</td>", 0, found.start()):
            on_surplus(int(found[1]))
        return "|"

    return re.sub(rf"{_SURPLUS}(\d+){_SURPLUS_END}", restore, html).replace(_BAR, "|")


def _tables(lines: list[str]) -> Iterator[tuple[list[int], int]]:
    """The lines of each table's head and body, and how many columns it has."""
    end = 0
    for index, line in enumerate(lines):
        if index > end and _RULE.fullmatch(line) and "|" in lines[index - 1]:
            blank_lines = (i for i in range(index, len(lines)) if not lines[i].strip("> \t"))
            end = next(blank_lines, len(lines))
            yield [index - 1, *range(index + 1, end)], len(_dividers(line)) + 1


def _dividers(line: str) -> list[int]:
    """The positions of the bars between cells, ignoring empty cells at the end."""
    start, end = len(line) - len(line.lstrip("> \t")), len(line.rstrip("| \t"))
    return [bar.start() for bar in _DIVIDER.finditer(line, start + 1, end)]


def _guard_spans(line: str, columns: int) -> str:
    """Guard the bars inside formulas and code.

    In `|$HOME|$PATH|` the bar does divide, so one is guarded only in sure TeX, or where the row has
    too many cells.
    """
    spans = [(f.start, f.end, classify(f.tex) == "tex") for f in formulas_in(line)]
    spans += [(*code.span(), False) for code in CODE_SPAN.finditer(line)]
    for start, end, is_tex in sorted(spans, key=lambda span: not span[2]):
        is_price = re.search(r"\d\s*\|\s*\$$", line[start:end])
        if (is_tex or len(_dividers(line)) >= columns) and not is_price:
            line = _guard(line, start, end, _DIVIDER)
    return line


def _guard(line: str, start: int, end: int, bars: re.Pattern[str]) -> str:
    return line[:start] + bars.sub(_BAR, line[start:end]) + line[end:]
