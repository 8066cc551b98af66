"""What a user types prints as typed, and nothing in the PDF can act."""

import json
import re
from html import escape

import pytest
from books import MANIFEST, plate, svg, write
from lxml import etree
from reading import Pdf
from safety.outputs import commands, objects

from platebook._citations import imprint_from_bibtex

TYPED = """<b> & "q" 'r' {{ 7*7 }} {% x %} 5% {a} &lt; (\\)"""
IN_MARKDOWN = re.sub(r"([^\w ])", r"\\\1", TYPED)
ACTIVE = {"/JS", "/JavaScript", "/Launch", "/OpenAction", "/AA", "/EmbeddedFile", "/FileAttachment"}


def in_yaml(text):
    return "'" + text.replace("'", "''") + "'"


def flat(outline):
    return [t for item in outline for t in (flat(item) if isinstance(item, list) else [item])]


def test_a_title_prints_as_typed_everywhere(built, tmp_path):
    title, author = f"Book {TYPED}", f"Team {TYPED}"
    manifest = f"format = 1\ntitle = {json.dumps(title)}\nauthors = [{json.dumps(author)}]\n"
    manifest += f'[[parts]]\nfolder = "p"\ntitle = {json.dumps(f"Part {TYPED}")}'
    front = f"caption: {in_yaml(f'Caption {IN_MARKDOWN}')}\nlabels:\n  key: {in_yaml(TYPED)}"
    files = plate("p/a", f"Plate {IN_MARKDOWN}", front=front, figure=svg("In {{key}}", 420))
    book = built({"book.toml": manifest, **files})

    assert title in book.pages[0] and author in book.pages[0]
    assert f"Plate {TYPED}" in book.page_of("book:contents")
    for where in ("Plate", "Caption", "In", "Part"):  # The last is the running head.
        assert f"{where} {TYPED}".lower() in book.page_of("a").lower()
    for where in ("Plate", "Part"):
        assert any(item.endswith(f"{where} {TYPED}") for item in flat(book.outline()))
    assert (book.reader.metadata.title, book.reader.metadata.author) == (title, author)
    assert {title, author} <= set(etree.fromstring(book.xmp.encode()).itertext())
    entry = re.search(r"(?ms)^@misc.*?^\}", book.raw_pages[-1])[0]
    cited = imprint_from_bibtex(entry, tmp_path / "copied.bib")
    assert (cited.title, cited.authors) == (title, (author,))


def test_a_collection_and_a_poster_keep_typed_text(built, cli, tmp_path):
    notes = f'# {IN_MARKDOWN}\n\n## One\n\n![alt](a.svg "Caption {IN_MARKDOWN}")'
    book = built({"notes.md": notes, "a.svg": svg()}, "--author", TYPED, source="notes.md")
    assert book.reader.metadata.title == TYPED
    assert f"Caption {TYPED}" in book.text
    assert cli("poster", "src/a.svg", "-o", "poster.pdf", "--title", TYPED).status == 0
    poster = Pdf(tmp_path / "poster.pdf")
    assert TYPED in poster.text and poster.reader.metadata.title == TYPED


@pytest.mark.parametrize("address", ["javascript:void(0)", "file:///FAR/a.txt", "data:,a"])
def test_no_script_or_launch_reaches_a_pdf(cli, tmp_path, address):
    address = address.replace("/FAR", tmp_path.as_posix())
    link = f'<a href="{escape(address)}" onclick="go()">'
    drawing = svg().replace("<text", f"<script>go()</script>{link}<text")
    prose = f"""\
[one]({address}) {link}two</a> <{address}> [@w] $\\href{{{address}}}{{x}}$ [web](http://127.0.0.1/)

<script>go()</script>
"""
    files = {
        "book.toml": f'{MANIFEST}url = "{address}"\nbibliography = ["w.bib"]',
        "w.bib": f"@misc{{w, title = {{T}}, author = {{A B}}, year = 2020, url = {{{address}}}}}",
        "templates/cover.html": f'<p id="top">{link}Mine</a></p><script>go()</script><input>',
        **plate("a", "A", prose, figure=drawing.replace("</text>", "</text></a>")),
    }
    write(tmp_path / "book", files)
    said = "".join(cli(*command).err for command in commands("book", tmp_path / "out"))
    assert "is not a web address" in said
    items = [item for path in (tmp_path / "out").rglob("*.pdf") for item in objects(path)]
    tables = [item for item in items if isinstance(item, dict)]
    names = {key for table in tables for key in table} | {i for i in items if isinstance(i, str)}
    assert not names & ACTIVE
    assert {table["/URI"] for table in tables if "/URI" in table} == {"http://127.0.0.1/"}
    (exported,) = (tmp_path / "out/svg").rglob("*.svg")
    assert not re.search("<script|onclick|<a ", exported.read_text("utf-8"))
