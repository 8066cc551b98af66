"""Bad input: every error at its file and line, in one run, with the last good PDF left alone."""

import os
import re

import pytest
from books import BIBLIOGRAPHY, MANIFEST, plate, svg, write
from reading import Pdf

BROKEN = """\
# Broken

A fine first line,
then [@alpah2020] and [](#nowhere).

![Gone](missing.svg)

![Torn](torn.svg)

Good $x$ and
bad $\\frac{x$ math.

```mermaid
flowchart LR
  A --> B
  B --> --> ]
```
"""
DIALECTS = {"github": "", "python-markdown": '[markdown]\ndialect = "python-markdown"'}


def errors(ran):
    """Each error's place and message. Every one must come with a hint."""
    found = re.findall(r"(?m)^(.+:\d+): error: (.*)\n(  hint: .+)?", ran.err)
    assert all(hint for _, _, hint in found), ran.err
    assert "Traceback" not in ran.err
    return [(place, message) for place, message, _ in found]


def write_broken(folder, dialect=""):
    files = {
        "book.toml": f'{MANIFEST}bibliography = "refs.bib"\n{dialect}',
        "refs.bib": BIBLIOGRAPHY,
        "a.md": BROKEN,
        "torn.svg": "<svg>\n<g>\n</svg>",
    }
    write(folder, files)


@pytest.mark.parametrize("dialect", DIALECTS.values(), ids=DIALECTS)
def test_all_errors_are_reported_together_and_the_last_pdf_stays(cli, tmp_path, dialect):
    write_broken(tmp_path, dialect)
    (tmp_path / "x.pdf").write_bytes(b"last good")
    ran = cli("build", ".", "-o", "x.pdf", "--force")
    places = [place for place, _ in errors(ran)]
    assert places == ["a.md:4", "a.md:4", "a.md:6", "a.md:11", "a.md:16", "torn.svg:3"]
    assert "did you mean 'alpha2020'" in ran.err
    assert (ran.status, (tmp_path / "x.pdf").read_bytes()) == (1, b"last good")


def test_keep_going_marks_each_failure_and_still_fails(cli, tmp_path):
    write_broken(tmp_path)
    assert cli("build", ".", "-o", "x.pdf", "--keep-going").status == 1
    assert Pdf(tmp_path / "x.pdf").text.count("This figure could not be drawn") == 3


@pytest.mark.parametrize(
    ("addition", "line", "expected"),
    [
        ('titel = "x"', 6, "did you mean 'title'"),
        ('paper = "A4\n', 6, "bad TOML"),
        ('paper = "A9"', 6, "unknown paper 'A9'"),
        ("subtitle = 3", 6, "'subtitle' must be text"),
        ('subtitle = { zh = "x" }', 6, "no text for language 'en'"),
        ('name = "../x"', 6, "cannot name a file"),
        ('date = "soon"', 6, "is not a date"),
        ('bibliography = [\n"gone.bib"]', 7, "'gone.bib' does not exist"),
        ('[[parts]]\nplates = ["a"]\n[[parts]]\nplates = [\n"b"]', 10, "there is no plate 'b'"),
        ('[[parts]]\nplates = ["a", "a"]', 7, "in the book twice"),
        ('[markdown]\ndialect = "python-markdown"\nextensions = ["os"]', 8, "unknown extension"),
    ],
)
def test_a_fault_in_book_toml(cli, tmp_path, addition, line, expected):
    write(tmp_path, {"book.toml": MANIFEST + addition, **plate("a", "A")})
    ran = cli("build", ".")
    assert [place for place, _ in errors(ran)] == [f"book.toml:{line}"]
    assert expected in ran.err


def test_a_newer_format_is_refused(cli, tmp_path):
    write(tmp_path, {"book.toml": "# From the future\nformat = 2\nnovelty = true"})
    ((place, message),) = errors(cli("build", "."))
    assert (place, "format 2" in message) == ("book.toml:2", True)


@pytest.mark.parametrize(
    ("front", "expected"),
    [
        ("status: finished", "unknown status 'finished'"),
        ("prerequisite: [b]", "did you mean 'prerequisites'"),
        ("prerequisites: [b]", "unknown prerequisite 'b'"),
        ("sources: [nobody]", "unknown citation key 'nobody'"),
        ("caption: One: two", "bad front matter"),
        ("alt: Again", "'alt' is given twice"),
        ("caption: Bad $\\nope$ math", "Undefined control sequence"),
        ("figure: other.svg", "'other.svg' does not exist"),
    ],
)
def test_a_fault_in_front_matter(cli, tmp_path, front, expected):
    write(tmp_path, {"book.toml": MANIFEST, **plate("a", "A", front=front)})
    ran = cli("build", ".")
    assert [place for place, _ in errors(ran)] == ["a/en.md:3"]
    assert expected in ran.err


def test_a_plate_without_a_figure(cli, tmp_path):
    write(tmp_path, {"book.toml": MANIFEST, "a/en.md": "# A"})
    assert errors(cli("build", ".")) == [("a/en.md:1", "this plate has no figure")]


def test_a_book_with_nothing_in_it(cli, tmp_path):
    write(tmp_path, {"book.toml": MANIFEST})
    assert errors(cli("build", ".")) == [("book.toml:1", "this book has no plate or chapter")]


def test_an_unlisted_plate_is_a_warning_which_strict_makes_fatal(cli, tmp_path):
    manifest = MANIFEST + '[[parts]]\nfolder = "p"\nplates = ["a"]'
    write(tmp_path, {"book.toml": manifest, **plate("p/a", "A"), **plate("p/b", "B")})
    ran = cli("build", ".", "-o", "x.pdf", "--strict")
    assert (ran.status, (tmp_path / "x.pdf").exists()) == (1, False)
    assert "book.toml:8: warning: 'b' is in this part's folder" in ran.err


def test_files_outside_the_root_are_one_error_that_names_the_root_to_pass(cli, tmp_path):
    text = "# A\n\n![One](../art/1.svg)\n\n![Two](link.svg)\n"
    write(tmp_path, {"top/text/a.md": text, "top/art/1.svg": svg(), "top/art/2.svg": svg()})
    (tmp_path / "top/text/link.svg").symlink_to(tmp_path / "top/art/2.svg")
    ran = cli("build", "top/text/a.md")
    assert len(errors(ran)) == 1
    assert "--root top " in ran.err
    assert cli("build", "top/text/a.md", "--root", "top").status == 0


@pytest.mark.parametrize(
    "arguments",
    [
        "build gone.md",
        "build . --paper A0",
        "build . --lang fr",
        "build . --only nothing",
        "build . --select nothing",
        "build . --jobs 0",
        "build . -o a",
        "build . -o x.pdf --out y",
        "build . -o a/figure.svg",
        "frobnicate",
    ],
)
def test_wrong_usage_exits_with_2(cli, tmp_path, arguments):
    write(tmp_path, {"book.toml": MANIFEST + 'languages = ["en"]', **plate("a", "A")})
    ran = cli(*arguments.split())
    assert (ran.status, "error:" in ran.err) == (2, True)


def test_an_interrupted_write_leaves_the_last_pdf_and_no_litter(cli, tmp_path, monkeypatch):
    write(tmp_path, {"a.svg": svg(), "out/x.pdf": b"last good"})
    cli("build", "a.svg")

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "replace", interrupt)
    assert cli("build", "a.svg", "-o", "out/x.pdf", "--force").status == 130
    assert [path.read_bytes() for path in (tmp_path / "out").iterdir()] == [b"last good"]


def test_an_output_that_cannot_be_written(cli, tmp_path):
    write(tmp_path, {"a.svg": svg()})
    ran = cli("build", "a.svg", "-o", "a.svg/x.pdf")
    assert (ran.status, "cannot write a.svg/x.pdf" in ran.err) == (1, True)
