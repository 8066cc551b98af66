"""Put the invisible text of a figure's formulas into its PDF, each in its place among the labels.

Typst draws a marker where each formula starts, and the text then takes the marker's place.
"""

import json
import re
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from html import unescape

from platebook._figures.plain_pdf import Spelled, read_objects, spelled_stream, write_file
from platebook._text import glyphless
from platebook._text.formula import Word

Text = Sequence[Word]
_FORMULA = re.compile(r'<g\b[^<>]*? data-words="([^"]*)"[^<>]*(?<!/)>')
# A line that encloses nothing, with the formula's number in the place of its last point.
_STEPS = 2**16
_MARKER = '<path d="M0 0L.4375 -.4375L{0} -{0}Z"/>'
_DRAWN_MARKER = re.compile(rb"0 0 m\s0?\.4375 -0?\.4375 l\s([\d.]+) -[\d.]+ l\sh\sf\*?")


def with_markers(svg: str) -> tuple[str, list[Text]]:
    texts: list[Text] = []

    def mark(group: re.Match[str]) -> str:
        with suppress(ValueError, TypeError):  # An exported drawing may have been edited since.
            words = [Word(str(t), *map(float, box)) for t, *box in json.loads(unescape(group[1]))]
            texts.append(words)
            return group[0] + _MARKER.format(f"{len(texts) / _STEPS:.9f}")
        return group[0]

    return _FORMULA.sub(mark, svg), texts


def with_text(pdf: bytes, texts: Sequence[Text]) -> bytes:
    """`pdf` is what typst made of an SVG with markers."""
    if not texts:
        return pdf
    objects, by_number = dict(read_objects(pdf)), dict(enumerate(texts, 1))
    font = max(objects) + 1

    def text(marker: re.Match[bytes]) -> bytes:
        return glyphless.operators(by_number.get(round(float(marker[1]) * _STEPS), ())).encode()

    for item in list(objects.values()):
        if not (resources := re.search(rb"/Resources (\d+) 0 R", item.head)):
            continue
        contents = re.search(rb"/Contents (\d+) 0 R", item.head)
        number = int(contents[1]) if contents else next(n for n in objects if objects[n] is item)
        operators, count = _DRAWN_MARKER.subn(text, _unpacked(drawing := objects[number]))
        if count:
            entries = re.sub(rb"/Length \d+|/Filter/FlateDecode", b"", drawing.head)[2:-2]
            objects[number] = _packed(operators, entries)
            objects[int(resources[1])] = _with_font(objects[int(resources[1])], font)
    objects |= font_objects(glyphless.characters(word for words in texts for word in words), font)
    return write_file(objects, next(n for n, o in objects.items() if b"/Type/Catalog" in o.head))


def _with_font(resources: Spelled, font: int) -> Spelled:
    head, entry = resources.head, b"/Font<</%b %d 0 R" % (glyphless.NAME.encode(), font)
    if b"/Font<<" not in head:
        head = head.replace(b"<<", b"<</Font<<>>", 1)
    return resources if entry in head else replace(resources, head=head.replace(b"/Font<<", entry))


def _unpacked(item: Spelled) -> bytes:
    data = item.stream or b""
    return zlib.decompress(data) if b"/FlateDecode" in item.head else data


def font_objects(characters: Mapping[int, str], first: int) -> dict[int, Spelled]:
    """Numbered from `first`, which is the font itself."""
    name, program = glyphless.NAME.encode(), glyphless.program()
    unicode, descendant, glyphs, descriptor, file = range(first + 1, first + 6)
    metrics = (glyphless.DESCENT, glyphless.ADVANCE, glyphless.ASCENT)
    return {
        first: Spelled(
            b"<</Type/Font/Subtype/Type0/BaseFont/%b/Encoding/Identity-H" % name
            + b"/DescendantFonts[%d 0 R]/ToUnicode %d 0 R>>" % (descendant, unicode)
        ),
        unicode: _packed(glyphless.to_unicode(dict(sorted(characters.items())))),
        descendant: Spelled(
            b"<</Type/Font/Subtype/CIDFontType2/BaseFont/%b/DW %d" % (name, glyphless.ADVANCE)
            + b"/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
            + b"/CIDToGIDMap %d 0 R/FontDescriptor %d 0 R>>" % (glyphs, descriptor)
        ),
        glyphs: _packed(glyphless.GLYPH_OF_EACH_CODE),
        descriptor: Spelled(
            b"<</Type/FontDescriptor/FontName/%b/Flags 4/ItalicAngle 0/StemV 80" % name
            + b"/FontBBox[0 %d %d %d]/Descent %d/Ascent %d" % (*metrics, *metrics[::2])
            + b"/CapHeight 680/FontFile2 %d 0 R>>" % file
        ),
        file: _packed(program, b"/Length1 %d" % len(program)),
    }


def _packed(data: bytes, entries: bytes = b"") -> Spelled:
    return spelled_stream(zlib.compress(data), b"/Filter/FlateDecode" + entries)
