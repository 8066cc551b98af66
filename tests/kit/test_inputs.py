"""A Python figure is drawn again when anything that it read has changed, and only then."""

import hashlib
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from books import MANIFEST, plate, write
from reading import Pdf

import platebook
from platebook._base.diagnostics import Location
from platebook._document.figure import FigureSource
from platebook._figures.convert import convert_figures

FIGURE = """\
import os, sys
from pathlib import Path
from platebook.kit import Box, Figure
OUT = Path({outside!r})
with (OUT.parent / "runs").open("a") as log:
    log.write("x")
{code}
def figure(labels):
    return Figure(Box(f"is {{found}}"), values={{"found": str(found)}})
"""


@pytest.fixture
def outside(tmp_path_factory):
    return write(tmp_path_factory.mktemp("beside") / "outside", {"n.txt": "1"})


@pytest.fixture
def draw(run, outside):
    """What the code leaves in `found`, and how often figures have run so far."""

    def draw(code):
        figure, diagnostics = run(FIGURE.format(outside=str(outside), code=code))
        assert not diagnostics
        return dict(figure.values)["found"], (outside.parent / "runs").stat().st_size

    return draw


OPTIONAL = "try:\n    found = len(open('data/b.csv').read())\nexcept OSError:\n    found = 1"
NEW_FILE = {
    "listdir": "found = len(os.listdir('data'))",
    "scandir": "found = len(list(os.scandir(b'data')))",
    "walk": "found = sum(len(files) for _, _, files in os.walk('.')) - 1",
    "glob": "import glob; found = len(glob.glob('data/*.csv'))",
    "rglob": "found = len(list(Path().rglob('*.csv')))",
    "glob of one name": "found = 1 + len(list(Path().glob('*/b.csv')))",
    "exists": "found = 1 + Path('data/b.csv').exists()",
    "isfile": "from os.path import isfile; found = 1 + isfile('data/b.csv')",
    "access": "found = 1 + os.access('data/b.csv', os.R_OK)",
    "open in vain": OPTIONAL,
}


@pytest.mark.parametrize("code", NEW_FILE.values(), ids=NEW_FILE)
def test_a_new_file_is_seen(draw, tmp_path, code):
    write(tmp_path, {"plate/data/a.csv": ""})
    assert draw(code) == draw(code) == ("1", 1)
    write(tmp_path, {"plate/data/b.csv": "xx"})
    assert draw(code) == draw(code) == ("2", 2)


EDITED_FILE = {
    "read": "found = (OUT / 'n.txt').read_text()",
    "read and write": "found = open(OUT / 'n.txt', 'r+').read()",
    "numpy": "import numpy; found = int(numpy.loadtxt(OUT / 'n.txt'))",
    "link": "found = open('link').read()",
    "copy": "import shutil; found = open(shutil.copy2(OUT / 'n.txt', OUT / 'copy')).read()",
    "module": "sys.path.append(str(OUT)); from shared import found",
}


@pytest.mark.parametrize("code", EDITED_FILE.values(), ids=EDITED_FILE)
def test_an_edit_outside_the_root_is_seen(draw, tmp_path, outside, code):
    write(outside, {"shared.py": "found = 1", "copy": ""})
    (tmp_path / "plate").mkdir()
    (tmp_path / "plate/link").symlink_to(outside / "n.txt")
    assert draw(code) == draw(code) == ("1", 1)
    write(outside, {"n.txt": "2", "shared.py": "found = 2"})
    assert draw(code) == draw(code) == ("2", 2)


def test_a_module_that_hides_another_is_seen_but_no_other_new_file(draw, tmp_path):
    write(tmp_path, {"book.toml": "", "shared.py": "found = 1"})
    code = "from shared import found"
    assert draw(code) == ("1", 1)
    write(tmp_path, {"plate/notes.md": "", "other.py": ""})
    assert draw(code) == ("1", 1)
    write(tmp_path, {"plate/shared.py": "found = 2"})
    assert draw(code) == ("2", 2)


@pytest.mark.parametrize("journal", ["delete", "wal"])
@pytest.mark.parametrize("name", ["'../a b.db'", "'file:../a%20b.db?mode=ro', uri=True"])
def test_a_database_is_followed(draw, tmp_path, journal, name):
    code = f"import sqlite3; found, = sqlite3.connect({name}).execute('select n from t').fetchone()"
    with closing(sqlite3.connect(tmp_path / "a b.db", isolation_level=None)) as database:
        database.executescript(f"pragma journal_mode={journal}; create table t as select 1 as n")
        assert draw(code) == draw(code) == ("1", 1)
        database.execute("update t set n = 2")
        assert draw(code) == draw(code) == ("2", 2)


def test_a_variable_is_followed_and_its_value_is_not_stored(draw, monkeypatch, cache):
    code = "found = len(os.getenv('COURSE_NAME', ''))"
    assert draw(code) == draw(code) == ("0", 1)
    monkeypatch.setenv("COURSE_NAME", "unprinted")
    assert draw(code) == draw(code) == ("9", 2)
    assert not any(b"unprinted" in f.read_bytes() for f in cache.folder.glob("figures/*/*"))


UNKNOWABLE = {
    "program": "import subprocess; subprocess.run([sys.executable, '-S', '-c', ''])",
    "shell": "os.system('exit')",
    "network": "import socket; socket.socket().close()",
    "C library": "from lxml import etree",
    "library by name": "__import__('lxml.etree')",
    "absent library": "try:\n    import not_installed_yet\nexcept ImportError:\n    pass",
    "attached database": "import sqlite3; sqlite3.connect(':memory:').execute('attach \"\" as b')",
    "all variables": "dict(os.environ)",
    "date": "from datetime import date; date.today()",
    "clock": "import time; time.time()",
    "file size": "[entry.stat().st_size for entry in os.scandir()]",
}


@pytest.mark.parametrize("code", UNKNOWABLE.values(), ids=UNKNOWABLE)
def test_a_figure_whose_inputs_cannot_be_known_is_not_reused(draw, code):
    assert [draw(f"{code}\nfound = 1") for _ in range(2)] == [("1", 1), ("1", 2)]


def test_the_same_code_in_another_folder_is_another_figure(world, outside):
    code = FIGURE.format(outside=str(outside), code="found = Path(__file__).parent.name").encode()
    for name in ("one", "two"):
        place = Location(write(world.files.root / name, {"figure.py": code}) / "figure.py")
        figures = convert_figures(
            [FigureSource("python", code, place)], replace(world, allow_code=True)
        )
        assert [figure.values for figure in figures.values()] == [(("found", name),)]


def test_a_release_records_only_the_contents_of_the_books_own_files(run, tmp_path, outside):
    write(tmp_path, {"plate/a.txt": "own"})
    code = "found = open('a.txt').read(), (OUT / 'n.txt').read_text(), os.getenv('HOME')"
    figure, _ = run(FIGURE.format(outside=str(outside), code=f"{code}; found = os.listdir()"))
    assert figure.inputs == (hashlib.sha256(b"3:own").hexdigest(),)


@pytest.mark.parametrize(
    ("code", "runs"),
    [
        (EDITED_FILE["read"], 1),
        (EDITED_FILE["link"], 1),
        ("import time; " + EDITED_FILE["read"], 2),
    ],
    ids=["outside", "link", "unknowable"],
)
def test_a_build_of_an_unchanged_root_sees_the_rest_of_the_machine(tmp_path, outside, code, runs):
    files = plate("a", "A") | {"book.toml": MANIFEST}
    del files["a/figure.svg"]
    files["a/figure.py"] = FIGURE.format(outside=str(outside), code=code)
    book, pdf = write(tmp_path / "book", files), tmp_path / "out.pdf"
    (book / "a/link").symlink_to(outside / "n.txt")

    def build():
        platebook.build(book, pdf, options=platebook.Options(allow_code=True, jobs=1))
        return Pdf(pdf).text, pdf.stat().st_ino

    first, again = build(), build()
    assert "is 1" in again[0] and (first == again) == (runs == 1)
    assert (outside.parent / "runs").stat().st_size == runs
    write(outside, {"n.txt": "2"})
    assert "is 2" in build()[0]
