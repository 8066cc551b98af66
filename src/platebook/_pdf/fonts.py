"""One subset of each face for the whole book, however many sections used it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import uharfbuzz as hb
from pypdf import PdfWriter
from pypdf.generic import IndirectObject

from platebook._base.cache import digest
from platebook._figures.pdf_objects import add, stream
from platebook._figures.text_layer import font_objects
from platebook._patches.pypdf_copier import Copier, SourcePdf
from platebook._patches.raw_pdf import one_page
from platebook._pdf.pages import FontUse
from platebook._text import glyphless
from platebook._text.faces import Face
from platebook._text.instances import font_file

Glyphs = dict[int, tuple[int, str]]
_UNUSED_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"vhea", b"vmtx", b"STAT")
_SYMBOLIC, _ITALIC = 4, 64


class Fonts:
    """Glyphs keep the codes of `_patches.weasyprint.glyph_codes`, so no page has to change."""

    def __init__(self, writer: PdfWriter, uses: Iterable[FontUse], fonts: Path) -> None:
        self._writer = writer
        self._glyphs: dict[Face, Glyphs] = {}
        for use in uses:
            self._glyphs[use.face] = use.glyphs | self._glyphs.get(use.face, {})
        self._embedded = {f: _embed(writer, f, used, fonts) for f, used in self._glyphs.items()}
        self._fonts: dict[object, IndirectObject] = {}

    def font(self, use: FontUse) -> IndirectObject:
        """A section in which a code means another text gets the same subset with its own map."""
        usual = self._glyphs[use.face]
        own = {code: glyph for code, glyph in use.glyphs.items() if glyph[1] != usual[code][1]}
        if (key := (use.face, *sorted(own.items()))) not in self._fonts:
            meanings = {code: text for code, (_, text) in sorted((usual | own).items())}
            texts = add(self._writer, stream(glyphless.to_unicode(meanings)))
            self._fonts[key] = add(self._writer, self._embedded[use.face] | {"ToUnicode": texts})
        return self._fonts[key]


def _embed(writer: PdfWriter, face: Face, glyphs: Glyphs, fonts: Path) -> dict[str, object]:
    """The entries of a font, apart from its map to Unicode."""
    if face == glyphless.FACE:  # Figures embed the same font, so it is copied from their writer.
        holder: Any = SourcePdf(one_page(font_objects({}, 1), 1, (1, 0, 0, 1, 0, 0), (1, 1)))
        font = holder.page["/Resources"]["/XObject"]["/Figure"]
        copier = Copier(writer)
        return {k[1:]: copier.copy(v, holder) for k, v in font.items() if k != "/ToUnicode"}
    glyphs = dict(sorted(glyphs.items()))
    source = hb.Face(hb.Blob.from_file_path(str(font_file(fonts, face))))
    ids = {code: code % source.glyph_count for code in glyphs}
    program = _subset(source, ids.values())
    id_map: object = "Identity"
    if any(code != glyph for code, glyph in ids.items()):
        pairs = (ids.get(code, 0).to_bytes(2) for code in range(max(ids) + 1))
        id_map = add(writer, stream(b"".join(pairs)))
    # The name of a subset starts with six capitals that tell it from others.
    tag = "".join(chr(65 + byte % 26) for byte in bytes.fromhex(digest(program))[:6])
    name = f"{tag}+{face.postscript_name}"
    extents = hb.Font(source).get_font_extents("ltr")
    ascent, descent = (1000 * side // source.upem for side in (extents.ascender, extents.descender))
    descriptor = {
        "Type": "FontDescriptor",
        "FontName": name,
        "Flags": _SYMBOLIC | _ITALIC * face.italic,
        "FontBBox": [0, descent, 1000, ascent],
        "ItalicAngle": -11 * face.italic,
        # Viewers make selections this tall; the fonts' own extents would overlap the next line.
        "Ascent": 850,
        "Descent": -250,
        "CapHeight": 680,
        "StemV": face.weight // 5,
        "FontFile2": add(writer, stream(program, Length1=len(program))),
    }
    descendant = {
        "Type": "Font",
        "Subtype": "CIDFontType2",
        "BaseFont": name,
        "CIDSystemInfo": {"Registry": b"Adobe", "Ordering": b"Identity", "Supplement": 0},
        "CIDToGIDMap": id_map,
        "FontDescriptor": add(writer, descriptor),
        "W": [item for glyph, (width, _) in glyphs.items() for item in (glyph, [width])],
    }
    return {
        "Type": "Font",
        "Subtype": "Type0",
        "BaseFont": name,
        "Encoding": "Identity-H",
        "DescendantFonts": [add(writer, descendant)],
    }


def _subset(source: Any, glyphs: Iterable[int]) -> bytes:
    request = hb.SubsetInput()
    request.glyph_set.update(glyphs)
    request.flags = hb.SubsetFlags.RETAIN_GIDS | hb.SubsetFlags.NO_HINTING
    request.sets(hb.SubsetInputSets.DROP_TABLE_TAG).update(map(int.from_bytes, _UNUSED_TABLES))
    return bytes(hb.subset(source, request).blob.data)
