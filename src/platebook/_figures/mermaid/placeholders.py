"""Placeholders for labels: Mermaid lays out one private-use character for each line of text.

We then draw the real line in its place. So no label can upset Mermaid's parser, and formulas and
mixed styles get the right amount of room.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from html import escape

from markdown_it import MarkdownIt

from platebook._base.diagnostics import SourceError
from platebook._figures.context import LABEL_KEY, FigureContext
from platebook._figures.graphs import rich_text
from platebook._figures.graphs.icons import Icon
from platebook._figures.graphs.rich_text import DISPLAY_MATH, PLAIN, Line, Run, Style
from platebook._figures.mermaid.config import FONT
from platebook._text.tex import typeset

_FIRST = 0xF0000
_PLACEHOLDER = re.compile("([\U000f0000-\U000ffff0])")
# An engine without our measurer guesses widths, so a placeholder is padded to its line's width.
_PADDING, _PADDING_EMS = "\U000ffffd", 0.5
_ALIAS = re.compile(r"Qz([0-9a-f]{2})zQ")
ICON_PACK = "platebook"


class Placeholders:
    """The placeholders of one diagram, and the lines of text that they stand for."""

    def __init__(self, context: FigureContext, measured: bool):
        self.context, self.measured = context, measured
        self.node_icons: dict[str, dict[str, str | int]] = {}
        """The icons that the engine draws itself, as those of an Iconify pack."""
        self._lines: list[Line] = []

    def label(self, markup: str, line: int, limit: float, markdown: bool = False) -> str:
        """What Mermaid gets for a whole label, wrapped to `limit` pixels, on one source line."""
        try:
            markup = self.inline(markup.strip())
        except SourceError as error:
            raise SourceError(error.message, error.hint, line + error.line - 1) from None
        if markdown:
            markup = MarkdownIt().renderInline(re.sub(r"\n\s+", "\n", markup))
        lines = self.read(re.sub(r"(?i)(<br\s*/?>)\s*\n|\\n", "\n", markup))
        rows = [
            row for one in lines for row in rich_text.wrap(rich_text.stripped(one), FONT, limit)
        ]
        return "<br/>".join(map(self._placeholder_for, rows))

    def icon(self, icon: Icon) -> str:
        return self._placeholder_for((Run(icon),))

    def inline(self, text: str, key: re.Pattern[str] = LABEL_KEY) -> str:
        """`text` with stand-ins for its formulas and for the plate's labels."""

        def formula(found: re.Match[str]) -> str:
            try:
                return self._placeholder_for((Run(typeset(found[1].strip(), display=True)),))
            except SourceError as error:
                line = text.count("\n", 0, found.start()) + 1
                raise SourceError(error.message, error.hint, line) from None

        return self.context.fill(DISPLAY_MATH.sub(formula, text), self._for_plain_label, key)

    def read(self, markup: str, style: Style = PLAIN) -> list[Line]:
        """The lines that a piece of Mermaid's text stands for."""
        markup = _ALIAS.sub(lambda found: escape(chr(int(found[1], 16))), markup)
        # Mermaid hides entities from its parser in this form, and measures them so.
        markup = re.sub("ﬂ°°?(\\w+)¶ß", r"#\1;", markup).replace(_PADDING, "")
        return [
            rich_text.joined(piece for run in line for piece in self._expanded(run))
            for line in rich_text.read_markup(markup, style)
        ]

    def is_wrappable(self, text: str) -> bool:
        """Whether Mermaid can break this text. It cannot break a placeholder."""
        return not _PLACEHOLDER.search(text)

    def is_condition(self, text: str) -> bool:
        """Whether this is a loop's `[label]`, which Mermaid would hyphenate to fit its frame."""
        return text.startswith("[") and bool(_PLACEHOLDER.fullmatch(text.strip("[] ")))

    def _expanded(self, run: Run) -> Iterator[Run]:
        for index, part in enumerate(_PLACEHOLDER.split(str(run.content))):
            if index % 2 and ord(part) - _FIRST < len(self._lines):
                for held in self._lines[ord(part) - _FIRST]:
                    yield replace(held, style=run.style) if held.style == PLAIN else held
            else:
                yield Run(part, run.style)

    def _for_plain_label(self, label: str) -> str:
        return "<br/>".join(map(self._placeholder_for, rich_text.read_plain(label)))

    def _placeholder_for(self, line: Line) -> str:
        """Store a line, and return its placeholder."""
        if line not in self._lines:
            self._lines.append(line)
        ems = 0 if self.measured else rich_text.width(line, FONT) / FONT.size
        return chr(_FIRST + self._lines.index(line)) + _PADDING * int(ems / _PADDING_EMS)


def alias(name: str) -> str:
    """An id that merman accepts, for one such as `S'` that only mermaid.js does."""
    return re.sub(r"[!#$%'*+?\\/`]", lambda found: f"Qz{ord(found[0]):02x}zQ", name)


def real_name(name: str) -> str:
    return _ALIAS.sub(lambda found: chr(int(found[1], 16)), name)
