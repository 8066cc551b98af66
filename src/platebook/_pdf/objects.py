"""Python values to pypdf objects, so that the binder can be read as the PDF that it writes."""

import io
import zlib
from collections.abc import Mapping
from functools import cache
from typing import Any

from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    BooleanObject,
    ByteStringObject,
    DictionaryObject,
    FloatObject,
    IndirectObject,
    NameObject,
    NullObject,
    NumberObject,
    PdfObject,
    StreamObject,
)


def to_pdf(value: Any) -> PdfObject:
    """A `str` is a name, without its slash; wrap words for people in `text`."""
    match value:
        case PdfObject():
            return value
        case None:
            return NullObject()
        case bool():
            return BooleanObject(value)
        case int():
            return NumberObject(value)
        case float():
            return FloatObject(value)
        case str():
            return NameObject(f"/{value}")
        case bytes():
            return _Literal(value)
        case Mapping():
            return dictionary(**value)
    return ArrayObject(map(to_pdf, value))


def dictionary(**entries: Any) -> DictionaryObject:
    return update(DictionaryObject(), **entries)


def update(target: DictionaryObject, /, **entries: Any) -> DictionaryObject:
    """Set entries, leaving out those that are None."""
    target.update({NameObject(f"/{k}"): to_pdf(v) for k, v in entries.items() if v is not None})
    return target


def value_of(owner: Any, key: str, default: Any = ()) -> Any:
    """Unlike `get`, this follows a reference."""
    return owner[key] if key in owner else default  # noqa: SIM401


def text(words: str) -> bytes:
    return words.encode() if words.isascii() else f"\ufeff{words}".encode("utf-16-be", "replace")


def stream(data: bytes, /, compressed: bool = False, **entries: Any) -> StreamObject:
    result = plain_stream(data if compressed else zlib.compress(data), **entries)
    update(result, Filter="FlateDecode")
    return result


def plain_stream(data: bytes, /, **entries: Any) -> StreamObject:
    result = StreamObject()
    result.set_data(data)
    update(result, **entries)
    return result


def add(writer: PdfWriter, value: Any) -> IndirectObject:
    return writer._add_object(to_pdf(value))


def serialized(item: Any) -> bytes:
    """As pypdf writes it, but several times sooner for what a book has most of."""
    kind = type(item)
    if kind is NameObject:
        return _name(str(item))
    if kind is IndirectObject:
        return b"%d 0 R" % item.idnum
    if kind is NumberObject:
        return b"%d" % item
    if kind is DictionaryObject:
        return b"<<%b>>" % b" ".join([serialized(part) for pair in item.items() for part in pair])
    if kind is ArrayObject:
        return b"[%b]" % b" ".join(map(serialized, item))
    output = io.BytesIO()
    item.write_to_stream(output)
    return output.getvalue()


@cache
def _name(name: str) -> bytes:
    return NameObject(name).renumber()


class Verbatim(PdfObject):
    """An object that is written out already."""

    def __init__(self, data: bytes, is_stream: bool = False) -> None:
        self.data, self.is_stream = data, is_stream

    def write_to_stream(self, stream: Any, encryption_key: Any = None) -> None:
        stream.write(self.data)


class _Literal(ByteStringObject):
    """A string in brackets, half the length of pypdf's hexadecimal."""

    def write_to_stream(self, stream: Any, encryption_key: Any = None) -> None:
        escaped = self.replace(b"\\", b"\\\\").replace(b"(", b"\\(").replace(b")", b"\\)")
        stream.write(b"(" + escaped.replace(b"\r", b"\\r") + b")")
