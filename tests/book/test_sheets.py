"""Tables from CSV files."""

import pytest
from books import MANIFEST, write

TEXT = "# Models\n\n![Open models](models.csv)\n"
CLEAN = 'Name,Size,Note\nCafé,7,"small, fast"\nBeta,70,\n'


def test_a_long_table_repeats_its_head_on_every_page(built):
    rows = "".join(f"model-{n},{n}\n" for n in range(90))
    pdf = built({"a.md": TEXT, "models.csv": f"Name,Layers\n{rows}"}, source="a.md")
    pages = [page for page in pdf.pages if "model-" in page]
    assert len(pages) > 1
    assert all("Name Layers model-" in page for page in pages)
    assert all(f"model-{n} {n}" in pdf.text for n in range(90))
    assert {"/Table", "/TH", "/Caption"} <= {tag["/S"] for tag in pdf.tags()}


def test_cells_are_markdown_but_never_blocks(built):
    sheet = "A,B\n1. first,[site](https://example.org/a)\n# 2 *x*,> 5 $y$\n"
    pdf = built({"a.md": TEXT, "models.csv": sheet}, source="a.md")
    assert "1. first site # 2 x > 5" in pdf.pages[-1]
    assert "https://example.org/a" in [link.uri for link in pdf.links(len(pdf.pages) - 1)]


def test_a_cell_may_hold_a_text_for_each_language(built):
    files = {
        "book.toml": f'{MANIFEST}languages = ["en", "zh"]',
        "a.md": TEXT,
        "a.zh.md": TEXT,
        "models.csv": "Name || 名称,Kind || 类型\nAlpha,dense || 稠密\n",
    }
    assert "名称 类型 Alpha 稠密" in built(files, "--lang", "zh").page_of("a")


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        "Name\tSize\tNote\nCafé\t7\tsmall, fast\nBeta\t70\n".encode("utf-16"),
        "Name;Size;Note\nCafé;7;small, fast\n;;\n\nBeta;70;\n".encode(),
        "sep=;\nName;Size;Note\nCafé;7;small, fast\nBeta;70;\n".encode(),
        'My title,,\n\nName, Size, Note,\nCafé, 7, "small, fast",\nBeta, 70,,\n'.encode(),
    ],
    ids=["bom", "windows", "tabs", "semicolons", "declared", "title"],
)
def test_a_sheet_reads_the_same_however_it_was_saved(built, saved):
    pdf = built({"a.md": TEXT, "models.csv": saved}, source="a.md")
    title = "My title " * saved.startswith(b"My title")
    assert f"Open models {title}Name Size Note Café 7 small, fast Beta 70" in pdf.pages[-1]


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("A,B\n1,2\n1,2,3\n", "models.csv:3: error: this row has 3 cells, and the head has 2"),
        ('A,B\n1,2\n"open,2\n3,4\n', "models.csv:3: error: bad CSV"),
        ("\n", "models.csv:1: error: this table is empty"),
        ("A,B\n1,![](models.csv)\n", "models.csv:2: error: a table cannot hold another"),
    ],
)
def test_a_bad_sheet_is_an_error_at_its_line(cli, tmp_path, sheet, expected):
    write(tmp_path, {"a.md": TEXT, "models.csv": sheet})
    ran = cli("build", "a.md")
    assert ran.status == 1
    assert expected in ran.err


def test_data_prints_as_typed(built):
    cells = ["2*3*4", "__init__", "<s>", "<b>x</b>", "a**2+b**2", "*.py or *.md", "&amp;", "~~x~~"]
    cells += [r"C:\*\_a", "$HOME/$USER", "$5-$10", "%% x %%", "<!-- x -->", "x[1](2)", ":smile:"]
    rows = "".join(f"{cell},1\n" for cell in cells)
    pdf = built({"a.md": TEXT, "models.csv": f"A,B\n{rows}**$x_1$ a_b**,`c`"}, source="a.md")
    assert " 1 ".join(cells) in pdf.pages[-1]
    assert "a_b c" in pdf.pages[-1]
    assert [tag["/Alt"] for tag in pdf.tags() if tag["/S"] == "/Formula"] == ["x_1"]


@pytest.mark.parametrize(
    ("sheet", "heads", "text"),
    [
        ("Pump,,\nnorth,2*3,x\nsouth,5,7\n", 3, "Pump north 2*3 x"),
        ("Name\nSmith, John\nDoe, Jane\n", 1, "Name Smith, John Doe, Jane"),
        ("Price\n1,5\n2,25\n", 1, "Price 1,5 2,25"),
        ("Note\ndry; warm\nwet\n", 1, "Note dry; warm wet"),
        ("Runs of May\nPump,2025\nnorth,5\n", 2, "Runs of May Pump 2025 north 5"),
    ],
)
def test_a_head_is_told_from_a_title(built, sheet, heads, text):
    pdf = built({"a.md": TEXT, "models.csv": sheet}, source="a.md")
    assert f"Open models {text}" in pdf.pages[-1]
    assert sum(tag["/S"] == "/TH" for tag in pdf.tags()) == heads
