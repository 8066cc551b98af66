"""A release's references.bib."""

import io
import zipfile

from books import MANIFEST, plate, write
from pybtex.database import parse_string
from pypdf import PdfReader
from release.versions import contents

PRIVATE = ("comment", "review", "abstract", "keywords", "groups", "annote", "file", "x-new")
WORKS = f"""
@string{{tests = {{Journal of Tests}}}}
@xdata{{press, publisher = {{Test Press}}, comment = {{Secret}}}}
@article{{text, title = {{A}}, journal = tests, {", ".join(f"{f} = {{Secret}}" for f in PRIVATE)}}}
@inproceedings{{source, title = {{B}}, crossref = {{whole}}}}
@proceedings{{whole, title = {{The Whole}}, year = 2020, xdata = {{press}}, review = {{Secret}}}}
@misc{{booklet, title = {{C}}}}
@misc{{chinese, title = {{D}}}}
@misc{{uncited, title = {{Secret}}}}
"""
SETTINGS = """\
bibliography = ["a.bib"]
languages = ["en", "zh"]
poster = "map.toml"
[[parts]]
folder = "one"
[selections.primer]
title = "Primer"
contents = ["preface.md", "first"]
"""
MAP = """\
format = 1
title = "Map"
bibliography = ["map.bib"]
families = [{ id = "f", name = "F" }]
methods = [{ id = "a", name = "A", family = "f", year = 1990, idea = "I", reference = "mapped" }]
"""


def unpacked(name, data):
    if name.endswith(".zip"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        return b"".join(unpacked(each, archive.read(each)) for each in archive.namelist())
    if not name.endswith(".pdf"):
        return data
    reader = PdfReader(io.BytesIO(data))
    objects = [reader.get_object(number) for number in range(1, reader.trailer["/Size"])]
    streams = [each.get_data() for each in objects if hasattr(each, "get_data")]
    return b"".join([*streams, repr([objects, [p.extract_text() for p in reader.pages]]).encode()])


def test_it_has_the_cited_works_stands_alone_and_nothing_private_ships(cli, tmp_path):
    files = {
        "book.toml": MANIFEST + SETTINGS,
        "a.bib": WORKS,
        "map.toml": MAP,
        "map.bib": "@misc{mapped, title = {E}, comment = {Secret}}\n@misc{no, title = {Secret}}",
        "preface.md": "# Preface\n\n[@booklet]",
        **plate("one/first", "First", "[@text]", "sources: [source]"),
        **plate("one/first", "一", "[@text; @chinese]", lang="zh"),
    }
    write(tmp_path / "book", files)
    ran = cli("release", "book", "--out", "out")
    assert ran.status == 0, ran.err
    release = contents(tmp_path / "out/1.2.0")
    entries = parse_string(release["references.bib"].decode(), "bibtex").entries
    assert list(entries) == ["booklet", "chinese", "mapped", "source", "text"]
    assert dict(entries["text"].fields) == {"title": "A", "journal": "Journal of Tests"}
    inherited = {"booktitle": "The Whole", "year": "2020", "publisher": "Test Press"}
    assert dict(entries["source"].fields) == {"title": "B", **inherited}
    texts = {name: unpacked(name, data) for name, data in release.items()}
    assert b"Test Press" in texts["small-book-1.2.0-en-archive.pdf"]
    assert [name for name, text in texts.items() if b"Secret" in text] == []
