"""Read and write figures' PDFs as bytes, without parsing their objects.

Most figures are converted in less time than it takes to import pypdf.
"""

import re
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

Matrix = tuple[float, float, float, float, float, float]
DRAW_FIGURE = b"q %.4f %.4f %.4f %.4f %.4f %.4f cm /Figure Do Q"
_ENCODING = re.compile(rb"/Length \d+|/Filter/FlateDecode")
_REFERENCE = re.compile(rb"(?<=[ \[])(\d+) 0 R\b")


@dataclass(frozen=True)
class RawObject:
    """An object as a file has it. The `head` of a stream states its length."""

    head: bytes
    stream: bytes | None = None

    def __bytes__(self) -> bytes:
        stream = b"" if self.stream is None else b"\nstream\n%b\nendstream" % self.stream
        return self.head + stream

    def data(self) -> bytes:
        stream = self.stream or b""
        return zlib.decompress(stream) if b"/FlateDecode" in self.head else stream

    def with_data(self, data: bytes) -> "RawObject":
        return compressed_stream(data, _ENCODING.sub(b"", self.head)[2:-2])


def raw_stream(data: bytes, entries: bytes = b"") -> RawObject:
    return RawObject(b"<</Length %d%b>>" % (len(data), entries), data)


def compressed_stream(data: bytes, entries: bytes = b"") -> RawObject:
    return raw_stream(zlib.compress(data), b"/Filter/FlateDecode" + entries)


def one_page(
    objects: Mapping[int, RawObject], drawing: int, matrix: Matrix, size: tuple[float, float]
) -> bytes:
    """A page of `size`, onto which `matrix` moves the form or image of the number `drawing`."""
    catalog, pages, page, content = range(max(objects) + 1, max(objects) + 5)
    frame = {
        catalog: RawObject(b"<</Type/Catalog/Pages %d 0 R>>" % pages),
        pages: RawObject(b"<</Type/Pages/Count 1/Kids[%d 0 R]>>" % page),
        page: RawObject(
            b"<</Type/Page/Parent %d 0 R/MediaBox[0 0 %.3f %.3f]" % (pages, *size)
            + b"/Resources<</XObject<</Figure %d 0 R>>>>/Contents %d 0 R>>" % (drawing, content)
        ),
        content: raw_stream(DRAW_FIGURE % matrix),
    }
    return write_file({**objects, **frame}, catalog)


def read_objects(data: bytes) -> Iterator[tuple[int, RawObject]]:
    """The numbered objects of a file without object streams, as typst, pypdf and we write it."""
    table = int(data[data.rindex(b"startxref") :].split()[1])
    rows = enumerate(re.findall(rb"(\d{10}) \d{5} ([nf])", data[table:]))
    starts = sorted((int(start), number) for number, (start, use) in rows if use == b"n")
    ends = [*(start for start, _ in starts[1:]), table]
    for (start, number), end in zip(starts, ends, strict=True):
        body = data[start : data.rindex(b"\nendobj", start, end)].partition(b"obj\n")[2]
        head, keyword, rest = body.partition(b"\nstream\n")
        stream = rest.removesuffix(b"\nendstream") if keyword else None
        yield number, RawObject(head, stream)


def write_file(objects: Mapping[int, RawObject], catalog: int) -> bytes:
    """A whole PDF, without the objects that the catalog does not lead to."""
    output, starts, waiting = bytearray(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n"), {}, [catalog]
    while waiting:
        if (number := waiting.pop()) not in starts:
            item, starts[number] = objects[number], len(output)
            output += b"%d 0 obj\n%b\nendobj\n" % (number, bytes(item))
            waiting += map(int, _REFERENCE.findall(item.head))
    size = max(objects) + 1
    rows = (
        b"%010d 00000 n \n" % starts[n] if n in starts else b"0000000000 65535 f \n"
        for n in range(size)
    )
    trailer = b"trailer\n<</Size %d/Root %d 0 R>>\nstartxref\n%d\n" % (size, catalog, len(output))
    return b"".join([output, b"xref\n0 %d\n" % size, *rows, trailer, b"%%EOF\n"])
