"""Take the metadata out of an image file without decoding it, so that no pixel changes."""

import re
import struct
import zlib
from collections.abc import Iterator

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"

_PNG_PICTURE = {b"IHDR", b"PLTE", b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"sBIT", b"IDAT", b"IEND"}
# Inside compressed data, FF is followed only by 00 or by a restart marker.
_JPEG_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_JFIF, _ADOBE, _SCAN, _END = 0xE0, 0xEE, 0xDA, 0xD9
_PLAIN_JFIF = b"\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"
_JP2_PICTURE = {b"jP  ", b"ftyp", b"rreq", b"jp2h", b"jpch", b"jplh", b"jp2c"}


def jpeg_without_metadata(data: bytes) -> bytes:
    """A JPEG with only its tables, its scans, and the headers that say how color is coded."""
    kept = [b"\xff\xd8"]
    marker = _JPEG_MARKER.search(data)
    while marker and (kind := marker[0][1]) != _END:
        start = marker.start()
        offset = start + 2 + int.from_bytes(data[start + 2 : start + 4])
        marker = _JPEG_MARKER.search(data, offset)
        if kind == _SCAN:
            kept.append(data[start : marker.start() if marker else None])
        elif kind == _JFIF and data.startswith(b"JFIF\0", start + 4):
            kept.append(_PLAIN_JFIF)
        elif kind == _ADOBE and data.startswith(b"Adobe", start + 4):
            kept.append(b"\xff\xee\x00\x0e" + data[start + 4 : start + 16])
        elif kind < _JFIF:
            kept.append(data[start:offset])
    return b"".join(kept) + b"\xff\xd9"


def jpeg_2000_without_metadata(data: bytes) -> bytes:
    """A JPEG 2000 file with only the boxes that are needed to draw it."""
    if data[4:8] != b"jP  ":  # A code stream with no boxes around it.
        return data
    kept, offset = [], 0
    while offset + 8 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, offset)
        if length == 1:
            length = int.from_bytes(data[offset + 8 : offset + 16])
        end = offset + length if length >= 8 else len(data)
        if kind in _JP2_PICTURE:
            kept.append(data[offset:end])
        offset = end
    return b"".join(kept)


def png_without_metadata(data: bytes) -> bytes:
    """A PNG with only its first frame and the chunks that affect its colors."""
    chunks = png_chunks(repaired_png(data))
    return PNG_SIGNATURE + b"".join(chunk for kind, chunk in chunks if kind in _PNG_PICTURE)


def repaired_png(data: bytes) -> bytes:
    """Correct the checksum of each optional chunk, since Pillow refuses a wrong one."""
    return PNG_SIGNATURE + b"".join(
        chunk[:-4] + zlib.crc32(chunk[4:-4]).to_bytes(4) if kind[:1].islower() else chunk
        for kind, chunk in png_chunks(data)
    )


def png_chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each chunk's kind, and the whole of it: length, kind, content and checksum."""
    offset, kind = len(PNG_SIGNATURE), b""
    while offset + 8 <= len(data) and kind != b"IEND":
        length, kind = struct.unpack_from(">I4s", data, offset)
        yield kind, data[offset : (offset := offset + length + 12)]
