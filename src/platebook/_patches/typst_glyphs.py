"""Join the glyphs that typst draws one by one into runs.

That makes the PDF smaller and quicker to draw, and viewers then find whole words in it.
"""

import codecs
import re
from collections.abc import Mapping
from functools import lru_cache

Widths = dict[int, float]
"""The advance of each code of a font, and under -1 that of all others."""

_N = rb"-?[\d.]+"
# How typst draws one glyph: a matrix, then its paint, font and size, and then its code.
_GLYPH = re.compile(
    rb"q (?P<axes>%b %b %b %b) (?P<x>%b) (?P<y>%b) cm" % ((_N,) * 6)
    + rb"(?P<style>[^qQ(]*?BT 0 Tr(?P<font>/\w+) (?P<size>%b) Tf 1 0 0 -1 0 0 Tm) ?" % _N
    + rb"\((?P<code>(?:\\.|[^\\]){2,8}?)\)Tj\nET\nQ\n?",
    re.DOTALL,
)
# In ems: how far a glyph may be from where the last one ended, along the line and off it.
_ALONG = 0.6
_OFF = 0.002


class _GlyphRun:
    """Glyphs of one style on one baseline, which a single TJ operator can show."""

    def __init__(self, first: re.Match[bytes], widths: Widths) -> None:
        self._first, self._widths = first, widths
        self._look = first.group("axes", "style")
        self._x, self._y = float(first["x"]), float(first["y"])
        a, b, c, d = self._axes = tuple(map(float, first["axes"].split()))
        self._scale = (a * d - b * c) * float(first["size"]) or 1
        self._shown: list[bytes] = []
        self._pen = 0.0
        """Where the last glyph ends, in thousandths of an em from the start of the first."""

    def take(self, glyph: re.Match[bytes], code: int) -> bool:
        """Add a glyph, if it continues this run."""
        if glyph.group("axes", "style") != self._look:
            return False
        a, b, c, d = self._axes
        dx, dy = float(glyph["x"]) - self._x, float(glyph["y"]) - self._y
        gap = round((d * dx - c * dy) / self._scale * 1000 - self._pen)
        if abs(gap) > _ALONG * 1000 or abs((a * dy - b * dx) / self._scale) > _OFF:
            return False
        self._shown.append(b"%d<%04x>" % (-gap, code) if gap else b"<%04x>" % code)
        self._pen += gap + self._widths.get(code, self._widths[-1])
        return True

    def __bytes__(self) -> bytes:
        shown = b"".join(self._shown).replace(b"><", b"")
        start = self._first.group("axes", "x", "y", "style")
        return b"q %b %b %b cm%b[%b]TJ\nET\nQ\n" % (*start, shown)


def join_glyphs(content: bytes, fonts: Mapping[bytes, Widths]) -> tuple[bytes, int]:
    """The content with its glyphs joined, and how many were `.notdef`, which PDF/A forbids."""
    parts: list[bytes | _GlyphRun] = []
    end = undrawn = 0
    for glyph in _GLYPH.finditer(content):
        if between := content[end : glyph.start()]:
            parts.append(between)
        end = glyph.end()
        code = _code(glyph["code"])
        if code is None or glyph["font"] not in fonts:
            parts.append(glyph[0])
        elif code == 0:
            undrawn += 1
        elif not (parts and isinstance(parts[-1], _GlyphRun) and parts[-1].take(glyph, code)):
            parts.append(run := _GlyphRun(glyph, fonts[glyph["font"]]))
            run.take(glyph, code)
    return b"".join(map(bytes, parts)) + content[end:], undrawn


@lru_cache(maxsize=4096)
def _code(literal: bytes) -> int | None:
    """The two-byte code in a PDF string, or None if it holds anything else."""
    plain = re.sub(rb"\\([()])|(\\.)", lambda found: found[1] or found[2], literal)
    data = codecs.decode(plain, "unicode_escape").encode("latin-1")
    return int.from_bytes(data) if len(data) == 2 else None
