"""Static copies of our variable fonts, made once and kept in the cache. Typst would set a variable
font in its thinnest weight, and WeasyPrint takes seconds to make a static copy itself.
"""

import atexit
import functools
import io
import json
import shutil
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

import uharfbuzz as hb

from platebook._base.cache import Cache, digest, library_version
from platebook._base.files import write_atomically
from platebook._text.emoji_font import repair_emoji_font
from platebook._text.faces import FACES, MONO, Face

_INDEX = "checksums.json"


def font_folder(cache: Cache) -> Path:
    """A folder with one static font file for each of our faces, and no other font."""
    try:
        return _filled(cache)
    except OSError:  # A cache that cannot be used costs time, never the build.
        return _filled(_scratch_cache())


@functools.cache
def _scratch_cache() -> Cache:
    folder = tempfile.mkdtemp(prefix="platebook-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Cache(Path(folder))


def _filled(cache: Cache) -> Path:
    sizes = [face.path.stat().st_size for face in FACES]
    code = [
        Path(__file__).with_name(name).read_bytes() for name in ("static_fonts.py", "emoji_font.py")
    ]
    key = digest(FACES, sizes, code, library_version("uharfbuzz"))
    folder = cache.folder / "fonts" / key[:16]
    if _is_tampered(folder, cache):
        raise PermissionError(folder)
    if not _intact(folder):
        folder.mkdir(parents=True, exist_ok=True)
        checksums = {}
        for face in FACES:
            data = _instance(face)
            write_atomically(font_file(folder, face), data)
            checksums[face.postscript_name] = zlib.crc32(data)
        write_atomically(folder / _INDEX, json.dumps(checksums).encode())
    return folder


def font_file(folder: Path, face: Face) -> Path:
    return folder / f"{face.postscript_name}.ttf"


def _is_tampered(folder: Path, cache: Cache) -> bool:
    """Whether the folder holds a font that is not ours, or a link that leads out of the cache. Its
    siblings are checked too, because fontconfig writes its indexes there. Hidden files are allowed,
    because they are other builds' unfinished writes.
    """
    ours = {_INDEX, *(font_file(folder, face).name for face in FACES)}
    return not all(map(cache.holds, (folder, *folder.parent.glob("*")))) or any(
        file.is_symlink() or file.name not in ours for file in folder.glob("[!.]*")
    )


def _intact(folder: Path) -> bool:
    with suppress(OSError, ValueError):
        found = {f.postscript_name: _checksum(font_file(folder, f)) for f in FACES}
        return bool(found == json.loads((folder / _INDEX).read_bytes()))
    return False


def _checksum(file: Path) -> int:
    status = file.stat()
    return _checksum_as_of(
        file, status.st_ino, status.st_size, status.st_ctime_ns, status.st_mtime_ns
    )


@functools.cache
def _checksum_as_of(file: Path, *_status: int) -> int:
    """Memoized on the file's status, so that a large font is read again only if it has changed."""
    return zlib.crc32(file.read_bytes())


def _instance(face: Face) -> bytes:
    source = hb.Face(hb.Blob.from_file_path(str(face.path)))
    if not source.has_var_data:
        return face.path.read_bytes()
    request = hb.SubsetInput()
    request.keep_everything()
    for axis in source.axis_infos:
        request.pin_axis_location(source, axis.tag, face.axes.get(axis.tag, axis.default_value))
    request.sets(hb.SubsetInputSets.DROP_TABLE_TAG).add(int.from_bytes(b"STAT"))
    if face.family == MONO:  # Its ligatures would turn `<|` into a triangle, in figures too.
        request.sets(hb.SubsetInputSets.LAYOUT_FEATURE_TAG).discard(int.from_bytes(b"calt"))
    return _renamed(hb.subset(source, request).blob.data, face)


def _renamed(data: bytes, face: Face) -> bytes:
    """Sets the names and style flags of a static copy. It would otherwise keep those of the default
    weight, and font matching would pick the wrong file.
    """
    from fontTools.ttLib import TTFont

    font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
    if face.family == "Noto Emoji":
        repair_emoji_font(font)
    names = font["name"]
    names.names = [name for name in names.names if name.nameID in {0, 5, 13, 14}]
    full_name = f"{face.family} {face.style}"
    wanted = {1: face.family, 2: face.style, 3: full_name, 4: full_name, 6: face.postscript_name}
    for name_id, text in wanted.items():
        names.setName(text, name_id, 3, 1, 0x409)
    bold = face.weight >= 700
    metrics = font["OS/2"]
    metrics.usWeightClass = face.weight
    metrics.fsSelection = metrics.fsSelection & ~0x61 | (face.italic | bold << 5 or 0x40)
    font["head"].macStyle = bold | face.italic << 1
    output = io.BytesIO()
    font.save(output)
    return output.getvalue()
