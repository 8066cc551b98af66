"""The notes and the diff also follow what is not a plate or a chapter of the edition."""

import json

from books import BIBLIOGRAPHY, MANIFEST, plate, svg, write
from reading import Pdf
from release.versions import edit, manifest_of

from platebook._release.audit import checksums
from platebook._release.manifest import File

MAP = """\
format = 1
title = "Ways"
[[families]]
id = "simple"
name = "Simple"
[[methods]]
id = "slide"
name = "Slide"
family = "simple"
year = 1946
idea = "Move each item"
reference = "gamma2021"
"""
BOOK = {
    "book.toml": MANIFEST
    + 'poster = "map.toml"\nbibliography = ["works.bib"]\ncolophon = "Set by hand."\n'
    + 'glossary = "terms.csv"\nback = ["thanks.md", "sources.md"]\n'
    + '[[parts]]\nfolder = "one"\n'
    + '[selections.primer]\ntitle = "A Primer"\ncontents = ["preface.md", "first"]\n',
    "map.toml": MAP,
    "works.bib": BIBLIOGRAPHY + "@misc{unused, title = {Never Cited}, year = 1999}",
    "terms.csv": "en,meaning\nlede,An opening line\n",
    "one/en.md": "# Basics\n\nAn old introduction.\n",
    "preface.md": "# Preface\n\nRead slowly.\n",
    "thanks.md": "# Thanks\n\nTo all.\n",
    "sources.md": "# Sources\n\nMany.\n",
    **plate("one/first", "First", "See [@alpha2020]."),
    **plate("one/second", "Second"),
}


def changes(release):
    return {(change["kind"], change["id"]) for change in manifest_of(release)["changes"]}


def test_each_edit_is_named_and_a_new_version_alone_is_no_change(release, cli, tmp_path):
    book = write(tmp_path / "book", BOOK)
    release("1")
    edit(book / "works.bib", "Never Cited", "Still Not Cited")
    before = release("2")
    assert changes(before) == set()
    edit(book / "map.toml", "Move each", "Shift each")
    edit(book / "one/en.md", "An old", "A new")
    edit(book / "preface.md", "slowly", "twice")
    edit(book / "works.bib", "First Work", "Best Work")
    edit(book / "terms.csv", "opening", "early")
    edit(book / "book.toml", "by hand", "by machine")
    edit(book / "book.toml", '"first"]', '"first", "second"]')
    edit(book / "book.toml", '"thanks.md", "sources.md"', '"sources.md", "thanks.md"')
    edit(book / "one/second/en.md", "alt:", "prerequisites: [first]\nalt:")
    write(book, {"styles/custom.css": "h1 { color: red }"})
    after = release("3")
    reworded = {
        *("book:poster", "part-1", "selection:primer", "selection:primer:preface"),
        *("ref:alpha2020", "book:glossary", "book:cover"),
    }
    rearranged = {"second", "book:design", "sources"}
    assert changes(after) == {("reworded", id) for id in reworded} | {
        ("rearranged", id) for id in rearranged
    }
    notes = (after / "NOTES.md").read_text("utf-8")
    assert "Poster: Ways" in notes and "Selection: A Primer · Preface" in notes
    assert 'href="primer-3-en.pdf#page=4"' in (after / "index.html").read_text("utf-8")
    assert cli("diff", before, after).status == 0
    pdf = Pdf("changes.pdf")
    assert {name[3:] for name in pdf.destinations if name.startswith("en:")} == reworded
    assert "Move Shift each item" in pdf.page_of("en:book:poster")
    assert "Read slowly twice" in pdf.page_of("en:selection:primer:preface")


def test_a_manifest_without_the_later_keys_gives_no_false_change(small, release, cli):
    write(small, {"book.toml": MANIFEST + 'poster = "wall.svg"\n', "wall.svg": svg()})
    before = release("1")
    manifest = manifest_of(before)
    del manifest["editions"][0]["others"]
    for entry in manifest["editions"][0]["entries"]:
        del entry["layout"], entry["file"]
    (before / "manifest.json").write_bytes(data := json.dumps(manifest).encode())
    files = [*(File(**file) for file in manifest["files"]), File.of("manifest.json", data)]
    (before / "SHA256SUMS").write_bytes(checksums(files))
    assert cli("verify", before).status == 0
    after = release("2")
    assert changes(after) == set() and cli("diff", before, after).status == 0
    assert "Version 1 recorded only its plates" in (after / "NOTES.md").read_text("utf-8")
    write(small, {"wall.svg": svg(fill="#FDE7D3")})
    assert changes(release("3")) == {("redrawn", "book:poster")}
