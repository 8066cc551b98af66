"""Check the characters that a PDF figure shows against its fonts. Each needs a glyph, a width that
the font program agrees with, and a meaning in Unicode."""

import io
import re
from collections.abc import Callable, Iterator
from typing import Any

from fontTools import agl
from fontTools.cffLib import CFFFontSet
from fontTools.encodings.StandardEncoding import StandardEncoding
from fontTools.misc import psLib
from fontTools.misc.eexec import decrypt
from fontTools.misc.psCharStrings import T1CharString
from fontTools.pens.basePen import NullPen
from fontTools.ttLib import TTFont

from platebook._figures.pdf_io.objects import entry, value_of
from platebook._pdf.standards.text import codes_in, stated_widths, to_unicode

_CODECS = {"/WinAnsiEncoding": "cp1252", "/MacRomanEncoding": "mac_roman"}
_SYMBOLIC, _CHARSTRING_KEY = 4, 4330
_NOT_TEXT = set("\0\ufeff\ufffe")

Widths = Callable[[int], float | None]
"""For a character code, the width of its glyph in the font program. None if there is no glyph."""


class _UnusualFontError(Exception):
    """The standards forbid its encoding, or we cannot follow it."""


def font_faults(font: Any, strings: set[bytes]) -> Iterator[tuple[str, bool]]:
    """Each fault of a font that shows `strings`, and whether it harms only copying the text."""
    is_composite = font.get("/Subtype") == "/Type0"
    name = str(value_of(font, "/BaseFont", "Type 3")).split("+")[-1].lstrip("/")
    codes = {code for string in strings for code in (codes_in(string) if is_composite else string)}
    names = _Names(font)
    try:
        stated, actual = _composite(font) if is_composite else _simple(font, names)
    except _UnusualFontError:
        yield f"has a font, {name}, with an unusual encoding", False
        return
    widths = {code: actual(code) for code in codes}
    if None in widths.values():
        yield f"uses a character that its font {name} lacks", False
    if any(w is not None and abs(w - (stated(code) or 0)) > 1 for code, w in widths.items()):
        yield f"misstates the widths of its font {name}", False
    meanings = {code: not _NOT_TEXT & set(text) for code, text in to_unicode(font).items()}
    if not all(meanings.get(c, not is_composite and names.is_standard(c)) for c in codes):
        yield f"does not say which characters its font {name} shows", True


class _Names:
    """The glyph names of a simple font's codes."""

    def __init__(self, font: Any) -> None:
        encoding = entry(font, "/Encoding")
        base = value_of(encoding, "/BaseEncoding") if encoding else value_of(font, "/Encoding")
        self.codec = _CODECS.get(str(base))
        self.built_in: list[str] = []
        self.differences: dict[int, str] = {}
        code = 0
        for item in value_of(encoding, "/Differences"):
            if isinstance(item, int):
                code = item
            else:
                self.differences[code], code = item[1:], code + 1

    def text(self, code: int) -> str:
        if self.codec and code not in self.differences:
            return bytes([code]).decode(self.codec, "ignore")
        return str(agl.toUnicode(self.name(code)))

    def name(self, code: int) -> str:
        return self.differences.get(code) or "".join(self.built_in[code : code + 1])

    def among(self, glyphs: Any, code: int) -> str | None:
        if self.codec and code not in self.differences:
            return next((name for name in glyphs if agl.toUnicode(name) == self.text(code)), None)
        return name if (name := self.name(code)) in glyphs and name != ".notdef" else None

    def is_standard(self, code: int) -> bool:
        is_coded = self.codec is not None and code not in self.differences
        return is_coded or self.name(code) in agl.LEGACY_AGL2UV


def _simple(font: Any, names: _Names) -> tuple[Widths, Widths]:
    """For a font with one-byte codes, the widths that the PDF states and those of the program."""
    if not {"/FirstChar", "/LastChar", "/Widths"} <= font.keys():
        raise _UnusualFontError
    widths = dict(enumerate((float(w.get_object()) for w in font["/Widths"]), font["/FirstChar"]))
    descriptor = entry(font, "/FontDescriptor")
    if len(widths) != font["/LastChar"] - font["/FirstChar"] + 1:
        raise _UnusualFontError
    if "/FontFile2" in descriptor:
        return widths.get, _true_type(font, descriptor, names)
    if font["/Subtype"] == "/Type3":
        drawings = {name[1:]: glyph.get_object() for name, glyph in font["/CharProcs"].items()}
        glyphs = {name: float(glyph.get_data().split()[0]) for name, glyph in drawings.items()}
    else:
        glyphs, names.built_in = (
            _type_1(descriptor) if "/FontFile" in descriptor else _cff(descriptor)
        )
    return widths.get, lambda code: glyphs.get(names.among(glyphs, code) or "")


def _composite(font: Any) -> tuple[Widths, Widths]:
    """For a font with two-byte codes, the widths that the PDF states and those of the program."""
    if font["/Encoding"] not in ("/Identity-H", "/Identity-V"):
        raise _UnusualFontError
    inner = font["/DescendantFonts"][0].get_object()
    descriptor = entry(inner, "/FontDescriptor")
    if "/FontFile2" in descriptor:
        program, table = _sfnt(descriptor["/FontFile2"]), inner["/CIDToGIDMap"]
        by_index = dict(enumerate(_advances(program).values()))
        if table != "/Identity":
            indices = codes_in(table.get_data())
            by_index = {cid: by_index[i] for cid, i in enumerate(indices) if i and i in by_index}
    else:
        by_index = {
            int(name[3:]) if re.fullmatch(r"cid\d+", name) else index: width
            for index, (name, width) in enumerate(_cff(descriptor)[0].items())
        }
    by_index.pop(0, None)
    return stated_widths(inner).__getitem__, by_index.get


def _true_type(font: Any, descriptor: Any, names: _Names) -> Widths:
    program = _sfnt(descriptor["/FontFile2"])
    advances, tables = _advances(program), program["cmap"].tables if "cmap" in program else []
    maps = {(table.platformID, table.platEncID): table.cmap for table in tables}
    if descriptor["/Flags"] & _SYMBOLIC:
        if "/Encoding" in font or not (len(maps) == 1 or (3, 0) in maps):
            raise _UnusualFontError
        by_code = {c & 0xFF: g for c, g in maps.get((3, 0), tables[0].cmap).items()}
    elif names.codec and (3, 1) in maps and all(map(names.is_standard, names.differences)):
        by_code = {c: maps[3, 1].get(ord(t[0])) for c in range(256) if (t := names.text(c))}
    elif names.codec and (1, 0) in maps and not names.differences:
        roman = {code: names.text(code).encode("mac_roman", "ignore") for code in range(256)}
        by_code = {code: maps[1, 0].get(byte[0]) for code, byte in roman.items() if byte}
    else:
        raise _UnusualFontError
    del advances[program.getGlyphName(0)]
    return lambda code: advances.get(by_code.get(code) or "")


def _sfnt(file: Any) -> Any:
    return TTFont(io.BytesIO(file.get_data()))


def _advances(program: Any) -> dict[str, float]:
    scale = 1000 / program["head"].unitsPerEm
    return {name: scale * program["hmtx"][name][0] for name in program.getGlyphOrder()}


def _cff(descriptor: Any) -> tuple[dict[str, float], list[str]]:
    """The widths by glyph name, and the font's own encoding."""
    if "/FontFile3" not in descriptor:
        raise _UnusualFontError
    file = descriptor["/FontFile3"]
    if file["/Subtype"] == "/OpenType":
        fonts = _sfnt(file)["CFF "].cff
    else:
        fonts = CFFFontSet()
        fonts.decompile(io.BytesIO(file.get_data()), None)
    top = fonts[0]
    glyphs = {name: top.CharStrings[name] for name in top.charset}
    encoding = getattr(top, "Encoding", "")
    own = encoding if isinstance(encoding, list) else StandardEncoding
    return _drawn_widths(glyphs, top.FontMatrix[0]), own


def _type_1(descriptor: Any) -> tuple[dict[str, float], list[str]]:
    # PDF leaves out the closing zeros, which tell the parser where the encrypted part ends.
    data = descriptor["/FontFile"].get_data()
    closing = b"" if b"cleartomark" in data[-600:] else b"\n" + b"0" * 512 + b"\ncleartomark\n"
    font = psLib.suckfont(data + closing, "latin-1")
    private, subroutines = font["Private"], list[Any]()

    def decoded(code: bytes) -> Any:
        plain = decrypt(code, _CHARSTRING_KEY)[0][private.get("lenIV", 4) :]
        return T1CharString(plain, subrs=subroutines)

    subroutines += (decoded(code or b"") for code in private.get("Subrs", ()))
    glyphs = {name: decoded(code) for name, code in font["CharStrings"].items()}
    return _drawn_widths(glyphs, font["FontMatrix"][0]), font["Encoding"]


def _drawn_widths(glyphs: dict[str, Any], unit: float) -> dict[str, float]:
    for glyph in glyphs.values():  # fontTools learns a glyph's width only by drawing it.
        glyph.draw(NullPen())
    return {name: 1000 * unit * glyph.width for name, glyph in glyphs.items()}
