"""Refuse a run of letters that is too long to lay out."""

import re

from platebook._base import limits
from platebook._base.diagnostics import SourceError
from platebook._document.nodes import CodeBlock, Heading, Prose, find_all, walk
from platebook._text.scripts import ALPHABETIC

# Latin, Greek and Cyrillic. Chinese has no spaces, and a URL or base64 has marks to break at.
_WORD = re.compile(f"[0-9{ALPHABETIC}]+")


def require_short_words(prose: Prose, source: str) -> None:
    """Raises `SourceError`, at the word's line in `source`."""
    if len(source) > limits.HEADING_WORD_LETTERS:
        for heading in find_all(Heading, prose):
            _require(heading.children, limits.HEADING_WORD_LETTERS, source)
        _require(prose, limits.WORD_LETTERS, source)


def _require(prose: Prose, most: int, source: str) -> None:
    for node in walk(prose):
        text = node.text if isinstance(node, CodeBlock) else node
        for word in _WORD.findall(text) if isinstance(text, str) else ():
            if len(word) > most:
                message = f"the word “{word[:20]}…” has more than {most:,} letters"
                line = source.count("\n", 0, max(source.find(word), 0)) + 1
                raise SourceError(message, "break it into lines, or link to it as a file", line)
