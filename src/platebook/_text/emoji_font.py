"""Two repairs to the emoji font, made as it is copied into the cache."""

from copy import deepcopy
from typing import Any

_LETTER_A = 0x1F1E6
_WRONG_FLAGS = ("NO", "SJ", "HM", "IO")
_INVISIBLE = (0x200D, 0xFE0F, *range(0xE0020, 0xE0080))


def repair_emoji_font(font: Any) -> None:
    """`font` is a fontTools font."""
    _correct_flags(font)
    _drop_invisible_glyphs(font)


def _drop_invisible_glyphs(font: Any) -> None:
    """Adds a rule that deletes leftover joiners and selectors. Typst would otherwise attach the
    text of an emoji sequence to such a glyph, and none to the emoji itself.
    """
    from fontTools.otlLib.builder import buildLookup, buildMultipleSubstSubtable

    characters, table = font.getBestCmap(), font["GSUB"].table
    deleted: dict[str, list[str]] = {characters[c]: [] for c in _INVISIBLE if c in characters}
    for record in table.FeatureList.FeatureRecord:
        record.Feature.LookupListIndex.append(len(table.LookupList.Lookup))
    table.LookupList.Lookup.append(buildLookup([buildMultipleSubstSubtable(deleted)]))


def _correct_flags(font: Any) -> None:
    """The font draws a flag as its region's two letters, but regions with the same flag share a
    glyph, so that Norway's reads BV. This gives those regions their own.
    """
    outlines, flags = font["glyf"], _flags(font)
    # Each letter, as it is placed first or second on some flag that is right.
    letters = {
        part.glyphName: part
        for ligature in flags.values()
        for part in getattr(outlines[ligature.LigGlyph], "components", ())
    }
    model = flags["US"].LigGlyph
    for code in _WRONG_FLAGS:
        glyph = deepcopy(outlines[model])
        glyph.components[1:] = letters[f"{code[0]}.up"], letters[f"{code[1]}.down"]
        flags[code].LigGlyph = name = f"flag{code}"
        font["hmtx"][name] = font["hmtx"][model]
        outlines[name] = glyph
    font.setGlyphOrder(outlines.glyphOrder)


def _flags(font: Any) -> dict[str, Any]:
    """The ligature that makes each flag, by its region's code."""
    characters = font.getBestCmap()
    letters = {characters[_LETTER_A + index]: chr(ord("A") + index) for index in range(26)}
    return {
        letters[first] + letters[ligature.Component[0]]: ligature
        for lookup in font["GSUB"].table.LookupList.Lookup
        for table in lookup.SubTable
        for first, ligatures in getattr(table, "ligatures", {}).items()
        for ligature in ligatures
        if first in letters and ligature.Component[0] in letters
    }
