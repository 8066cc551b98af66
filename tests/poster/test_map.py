"""The atlas's own map, read back from its PDFs. Each edition is built once."""

import re
import shutil
import tomllib
from ctypes import byref, c_uint
from dataclasses import dataclass
from functools import cache as memoized
from itertools import combinations, pairwise, product
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pypdfium2 as pdfium
import pytest
from reading import Pdf, squeezed
from sheets import MM, box

import platebook
from platebook._base.files import Files
from platebook._base.world import World
from platebook._citations import read_bibliography
from platebook._document.figure import Figure
from platebook._poster import map as maps
from platebook._poster.map.drawing import Graphic, MapTrack
from platebook._poster.map.geometry import cross
from platebook._poster.measure import smallest_text

ATLAS = Path(__file__).parents[2] / "diagrams"
DATA = tomllib.loads((ATLAS / "rl-map.toml").read_text("utf-8"))
INVENTED = """
[[methods]]
id = "invented-{n}"
name = {{ en = "Invented method {n}", zh = "虚构方法 {n}" }}
family = "{family}"
year = 2026
idea.en = "Something that nobody has tried, told at the usual length"
idea.zh = "一种还没有人试过的做法，说明的长度与别处相当"
parents = ["{parent}", "ppo"]
changed = {{ en = "one more trick", zh = "再加一个技巧" }}
marks = ["on-policy", "critic"]
reference = "{reference}"
"""
HINT = "\u200b"
UNLINKED = {"policy-iteration"}
"""Its source is a book of 1960 with no DOI, and no page at its publisher that we know."""
LINKED = [method for method in DATA["methods"] if method["id"] not in UNLINKED]

pytestmark = pytest.mark.parametrize("lang", ["en", "zh"])


def editions(source, out, cache):
    @memoized
    def edition(lang):
        options = platebook.Options(lang=lang, cache_dir=cache.folder, strict=True)
        platebook.poster(source, out / f"{lang}.pdf", options=options)
        return Pdf(out / f"{lang}.pdf")

    return edition


@pytest.fixture(scope="module")
def atlas(tmp_path_factory, cache):
    return editions(ATLAS, tmp_path_factory.mktemp("map"), cache)


@pytest.fixture(scope="module")
def grown(tmp_path_factory, cache):
    """The atlas with one more method in each family."""
    folder = shutil.copytree(ATLAS, tmp_path_factory.mktemp("grown") / "atlas")
    last = {method["family"]: method for method in DATA["methods"]}
    records = (
        INVENTED.format(n=n, family=family, parent=method["id"], reference=method["reference"])
        for n, (family, method) in enumerate(last.items())
    )
    with (folder / "rl-map.toml").open("a", encoding="utf-8") as file:
        file.writelines(records)
    return editions(folder, folder.parent, cache)


@pytest.fixture(scope="module")
def drawing(tmp_path_factory, cache):
    """What the atlas's map is painted from."""

    @memoized
    def laid_out(lang):
        with patch.object(maps, "paint", wraps=maps.paint) as paint:
            editions(ATLAS, tmp_path_factory.mktemp("drawing"), cache)(lang)
        return paint.call_args.args[0]

    return laid_out


def written(text, lang):
    return text if isinstance(text, str) else text[lang]


def said(text, lang):
    return squeezed(written(text, lang).replace(HINT, ""))


@dataclass(frozen=True)
class Letter:
    text: str
    size: float
    is_dark: bool
    box: tuple[float, float, float, float]


@memoized
def letters(pdf):
    page, found = pdf.document[0].get_textpage(), []
    matrix, color = pdfium.raw.FS_MATRIX(), [c_uint() for _ in "rgba"]
    for index in range(page.count_chars()):
        if (text := chr(pdfium.raw.FPDFText_GetUnicode(page, index))).strip():
            pdfium.raw.FPDFText_GetMatrix(page, index, byref(matrix))
            pdfium.raw.FPDFText_GetFillColor(page, index, *map(byref, color))
            size = abs(pdfium.raw.FPDFText_GetFontSize(page, index) * matrix.d)
            # A formula is drawn as outlines, under letters that only a search sees.
            drawn = pdfium.raw.FPDFText_GetTextObject(page, index)
            mode = pdfium.raw.FPDFTextObj_GetTextRenderMode(drawn)
            is_painted = mode != pdfium.raw.FPDF_TEXTRENDERMODE_INVISIBLE
            is_dark = is_painted and min(channel.value for channel in color[:3]) < 160
            found.append(Letter(text, size, is_dark, page.get_charbox(index)))
    return found


def text_from(pdf, size):
    return "".join(letter.text for letter in letters(pdf) if letter.size >= size)


def cards(pdf):
    """The rectangle and address of each link that is taller than a line of references."""
    links = (annotation.get_object() for annotation in pdf.reader.pages[0]["/Annots"])
    found = ((np.array(link["/Rect"], float).reshape(2, 2), link["/A"]["/URI"]) for link in links)
    return [(np.sort(rect, axis=0), uri) for rect, uri in found if np.ptp(rect[:, 1]) > 45]


def card_of(pdf, method, lang):
    start = said(method["name"], lang) + str(method["year"])
    for ((left, bottom), (right, top)), uri in cards(pdf):
        inside = (c for c in letters(pdf) if left < c.box[2] and c.box[0] < right)
        text = "".join(c.text for c in inside if bottom < c.box[3] and c.box[1] < top)
        if text.startswith(start):
            return text, uri
    raise AssertionError(f"{method['id']} has no linked card")


def struck_letters(pdf):
    """Dark letters with something dark under them, once the page is drawn without its text."""
    with pdfium.PdfDocument(pdf.path) as document:
        page = document[0]
        for text in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_TEXT]):
            pdfium.raw.FPDFTextObj_SetTextRenderMode(text, pdfium.raw.FPDF_TEXTRENDERMODE_INVISIBLE)
        is_dark = np.asarray(page.render().to_pil().convert("L"))[::-1] < 150

    def is_struck(letter):
        left, bottom, right, top = map(round, letter.box)
        return is_dark[bottom + 1 : top, left + 1 : right - 1].any()

    return [letter for letter in letters(pdf) if letter.is_dark and is_struck(letter)]


def assert_clear(pdf):
    assert struck_letters(pdf) == []
    for (a, _), (b, _) in combinations(cards(pdf), 2):
        assert not ((a[0] < b[1]).all() and (b[0] < a[1]).all())


def test_one_page_of_a0(atlas, lang):
    assert len(atlas(lang).pages) == 1
    for name in ("/MediaBox", "/TrimBox", "/BleedBox"):
        assert box(atlas(lang), name) == pytest.approx([0, 0, 841 * MM, 1189 * MM], abs=0.01)


def test_title_families_and_names_are_large_enough(atlas, lang):
    assert text_from(atlas(lang), 78) == said(DATA["title"], lang)
    for size, records in ((36, DATA["families"]), (22, DATA["methods"])):
        text = text_from(atlas(lang), size)
        assert [r["id"] for r in records if said(r["name"], lang) not in text] == []


def test_nothing_is_under_12_pt(atlas, lang):
    assert 12 <= smallest_text(Figure(atlas(lang).path.read_bytes(), 1, 1)) < 14


def test_each_card_links_to_its_paper(atlas, lang, cache):
    works = read_bibliography([ATLAS / "references.bib"], World(Files(ATLAS), cache))
    for method in LINKED:
        assert card_of(atlas(lang), method, lang)[1] == works[method["reference"]].url


def test_each_card_names_its_plate_once_that_is_written(atlas, lang):
    parts = tomllib.loads((ATLAS / "book.toml").read_text("utf-8"))["parts"]
    numbers = {
        id: f"{part_number}.{number}"
        for part_number, part in enumerate(parts, 1)
        for number, id in enumerate(part["plates"], 1)
        if (ATLAS / part["folder"] / id).is_dir()
    }
    word = {"en": "Pl.", "zh": "图版"}[lang]
    for method in LINKED:
        text, _ = card_of(atlas(lang), method, lang)
        number = numbers.get(method.get("plate"))
        assert word + number in text if number else word not in text


def test_nothing_overlaps(atlas, lang):
    assert_clear(atlas(lang))


def test_no_tracks_cross(drawing, lang):
    def runs(track):
        return pairwise(track.points)

    pairs = ((a, b) for a, b in combinations(drawing(lang).tracks, 2) if a.net != b.net)
    crossed = [
        (a.ends, b.ends)
        for a, b in pairs
        if any(cross(*first, *second) for first, second in product(runs(a), runs(b)))
    ]
    assert crossed == []


def test_no_idea_breaks_inside_a_word(drawing, lang):
    """If one does in Chinese, its record needs a zero-width space."""
    word_end = {"en": " ", "zh": f"[，、；：{HINT}]"}[lang]
    ideas = {card.id: card.texts[1].lines for card in drawing(lang).cards if card.id}
    for method in DATA["methods"]:
        idea = written(method["idea"], lang).replace("$", "")
        allowed = {said(idea[: found.end()], lang) for found in re.finditer(word_end, idea)}
        lines = [squeezed("".join(span.text for span in line)) for line in ideas[method["id"]]]
        assert "".join(lines) == said(idea, lang)
        assert {"".join(lines[:count]) for count in range(1, len(lines))} <= allowed


def test_nothing_overlaps_after_ten_more_methods(grown, lang):
    pdf = grown(lang)
    assert len(pdf.pages) == 1 and len(cards(pdf)) == len(LINKED) + 10
    assert_clear(pdf)


def test_a_line_through_the_cards_would_be_seen(lang, tmp_path, cache, monkeypatch):
    paint, stray = maps.paint, Graphic(tracks=(MapTrack(((99, 400), (2200, 2700)), "#0B63B6", 5),))
    monkeypatch.setattr(maps, "paint", lambda drawing, *size: paint(drawing + stray, *size))
    assert struck_letters(editions(ATLAS, tmp_path, cache)(lang))
