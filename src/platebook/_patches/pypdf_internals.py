"""What pypdf has no public way to do: reach a writer's table of objects, and write them quickly."""

import io
from functools import cache
from typing import Any

from pypdf import PdfWriter, generic


def add_object(writer: PdfWriter, item: generic.PdfObject) -> generic.IndirectObject:
    return writer._add_object(item)


def object_table(writer: PdfWriter) -> list[Any]:
    """The writer's own list, in which object 1 is first. None marks a number that is free."""
    return writer._objects


def information(writer: PdfWriter) -> Any:
    """The document information dictionary, or None. `writer.metadata` only gives a copy."""
    return writer._info


def encoded_data(stream: generic.StreamObject) -> bytes:
    """A stream's data as the file has it, before any filter is undone."""
    return stream._data


def set_encoded_data(stream: generic.StreamObject, data: bytes) -> None:
    stream._data, stream.decoded_self = data, None


def serialized(item: Any) -> bytes:
    """An object's bytes. The kinds that a book has most of skip pypdf's far slower writer."""
    kind = type(item)
    if kind is generic.NameObject:
        return _name(str(item))
    if kind is generic.IndirectObject:
        return b"%d 0 R" % item.idnum
    if kind is generic.NumberObject:
        return b"%d" % item
    if kind is generic.DictionaryObject:
        return b"<<%b>>" % b" ".join([serialized(part) for pair in item.items() for part in pair])
    if kind is generic.ArrayObject:
        return b"[%b]" % b" ".join(map(serialized, item))
    item.write_to_stream(output := io.BytesIO())
    return output.getvalue()


@cache
def _name(name: str) -> bytes:
    return generic.NameObject(name).renumber()  # Despite its name, this only escapes.


class SerializedObject(generic.PdfObject):
    """An object that is already bytes, and that pypdf writes unchanged."""

    def __init__(self, data: bytes, is_stream: bool = False) -> None:
        self.data, self.is_stream = data, is_stream

    def write_to_stream(self, stream: Any, encryption_key: Any = None) -> None:
        stream.write(self.data)


class LiteralString(generic.ByteStringObject):
    """A string in parentheses, which is half as long as pypdf's hexadecimal form."""

    def write_to_stream(self, stream: Any, encryption_key: Any = None) -> None:
        escaped = self.replace(b"\\", b"\\\\").replace(b"(", b"\\(").replace(b")", b"\\)")
        stream.write(b"(" + escaped.replace(b"\r", b"\\r") + b")")
