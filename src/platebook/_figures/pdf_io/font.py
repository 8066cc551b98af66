"""A TrueType font as PDF objects, with two-byte codes. Figures and books both embed fonts so."""

from collections.abc import Mapping
from dataclasses import dataclass

from platebook._patches.raw_pdf import RawObject, compressed_stream
from platebook._text import glyphless


@dataclass(frozen=True)
class PdfFont:
    name: str
    program: bytes
    metrics: str
    """Entries for the font descriptor, in PDF's syntax."""
    widths: str
    """The /W or /DW entry, in PDF's syntax."""
    glyph_ids: bytes
    """Two bytes for each code. Empty if each code is its glyph's id."""

    def objects(self, texts: Mapping[int, str], first: int) -> dict[int, RawObject]:
        """Numbered from `first`, which is the font itself. `texts` says what each code means."""
        unicode, descendant, ids, descriptor, file = range(first + 1, first + 6)
        id_map = f" {ids} 0 R" if self.glyph_ids else "/Identity"
        dictionaries = {
            first: f"/Type/Font/Subtype/Type0/BaseFont/{self.name}/Encoding/Identity-H"
            f"/DescendantFonts[{descendant} 0 R]/ToUnicode {unicode} 0 R",
            descendant: f"/Type/Font/Subtype/CIDFontType2/BaseFont/{self.name}{self.widths}"
            "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
            f"/CIDToGIDMap{id_map}/FontDescriptor {descriptor} 0 R",
            descriptor: f"/Type/FontDescriptor/FontName/{self.name}{self.metrics}"
            f"/CapHeight 680/FontFile2 {file} 0 R",
        }
        return {n: RawObject(f"<<{entries}>>".encode()) for n, entries in dictionaries.items()} | {
            unicode: compressed_stream(glyphless.to_unicode(dict(sorted(texts.items())))),
            ids: compressed_stream(self.glyph_ids),
            file: compressed_stream(self.program, b"/Length1 %d" % len(self.program)),
        }


def glyphless_font() -> PdfFont:
    """The font of formulas' invisible text."""
    width, up, down = glyphless.ADVANCE, glyphless.ASCENT, glyphless.DESCENT
    box = f"/FontBBox[0 {down} {width} {up}]"
    metrics = f"/Flags 4/ItalicAngle 0/StemV 80{box}/Descent {down}/Ascent {up}"
    ids = glyphless.GLYPH_OF_EACH_CODE
    return PdfFont(glyphless.NAME, glyphless.program(), metrics, f"/DW {width}", ids)
