"""Put the invisible text of a figure's formulas into its PDF, each in its place among the labels.

Typst draws a marker where each formula starts, and the text then takes the marker's place.
"""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from html import unescape

from platebook._patches.raw_pdf import RawObject, compressed_stream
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
    return replace_markers(pdf, shown, glyphless.NAME, partial(font_objects, characters))


def font_objects(characters: Mapping[int, str], first: int) -> dict[int, RawObject]:
    """The objects of the invisible text's font, numbered from `first`, which is the font itself."""
    name, program = glyphless.NAME.encode(), glyphless.program()
    unicode, descendant, glyphs, descriptor, file = range(first + 1, first + 6)
    metrics = (glyphless.DESCENT, glyphless.ADVANCE, glyphless.ASCENT)
    return {
        first: RawObject(
            b"<</Type/Font/Subtype/Type0/BaseFont/%b/Encoding/Identity-H" % name
            + b"/DescendantFonts[%d 0 R]/ToUnicode %d 0 R>>" % (descendant, unicode)
        ),
        unicode: compressed_stream(glyphless.to_unicode(dict(sorted(characters.items())))),
        descendant: RawObject(
            b"<</Type/Font/Subtype/CIDFontType2/BaseFont/%b/DW %d" % (name, glyphless.ADVANCE)
            + b"/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
            + b"/CIDToGIDMap %d 0 R/FontDescriptor %d 0 R>>" % (glyphs, descriptor)
        ),
        glyphs: compressed_stream(glyphless.GLYPH_OF_EACH_CODE),
        descriptor: RawObject(
            b"<</Type/FontDescriptor/FontName/%b/Flags 4/ItalicAngle 0/StemV 80" % name
            + b"/FontBBox[0 %d %d %d]/Descent %d/Ascent %d" % (*metrics, *metrics[::2])
            + b"/CapHeight 680/FontFile2 %d 0 R>>" % file
        ),
        file: compressed_stream(program, b"/Length1 %d" % len(program)),
    }
