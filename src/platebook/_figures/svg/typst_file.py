"""Edit a PDF that typst wrote, without parsing it.

Typst spells its objects in one way, and pypdf would take longer to read and write them than
typst took to draw the figure.
"""

import re
import zlib
from collections.abc import Iterator
from dataclasses import replace

from platebook._figures.crop import IDENTITY
from platebook._figures.plain_pdf import Spelled, one_page, read_objects, spelled_stream
from platebook._text.formula import Matrix

Widths = dict[int, float]
"""The advance of each code of a font, and under -1 that of all others."""

_ENCODING = re.compile(rb"/Length \d+|/Filter/FlateDecode")
# PDF/A forbids smoothing, and often finds a subset's list of glyphs wrong.
_UNWANTED = re.compile(rb"/Interpolate true|/CIDSet \d+ 0 R")
_DEVICE_SPACES = {b"1": b"/DeviceGray", b"3": b"/DeviceRGB", b"4": b"/DeviceCMYK"}


class TypstFile:
    """A file of one page."""

    def __init__(self, data: bytes) -> None:
        self._objects = {
            n: replace(item, head=_UNWANTED.sub(b"", item.head)) for n, item in read_objects(data)
        }
        page = next(o.head for o in self._objects.values() if o.head.startswith(b"<</Type/Page/"))
        box = _value(page, rb"/MediaBox\[0 0 ([^\]]*)\]")
        self._width, self._height = map(float, box.split())
        # Its content becomes a form, because patterns would not follow a change of coordinates.
        self._form, resources = _number(page, b"Contents"), _number(page, b"Resources")
        content = self._objects[self._form]
        form = b"<</Type/XObject/Subtype/Form/BBox[0 0 %b]/Resources %d 0 R" % (box, resources)
        self._objects[self._form] = replace(content, head=form + content.head.removeprefix(b"<<"))

    def drawings(self) -> Iterator[tuple[int, bytes, dict[bytes, Widths]]]:
        """The page, its forms and its patterns: each one's number, operators and fonts by name."""
        for number, item in self._objects.items():
            if item.stream is not None and b"/Resources " in item.head:
                packed = b"/FlateDecode" in item.head
                operators = zlib.decompress(item.stream) if packed else item.stream
                yield number, operators, self._fonts(self._follow(item.head, b"Resources"))

    def redraw(self, number: int, operators: bytes) -> None:
        entries = b"/Filter/FlateDecode" + _ENCODING.sub(b"", self._objects[number].head)[2:-2]
        self._objects[number] = spelled_stream(zlib.compress(operators), entries)

    def page(self, size: tuple[float, float], matrix: Matrix) -> bytes:
        """A PDF of one page of `size`, onto which `matrix` moves the drawing."""
        return one_page(self._objects, self._form, matrix, size)

    def draft(self) -> bytes:
        """The whole page without its color profiles, which are most of the time to open it."""
        spaces = {
            number: Spelled(_DEVICE_SPACES[_value(self._follow(o.head, b"ICCBased"), rb"/N (\d)")])
            for number, o in self._objects.items()
            if o.head.startswith(b"[/ICCBased")
        }
        return one_page(self._objects | spaces, self._form, IDENTITY, (self._width, self._height))

    def _follow(self, head: bytes, key: bytes) -> bytes:
        return self._objects[_number(head, key)].head

    def _fonts(self, resources: bytes) -> dict[bytes, Widths]:
        named = re.findall(rb"(/\w+) (\d+) 0 R", _value(resources, rb"/Font<<(.*?)>>"))
        heads = {name: self._objects[int(number)].head for name, number in named}
        return {
            name: _widths(self._follow(head, b"DescendantFonts"))
            for name, head in heads.items()
            if b"/DescendantFonts" in head
        }


def _value(head: bytes, pattern: bytes) -> bytes:
    return found[1] if (found := re.search(pattern, head)) else b""


def _number(head: bytes, key: bytes) -> int:
    return int(_value(head, rb"/%b[ \[](\d+) 0 R" % key))


def _widths(font: bytes) -> Widths:
    widths = {-1: float(_value(font, rb"/DW ([\d.]+)") or 1000)}
    items = iter(_value(font, rb"/W\[([^\[\]]*)\]").split())
    for first, last, width in zip(items, items, items, strict=True):
        widths |= dict.fromkeys(range(int(first), int(last) + 1), float(width))
    return widths
