"""Formatting codes inside plain strings, and their conversion to styled text.

The CSL processor works on strings. It marks italics, bold and protected case with Unicode
noncharacters, which cannot occur in a source because `one_line` removes them.
"""

import re

from platebook._document.citation import Rich, StyledText
from platebook._text.scripts import has_han

ITALIC, UPRIGHT, BOLD, REGULAR, END_FONT, KEEP_CASE, END_KEEP_CASE, END_QUOTE = map(
    chr, range(0xFDD0, 0xFDD8)
)
PLACEHOLDER = "\ufdd9"
"""Stands in for a formula or a URL while the LaTeX around it is converted."""
CODES = "".join(map(chr, range(0xFDD0, 0xFDD8)))
"""All the formatting codes. `END_QUOTE` precedes a closing quotation mark that a style adds."""


def one_line(text: str) -> str:
    """Collapse white space, and remove control characters and formatting codes."""
    return " ".join(re.sub("[\0-\b\x0e-\x1b\x7f\ufdd0-\ufdef\ud800-\udfff]", "", text).split())


def unformatted(text: str) -> str:
    return re.sub(f"[{CODES}]", "", text)


def to_runs(text: str, href: str = "") -> Rich:
    runs, fonts = [], [(False, False)]
    for piece in re.split(f"([{CODES}])", text):
        italic, bold = fonts[-1]
        if piece in (ITALIC, UPRIGHT):
            fonts.append((piece == ITALIC, bold))
        elif piece in (BOLD, REGULAR):
            fonts.append((italic, piece == BOLD))
        elif piece == END_FONT and fonts[1:]:
            fonts.pop()
        slanted = italic and not has_han(piece)  # Chinese has no italics.
        runs.append(StyledText(unformatted(piece), slanted, bold, href))
    return merged(*runs)


def merged(*runs: StyledText) -> Rich:
    """The same text in as few runs as possible."""
    result: list[StyledText] = []
    for run in runs:
        if result and result[-1] == StyledText(result[-1].text, run.italic, run.bold, run.href):
            result[-1] = StyledText(result[-1].text + run.text, run.italic, run.bold, run.href)
        elif run.text:
            result.append(run)
    return tuple(result)
