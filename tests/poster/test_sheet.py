"""One diagram on one page."""

import io

import numpy as np
import pytest
from books import MANIFEST, plate, svg, write
from PIL import Image
from pybtex.database import parse_string
from reading import Pdf
from sheets import CREDIT, FLOWCHART, MM, box, pdf_page


def png(size):
    output = io.BytesIO()
    Image.linear_gradient("L").resize(size).save(output, "PNG")
    return output.getvalue()


@pytest.mark.parametrize(
    ("paper", "size"),
    [
        ("A0", (1189 * MM, 841 * MM)),
        ("a3", (420 * MM, 297 * MM)),
        ("36x48in", (48 * 72, 36 * 72)),
        ("70x50cm", (700 * MM, 500 * MM)),
    ],
)
def test_one_page_of_exactly_the_paper(poster, paper, size):
    pdf = poster("wide.svg", svg(), "--paper", paper, *CREDIT)
    assert len(pdf.pages) == 1
    for name in ("/MediaBox", "/TrimBox", "/BleedBox"):
        assert box(pdf, name) == pytest.approx([0, 0, *size], abs=0.01)


def test_a_tall_diagram_stands_upright_and_fills_the_sheet(poster):
    pdf = poster("tall.svg", svg(width=140, height=200).replace("<rect", '<rect rx="30"'))
    assert pdf.size(0) == (2384, 3370)
    rows, columns = np.nonzero(pdf.pixels(0, 0.1).min(axis=2) < 250)
    assert np.ptp(columns) > 0.9 * 238 and np.ptp(rows) > 0.9 * 337
    assert pdf.text == "Label"


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("loop.mmd", FLOWCHART, "Reward"),
        ("loop.dot", "digraph { Agent -> World }", "World"),
        ("notes.md", f"# Notes\n\n```mermaid\n{FLOWCHART}```\n", "Notes Agent"),
        ("page.pdf", pdf_page(b"1 0 0 rg 20 20 100 50 re f"), ""),
        ("scan.png", png((1200, 800)), ""),
    ],
    ids=["mermaid", "graphviz", "markdown", "pdf", "raster"],
)
def test_every_kind_of_source(poster, name, content, words):
    pdf = poster(name, content, "--paper", "A3")
    assert len(pdf.pages) == 1 and words in pdf.text
    assert (pdf.pixels(0, 0.25).min(axis=2) < 250).mean() > 0.02


@pytest.mark.parametrize("paper", ["A0", "A4"])
@pytest.mark.parametrize("title", ["The Loop", "Agents & worlds, " * 7 + "end", "智能体与环境"])
def test_the_bibtex_parses_when_copied_out(poster, paper, title):
    pdf = poster("loop.svg", svg(), "--paper", paper, *CREDIT, "--title", title)
    assert "How to cite Ada Example." in pdf.text
    copied = pdf.raw_pages[0][pdf.raw_pages[0].index("@misc") :]
    entry = parse_string(copied, "bibtex").entries["loop"]
    assert entry.fields["title"] == "{" + title.replace("&", r"\&") + "}"
    assert entry.fields["version"] == "2.1"


def test_without_an_author_the_summary_says_how_to_get_a_citation(cli, tmp_path):
    write(tmp_path, {"loop.svg": svg()})
    assert "--author" in cli("poster", "loop.svg").out
    assert "@misc" not in Pdf(tmp_path / "loop.pdf").text


def test_small_text_is_a_warning_with_its_size_and_the_cure(cli, tmp_path):
    fine = '<text x="20" y="20" font-size="4">fine print</text></svg>'
    drawing = svg("A long and large label", 1000, 500, 40).replace("</svg>", fine)
    write(tmp_path, {"dense.svg": drawing})
    ran = cli("poster", "dense.svg", "--paper", "A3")
    assert ran.status == 0
    assert "dense.svg:1: warning: on A3 the smallest text is 4.5 pt" in ran.err
    assert "use A1" in ran.err
    assert cli("poster", "dense.svg", "--paper", "A1").err == ""


def test_a_subscript_is_not_small_text(poster):
    label = 'x<tspan font-size="4" baseline-shift="sub">t+1</tspan> = y'
    assert "t+1" in poster("math.svg", svg(label, 1000, 500, 12), "--paper", "A3").text


def test_a_large_picture_keeps_its_pixels_and_a_small_one_is_a_warning(poster, cli, tmp_path):
    (image,) = poster("large.png", png((4000, 300))).reader.pages[0].images
    assert image.image.width == 4000
    write(tmp_path, {"small.png": png((300, 200))})
    assert "pixels an inch" in cli("poster", "small.png").err


def test_what_cannot_fit_is_an_error_and_the_last_poster_stays(poster, cli, tmp_path):
    before = poster("loop.svg", svg()).path.read_bytes()
    ran = cli("poster", "src/loop.svg", "-o", "out.pdf", "--paper", "A5", "--title", "word " * 300)
    assert ran.status == 1 and "no room for the figure on A5" in ran.err
    assert (tmp_path / "out.pdf").read_bytes() == before


BOOK = {
    "book.toml": MANIFEST + 'name = "small"\nlanguages = ["en", "zh"]\nposter = "wall.mmd"\n',
    "wall.mmd": FLOWCHART,
    **plate("01-part/first", "First plate"),
    **plate("01-part/first", "第一图", lang="zh"),
    "01-part/code/en.md": "---\nalt: Code.\n---\n# Code\n",
    "01-part/code/zh.md": "---\nalt: 代码。\n---\n# 代码\n",
    "01-part/code/figure.py": "raise SystemExit",
}


def test_a_book_names_its_poster_and_its_code_does_not_run(cli, tmp_path):
    write(tmp_path / "book", BOOK)
    for flags in ((), ("--profile", "print"), ("--tile", "A3", "--lang", "zh")):
        ran = cli("poster", "book", "--out", "made", "--paper", "A2", *flags)
        assert (ran.status, ran.err) == (0, "")
    assert sorted(path.stem for path in (tmp_path / "made").iterdir()) == [
        *("wall-en-a2", "wall-en-a2-print", "wall-zh-a2", "wall-zh-a2-print", "wall-zh-a2-tiled-a3")
    ]
    assert "Small Book Agent" in Pdf(tmp_path / "made/wall-en-a2.pdf").text
    assert "如何引用" in Pdf(tmp_path / "made/wall-zh-a2.pdf").text


def test_only_makes_a_plate_the_poster(cli, tmp_path):
    write(tmp_path / "book", BOOK)
    assert cli("poster", "book", "--only", "first").err == ""
    assert Pdf(tmp_path / "first.pdf").text.startswith(
        "First plate Small Book Ada Example A lede. Label"
    )


@pytest.mark.parametrize(
    ("style", "message"),
    [
        (".citation { margin-top: 900pt }", "does not fit on A0"),
        (".diagram { margin-left: -900pt }", "does not fit on A0"),
        ("@page { size: A4 !important }", "change its size"),
    ],
)
def test_styles_cannot_push_anything_off_the_page(cli, tmp_path, style, message):
    write(tmp_path / "book", BOOK | {"styles/custom.css": style})
    ran = cli("poster", "book")
    assert ran.status == 1 and message in ran.err


def test_a_folder_of_diagrams_is_not_one_poster(cli, tmp_path):
    write(tmp_path / "all", {"a.svg": svg(), "b.svg": svg()})
    ran = cli("poster", "all")
    assert ran.status == 1 and "this is 2 files with 2 diagrams" in ran.err


def test_a_pdf_source_is_never_overwritten(cli, tmp_path):
    page = pdf_page(b"20 20 100 50 re f")
    write(tmp_path, {"page.pdf": page})
    assert cli("poster", "page.pdf").status == 2
    assert (tmp_path / "page.pdf").read_bytes() == page
