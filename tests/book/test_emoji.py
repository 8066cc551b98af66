"""Emoji are single pictures, and whatever shares a glyph still copies as it was typed."""

import re

import emoji
import uharfbuzz as hb
from books import svg
from fontTools.ttLib import TTFont
from reading import run_tool, squeezed

from platebook._text.faces import nearest_face
from platebook._text.static_fonts import font_file

SEQUENCES = ("1️⃣", "#️⃣", "🇳🇴", "🇧🇻", "👍", "👍🏽", "☝🏽", "❤️‍🔥", "🏃‍♀️", "👩🏽‍⚕️", "🧑‍💻", "👩‍💻")
TWINS = "\u00b5 \u03bc \u2206 \u0394 a\u2010b a-b \u2f00 \u4e00"


def test_every_flag_bears_its_own_letters(fonts):
    file = font_file(fonts, nearest_face("Noto Emoji"))
    tables, shaper = TTFont(file), hb.Font(hb.Face(file.read_bytes()))
    flags = [flag for flag in emoji.EMOJI_DATA if re.fullmatch("[🇦-🇿]{2}", flag)]
    assert len(flags) > 250
    for flag in flags:
        buffer = hb.Buffer()
        buffer.add_str(flag)
        buffer.guess_segment_properties()
        hb.shape(shaper, buffer)
        (name,) = (tables.getGlyphName(glyph.codepoint) for glyph in buffer.glyph_infos)
        if name != "unknownFlag":  # A flag newer than the font has a question mark.
            parts = tables["glyf"][name].getComponentNames(tables["glyf"])
            letters = [part[0] for side in (".up", ".down") for part in parts if side in part]
            assert letters == [chr(ord(letter) - ord("🇦") + ord("A")) for letter in flag]


def test_text_headings_and_figures_copy_as_typed(built):
    forward, backward = " ".join(SEQUENCES), " ".join(reversed(SEQUENCES))
    book = built(
        {
            "a.md": f"# One {forward}\n\nFirst {forward} {TWINS}\n\n![Row](row.svg)",
            "b.md": f"# Two\n\nSecond {backward} {TWINS[::-1]}",
            "row.svg": svg(f"Drawn {forward}", width=500),
        }
    )
    copied = squeezed(run_tool("pdftotext", "-raw", book.path, "-").stdout)
    for typed in (
        *(f"One {forward}", f"First {forward} {TWINS}", f"Drawn {forward}"),
        f"Second {backward} {TWINS[::-1]}",
    ):
        assert squeezed(typed) in copied
    assert not re.search("[\0-\x08]", book.text)  # PDFium's mark of a glyph that has no text.


def test_each_sequence_takes_the_room_of_one_picture(built):
    rows = [f"A{sequence}Z" for sequence in SEQUENCES]
    drawn = "".join(f'<tspan x="20" dy="20">{row}</tspan>' for row in rows)
    files = {
        "a.md": "# a\n\n" + "\n\n".join(rows) + "\n\n![r](r.svg)",
        "r.svg": svg(drawn, 99, 520),
    }
    *_, page = built(files, source="a.md").document
    text = page.get_textpage()
    search, edges = text.search("Z", match_case=True), []
    while found := search.get_next():
        edges.append(round(text.get_charbox(found[0])[0]))
    count = len(SEQUENCES)
    assert edges == [edges[0]] * count + [edges[-1]] * count
