"""Write a pypdf document with object streams, which pypdf cannot.

A tagged book is mostly small dictionaries, and these compress to a tenth of their size.
"""

import hashlib
import io
from typing import Any

from pypdf import PdfWriter
from pypdf.generic import ByteStringObject, StreamObject

from platebook._base.version import PRODUCER_MARK
from platebook._figures.pdf_io.objects import stream
from platebook._patches.pypdf_internals import (
    information,
    object_table,
    serialized,
)

_OBJECTS_PER_STREAM = 200
# The three kinds of row in a cross-reference stream.
_FREE, _AT_OFFSET, _IN_STREAM = range(3)


def pack(writer: PdfWriter, version: str = "1.7") -> bytes:
    output = io.BytesIO()
    output.write(b"%%PDF-%b\n%%\xe2\xe3\xcf\xd3\n%b" % (version.encode(), PRODUCER_MARK))
    objects = dict(enumerate(object_table(writer), 1))
    table = dict.fromkeys(objects, (_FREE, 0, 0)) | {0: (_FREE, 0, 65535)}

    def write(number: int, item: Any) -> None:
        table[number] = (_AT_OFFSET, output.tell(), 0)
        output.write(b"%d 0 obj\n%b\nendobj\n" % (number, serialized(item)))

    small = []
    for number, item in objects.items():
        if isinstance(item, StreamObject) or getattr(item, "is_stream", False):
            write(number, item)
        elif item is not None:
            small.append((number, serialized(item)))
    for start in range(0, len(small), _OBJECTS_PER_STREAM):
        members, container = small[start : start + _OBJECTS_PER_STREAM], len(table)
        table |= {n: (_IN_STREAM, container, index) for index, (n, _) in enumerate(members)}
        write(container, _object_stream(members))

    # The file's id comes from its content, so the same book is the same bytes.
    id = ByteStringObject(hashlib.sha256(output.getvalue()).digest()[:16])
    position, own_number = output.tell(), len(table)
    table[own_number] = (_AT_OFFSET, position, 0)
    rows = b"".join(
        bytes([kind]) + first.to_bytes(4) + second.to_bytes(2)
        for _, (kind, first, second) in sorted(table.items())
    )
    root, info = writer.root_object, information(writer)
    trailer = {"Root": root.indirect_reference, "Info": getattr(info, "indirect_reference", None)}
    entries: dict[str, Any] = {"Size": len(table), "W": [1, 4, 2], **trailer, "ID": [id, id]}
    write(own_number, stream(rows, Type="XRef", **entries))
    output.write(b"startxref\n%d\n%%%%EOF\n" % position)
    return output.getvalue()


def _object_stream(members: list[tuple[int, bytes]]) -> StreamObject:
    index, body = bytearray(), bytearray()
    for number, data in members:
        index += b"%d %d " % (number, len(body))
        body += data + b"\n"
    return stream(bytes(index + body), Type="ObjStm", N=len(members), First=len(index))
