"""Whatever was built before, a build is the one that an empty cache would give."""

import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
from books import BIBLIOGRAPHY, MANIFEST, plate, svg, write
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st
from reading import Pdf

import platebook

DRAWING = """\
from platebook.kit import Box, Figure
from shared import WORD

def figure(labels):
    return Figure(Box(WORD))
"""
ORDERS = (["one", "two", "notes.md"], ["notes.md", "two", "one"], ["two", "notes.md", "one"])


def manifest(n):
    parts = f'[[parts]]\nfolder = "part"\nplates = {ORDERS[n % 3]}\n'
    return f'{MANIFEST}bibliography = ["works.bib"]\n{parts}'


def notes(n):
    """Long ones move the pages of all that follows."""
    return "# Notes\n\nSee [](#one) and [@alpha2020].\n\n" + f"Line {n} has $x^{n}$.\n\n" * 20 * n


EDITS = {
    "text": lambda n: {"part/notes.md": notes(n)},
    "figure": lambda n: {"part/one/figure.svg": svg(f"Label {n}", height=150 + 40 * (n // 2))},
    "module": lambda n: {"shared.py": f"WORD = 'Word {n}'"},
    "template": lambda n: {
        "templates/chapter.html": '{% extends "entry.html" %}'
        f"{{% block content %}}<p>Take {n}</p>{{{{ text }}}}{{% endblock %}}"
    },
    "style": lambda n: {"styles/custom.css": f"p {{ margin-bottom: 1{n}pt }}"},
    "bibliography": lambda n: {"works.bib": BIBLIOGRAPHY.replace("First Work", f"Work {n}")},
    "order": lambda n: {"book.toml": manifest(n)},
}
START = {
    **plate("part/one", "One", "Before [](#two) [@gamma2021]."),
    "part/two/en.md": "---\nalt: A box.\n---\n# Two\n\nAfter [](#notes).\n",
    "part/two/figure.py": DRAWING,
    **{
        name: text
        for kind in EDITS.keys() - {"template", "style"}
        for name, text in EDITS[kind](0).items()
    },
}
LINES = "line\n" * 500
_examples = count()


def build(folder, cache, **options):
    output = folder.parent / "out.pdf"
    given = platebook.Options(cache_dir=cache, allow_code=True, **options)
    return platebook.build(folder, output, options=given), output.read_bytes()


@settings(
    max_examples=int(os.environ.get("PLATEBOOK_EXAMPLES", "4")),
    deadline=None,
    database=None,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(st.tuples(st.sampled_from(sorted(EDITS)), st.integers(0, 3)), max_size=4))
@example([(kind, 1) for kind in EDITS])
def test_an_incremental_build_equals_a_cold_one(tmp_path, cache, fonts, edits):
    scratch = tmp_path / str(next(_examples))
    folder = write(scratch / "book", START)
    built = build(folder, cache.folder)
    for kind, n in edits:
        files = EDITS[kind](n)
        known = [(folder / name).read_text() for name in files if (folder / name).exists()]
        before, built = built, build(write(folder, files), cache.folder)
        assert (built == before) == (known == list(files.values())), kind
    shutil.copytree(fonts, scratch / "empty/fonts" / fonts.name)
    assert build(folder, cache.folder) == built == build(folder, scratch / "empty")


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "notes", {"a.md": "# First\n\nSee [this](#nowhere).\n"})


def test_a_very_long_chapter_is_laid_out_in_stretches_and_loses_nothing(built):
    sections = [
        f"## Head {n}\n\nSee [](#head-0)[^{n}].\n\n[^{n}]: Note {n}.\n\n```\n{LINES}```\n"
        for n in range(5)
    ]
    book = built({"long.md": "# Long\n\n" + "\n".join(sections)}, source="long.md")
    text = " ".join(book.pages[book.labels.index("1") :])
    assert text.count("line") == 5 * LINES.count("line")
    assert all(f"{n + 1} Note {n}." in text for n in range(5))
    openings = [page for page in book.pages if "Head 3" in page and "Note 3" in page]
    assert openings and "line" not in openings[0].partition("Head 3")[0]


def text_of(folder):
    return " ".join(Pdf(folder.parent / "out.pdf").pages)


def test_an_unchanged_build_keeps_its_warnings_and_imports_no_compiler(folder, cache):
    script = "import sys, platebook._cli as c; c.main(sys.argv[1:]); print('pypdf' in sys.modules)"
    command = [sys.executable, "-c", script, "build", ".", "--cache-dir", cache.folder]
    first, _, last = (
        subprocess.run(command, cwd=folder, capture_output=True, text=True) for _ in range(3)
    )
    assert "warning" in first.stderr
    assert last.stderr == first.stderr
    assert (first.stdout.split()[-1], last.stdout.split()[-1]) == ("True", "False")
    assert "Wrote notes.pdf" in last.stdout


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-5])


@pytest.mark.parametrize("harm", [Path.unlink, cut_short])
def test_a_lost_or_damaged_output_is_written_again(folder, cache, harm):
    built = build(folder, cache.folder)
    harm(folder.parent / "out.pdf")
    assert build(folder, cache.folder) == built


def test_an_edit_that_keeps_size_and_time_is_seen(folder, cache):
    build(folder, cache.folder)
    file, before = folder / "a.md", (folder / "a.md").stat()
    file.write_text(file.read_text().replace("First", "Other"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    build(folder, cache.folder)
    assert "Other" in text_of(folder)


def test_a_new_file_and_a_new_option_are_seen(folder, cache):
    build(folder, cache.folder)
    build(write(folder, {"more/b.md": "# Second\n\nText.\n"}), cache.folder)
    assert "Second" in text_of(folder)
    build(folder, cache.folder, title="Renamed")
    assert "Renamed" in text_of(folder)
    with pytest.raises(platebook.BuildError):
        build(folder, cache.folder, title="Renamed", strict=True)
