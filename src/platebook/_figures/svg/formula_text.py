"""Put the invisible text of a figure's formulas into its PDF, each in its place among the labels.

Typst draws a marker where each formula starts, and the text then takes the marker's place.
"""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from html import unescape

from platebook._figures.pdf_io.font import glyphless_font
from platebook._patches.typst_file import marker, replace_markers
from platebook._text import glyphless
from platebook._text.formula import Word

Text = Sequence[Word]
_FORMULA = re.compile(r'<g\b[^<>]*? data-words="([^"]*)"[^<>]*(?<!/)>')


def with_markers(svg: str) -> tuple[str, list[Text]]:
    texts: list[Text] = []

    def mark(group: re.Match[str]) -> str:
        with suppress(ValueError, TypeError):  # An exported drawing may have been edited since.
            words = [Word(str(t), *map(float, box)) for t, *box in json.loads(unescape(group[1]))]
            texts.append(words)
            return group[0] + marker(len(texts))
        return group[0]

    return _FORMULA.sub(mark, svg), texts


def with_text(pdf: bytes, texts: Sequence[Text]) -> bytes:
    """`pdf` is what typst made of an SVG with markers."""
    if not texts:
        return pdf
    shown = {number: glyphless.operators(words).encode() for number, words in enumerate(texts, 1)}
    characters = glyphless.characters(word for words in texts for word in words)
    font = partial(glyphless_font().objects, characters)
    return replace_markers(pdf, shown, glyphless.NAME, font)
