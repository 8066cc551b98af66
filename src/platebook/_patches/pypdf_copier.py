"""Copy objects out of figures' files without parsing them, and keep one of each.

Figures repeat each other's fonts, images and color profiles, and parsing their thousands of
small objects would take longer than all the rest of merging.
"""

import io
import re
from dataclasses import dataclass, field

from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, IndirectObject, PdfObject

from platebook._patches.pypdf_internals import (
    SerializedObject,
    add_object,
    object_table,
    serialized,
)

# Strings are matched too, so that what looks like a reference inside one is left alone.
_STRING_OR_REFERENCE = re.compile(rb"\((?:\\.|[^\\)])*\)|(?<=[\s\[])(\d+) 0 R\b", re.DOTALL)
_STREAM = b">>\nstream\n"


class SourcePdf:
    """A PDF that pypdf, typst or `pack` wrote, so that we know how its objects are spelled."""

    def __init__(self, data: bytes) -> None:
        self._data, self._reader = data, PdfReader(io.BytesIO(data))
        self.page = self._reader.pages[0]
        self.copies: dict[int, IndirectObject | None] = {}
        """The copy of each object, by its number in this file. None while it is being copied."""
        starts = self._reader.xref.get(0, {})
        order = sorted(starts, key=starts.__getitem__)
        ends = [*(starts[number] for number in order[1:]), len(data)]
        self._spans = {n: (starts[n], end) for n, end in zip(order, ends, strict=True)}

    def __getitem__(self, number: int) -> bytes:
        """The bytes between an object's `obj` and `endobj`."""
        if number not in self._spans:  # The object lies in an object stream, or is missing.
            found = self._reader.get_object(number)
            return b"null" if found is None else serialized(found)
        start, end = self._spans[number]
        start = self._data.index(b"obj", start) + len(b"obj")
        return self._data[start : self._data.rindex(b"endobj", start, end)].strip()


@dataclass(frozen=True)
class Copier:
    """Copies into one writer. Objects with equal bytes are stored once."""

    writer: PdfWriter
    _by_content: dict[bytes, IndirectObject] = field(default_factory=dict)

    def copy(self, item: PdfObject, source: SourcePdf) -> PdfObject:
        """`item` of `source`, with all that it refers to now in the writer."""
        match item:
            case IndirectObject():
                return self._object(item.idnum, source)
            case DictionaryObject():
                return DictionaryObject({k: self.copy(v, source) for k, v in item.items()})
            case ArrayObject():
                return ArrayObject(self.copy(part, source) for part in item)
        return item

    def _renumbered(self, data: bytes, source: SourcePdf) -> SerializedObject:
        def renumber(found: re.Match[bytes]) -> bytes:
            return b"%d 0 R" % self._object(int(found[1]), source).idnum if found[1] else found[0]

        head, keyword, body = data.partition(_STREAM)
        # The space lets the pattern see a reference at the very start.
        head = _STRING_OR_REFERENCE.sub(renumber, b" " + head)[1:]
        return SerializedObject(head + keyword + body, is_stream=bool(keyword))

    def _object(self, number: int, source: SourcePdf) -> IndirectObject:
        copies = source.copies
        if number in copies:
            # An object that leads back to itself needs its number before its content is known.
            known = copies[number] or add_object(self.writer, SerializedObject(b"null"))
            copies[number] = known
            return known
        copies[number] = None
        copy = self._renumbered(source[number], source)
        if reserved := copies[number]:
            object_table(self.writer)[reserved.idnum - 1] = copy
            return reserved
        if copy.data not in self._by_content:
            self._by_content[copy.data] = add_object(self.writer, copy)
        copies[number] = self._by_content[copy.data]
        return self._by_content[copy.data]
