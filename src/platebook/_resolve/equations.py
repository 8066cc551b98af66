"""Which rows of a displayed formula LaTeX would number, and what they are labeled and tagged."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from platebook._text.tokens import TokenStream, is_blank, join, tokenize

# LaTeX numbers each row of these environments.
_BY_ROW = {"align", "alignat", "eqnarray", "flalign", "gather", "xalignat"}
# LaTeX gives each of these one number.
_ONCE = {"equation", "multline"}
_WITHOUT_ROWS = {"equation", "equation*", "displaymath", "subequations"}
_DISPLAYED = rf"\{{(?:{'|'.join(sorted(_BY_ROW | _ONCE))})\*?\}}"
# The space between the end of one displayed environment and the start of the next.
_BETWEEN = re.compile(rf"(\\end{_DISPLAYED})\s*(?=\\begin{_DISPLAYED})")
# The groups are a label at the start, the content, and a label at the end.
_SUBEQUATIONS = re.compile(
    r"(?s)\s*\\begin\{subequations\}\s*(?:\\label\{([^{}]*)\})?(.*?)(?:\\label\{([^{}]*)\}\s*)?"
    r"\\end\{subequations\}\s*"
)
_MAY_BE_NUMBERED = re.compile(rf"\\label|\\tag|\\begin\s*{_DISPLAYED}")


@dataclass
class Row:
    index: int | None = None
    """None if its number stands for the whole formula, and -1 for the last row."""
    labels: list[str] = field(default_factory=list)
    tag: str | None = None
    bare: bool = False
    """From `\\tag*`: printed without parentheses."""
    unnumbered: bool = False
    empty: bool = True


def subequations(tex: str) -> tuple[str, str] | None:
    """The label and the content of a `subequations` environment."""
    found = _SUBEQUATIONS.fullmatch(tex)
    return (found[1] or found[3] or "", found[2].strip()) if found else None


def displays(tex: str) -> list[str]:
    """Split environments that follow one another, since LaTeX displays each apart."""
    return _BETWEEN.sub("\\1\0", tex).split("\0")


def numbered_rows(tex: str) -> tuple[str, list[Row]]:
    """`tex` without its tags, and the rows that get a number or a tag."""
    if not _MAY_BE_NUMBERED.search(tex):
        return tex, []
    reader = _RowReader()
    tex = reader.read(TokenStream(tokenize(tex)))
    rows = [reader.rows[index] for index in range(reader.count)]
    outer = reader.environments[0] if reader.environments else ""
    marked = [row for row in rows if row.labels or row.tag is not None]
    by_row = outer.rstrip("*") in _BY_ROW or (len(marked) > 1 and outer not in _ONCE)
    if by_row and len(rows) > 1:
        for index, row in enumerate(rows):
            row.index = index
            row.unnumbered |= row.empty  # As between the halves of a `\\` escaped for Markdown.
    else:
        tagged = next((row for row in rows if row.tag is not None), Row())
        labels = [label for row in rows for label in row.labels]
        last = -1 if outer.startswith("multline") else None
        rows = [Row(last, labels, tagged.tag, tagged.bare, any(row.unnumbered for row in rows))]
    automatic = outer in _BY_ROW | _ONCE
    # Outside a numbered environment, only a label or a tag gives a row a number.
    return tex, [r for r in rows if r.labels or r.tag is not None or automatic > r.unnumbered]


class _RowReader:
    """Collects the labels and tags of each row of the outermost environment with rows."""

    def __init__(self) -> None:
        self.rows: dict[int, Row] = defaultdict(Row)
        self.environments: list[str] = []
        self.count = 1
        self._depth = self._table_depth = 0

    def read(self, rest: TokenStream) -> str:
        kept: list[str] = []
        while rest:
            token, row = rest.pop(), self.rows[self.count - 1]
            if token == r"\tag":
                row.bare, row.tag = rest.accept("*"), rest.name(token)
                continue
            kept.append(token)
            row.empty &= is_blank(token) or token in {r"\\", "&", r"\begin", r"\end"}
            if token in {r"\label", r"\begin", r"\end"}:
                name = rest.name(token)
                kept.append(f"{{{name}}}")
                if token == r"\label":
                    row.labels.append(name)
                elif token == r"\begin":
                    self._begin(name)
                else:
                    self._depth -= name not in _WITHOUT_ROWS
            elif token == r"\left" and not self.environments:
                self.environments.append("")  # Rows inside a bracket are not numbered.
            elif token in {r"\nonumber", r"\notag"}:
                row.unnumbered = True
            elif token in {r"\\", r"\cr"} and self._depth == self._table_depth:
                kept += _after_row(rest)
                self.count += rest.peek() not in {r"\end", ""}  # An empty last row is not set.
            else:
                self._depth += (token == "{") - (token == "}")
        return join(kept).strip()

    def _begin(self, name: str) -> None:
        is_first = self.count == 1 and not self._table_depth
        self.environments.append(name)
        self._depth += name not in _WITHOUT_ROWS
        if is_first and re.match("align|eqnarray|flalign|xalign|gather|multline|split|array", name):
            self._table_depth = self._depth


def _after_row(rest: TokenStream) -> list[str]:
    """The extra space that a row may ask for, as in `\\\\[4pt]`."""
    if not rest or is_blank(token := rest.pop()):
        return ["\n"] if rest and "\n" in token else [" "]
    if token == "[":
        return ["[", *rest.until(["]"], "\\\\"), "]"]
    rest.push([token])
    return []
