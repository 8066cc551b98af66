"""Small maps: their data's mistakes, their paper, and the check of their layout."""

import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from books import BIBLIOGRAPHY, MANIFEST, plate, write
from reading import Pdf
from sheets import box

from platebook._poster.map import sheet
from platebook._poster.map.drawing import MapTrack

MAP = """\
format = 1
title = "Ways to Sort"
bibliography = ["works.bib"]
main_line = ["insertion", "timsort"]

[[families]]
id = "simple"
name = "Simple sorts"

[[families]]
id = "hybrid"
name = "Hybrid sorts"

[[methods]]
id = "insertion"
name = "Insertion"
family = "simple"
year = 1946
idea = "Slide each item into its place"
reference = "alpha2020"

[[methods]]
id = "shell"
name = "Shellsort"
family = "simple"
year = 1959
idea = "Insert over shrinking gaps"
parents = ["insertion"]
changed = "leap over gaps"
reference = "gamma2021"

[[methods]]
id = "timsort"
name = "Timsort"
family = "hybrid"
year = 2002
idea = "Merge the runs that are there"
parents = ["insertion", "shell"]
reference = "alpha2020"
"""


@pytest.fixture
def draw(tmp_path, cli):
    def run(data=MAP, *flags):
        write(tmp_path, {"map.toml": data, "works.bib": BIBLIOGRAPHY})
        return cli("poster", "map.toml", "-o", "out.pdf", *flags)

    return run


@pytest.fixture
def spoil(monkeypatch):
    """Change the network after it is laid out, as a fault in the layout would."""
    network = sheet._network
    return lambda change: monkeypatch.setattr(sheet, "_network", lambda *a: change(network(*a)))


def line_of(data, text):
    return data[: data.rindex(text)].count("\n") + 1


def crossed_out(drawing):
    box = next(card.box for card in drawing.cards if card.id == "shell")
    track = MapTrack(((box.x, box.y), (box.right, box.bottom)), "#000000", 5, ends=("a", "b"))
    return replace(drawing, tracks=(*drawing.tracks, track))


@pytest.mark.parametrize(
    ("old", "new", "at", "message"),
    [
        ('["insertion"]', '["insertoin"]', "insertoin", "unknown parent 'insertoin'"),
        ("year = 1959", "year = 1900", '["insertion"]', "is later than its child 'shell' (1900)"),
        ('["insertion"]', '["shell"]', '["shell"]', "the parents form a cycle: shell → shell"),
        ("= 1946", '= 1959\nparents = ["shell"]', '["shell"]', "the parents form a cycle"),
        ('id = "timsort"', 'id = "shell"', 'id = "shell"', "'shell' is already used, at line 23"),
        ('"gamma2021"', '"nobody1999"', "nobody1999", "unknown reference 'nobody1999'"),
        ('reference = "gamma2021"\n', "", '[[methods]]\nid = "shell"', "'reference'"),
        ('family = "hybrid"', 'family = "hybird"', "hybird", "unknown family 'hybird'"),
        ("year = 1959", 'year = "old"', '"old"', "'year'"),
        ("changed =", "chnaged =", "chnaged", "'chnaged'"),
        ("format = 1", "format = 2", "format", "format"),
    ],
)
def test_bad_data_is_an_error_at_its_line(draw, old, new, at, message):
    data = MAP.replace(old, new)
    ran = draw(data)
    assert ran.status == 1 and not Path("out.pdf").exists()
    assert re.search(rf"map.toml:{line_of(data, at)}: error: .*{re.escape(message)}", ran.err)


def test_all_mistakes_are_told_at_once(draw):
    ran = draw(MAP.replace('"gamma2021"', '"nobody"').replace('["insertion"]', '["nothing"]'))
    assert ran.err.count(": error: ") == 2


@pytest.mark.parametrize(("paper", "size"), [("36x48in", (36, 48)), ("24x36in", (24, 36))])
def test_other_paper(draw, paper, size):
    ran = draw(MAP, "--paper", paper)
    pdf = Pdf("out.pdf")
    assert (ran.status, ran.err, len(pdf.pages)) == (0, "", 1)
    assert box(pdf, "/MediaBox") == pytest.approx([0, 0, size[0] * 72, size[1] * 72])
    assert all(words in pdf.text for words in ("Shellsort 1959", "leap over gaps", "Second Work"))


def test_one_method_is_a_map(draw):
    data = MAP[: MAP.index('[[methods]]\nid = "shell"')].replace(', "timsort"', "")
    ran = draw(data)
    assert ran.status == 0 and "the family 'hybrid' has no methods" in ran.err
    assert "Insertion 1946" in Pdf("out.pdf").text


def test_small_paper_warns_with_the_size(draw):
    ran = draw(MAP, "--paper", "A3")
    assert ran.status == 0 and len(Pdf("out.pdf").pages) == 1
    assert "warning: on A3 the smallest text is 4.3 pt" in ran.err and "use A1" in ran.err


@pytest.mark.parametrize(
    ("data", "paper"),
    [(MAP, "10x200cm"), (MAP.replace("Shellsort", "W" * 400), "A0")],
    ids=["strip", "endless-name"],
)
def test_what_cannot_fit_is_an_error(draw, data, paper):
    ran = draw(data, "--paper", paper)
    assert ran.status == 1 and "not fit" in ran.err and not Path("out.pdf").exists()


def test_a_line_through_a_card_is_an_error_at_its_record(draw, spoil):
    spoil(crossed_out)
    ran = draw()
    assert ran.status == 1 and not Path("out.pdf").exists()
    assert "map.toml:22: error: the line from 'a' to 'b' runs through 'Shellsort 1959'" in ran.err


def test_an_overlap_is_an_error(draw, spoil):
    spoil(lambda drawing: replace(drawing, cards=(*drawing.cards, drawing.cards[1].moved(9, 9))))
    ran = draw()
    assert ran.status == 1 and "'Insertion 1946' overlaps 'Insertion 1946'" in ran.err


def test_check_covers_the_layout_of_a_books_map(tmp_path, cli, spoil):
    manifest = (
        MANIFEST + 'poster = "map.toml"\n[[parts]]\nfolder = "a"\ntitle = "A"\nplates = ["b"]'
    )
    files = {"book.toml": manifest, "map.toml": MAP, "works.bib": BIBLIOGRAPHY}
    write(tmp_path, files | plate("a/b", "One"))
    ran = cli("check", ".")
    assert "map.toml" not in ran.out + ran.err
    spoil(crossed_out)
    ran = cli("check", ".")
    assert ran.status == 1 and "runs through 'Shellsort 1959'" in ran.out + ran.err


def test_the_layout_is_cached_and_always_the_same(draw, monkeypatch):
    draw()
    first = Path("out.pdf").read_bytes()
    monkeypatch.setattr(sheet, "draw_network", pytest.fail)
    assert draw().status == 0 and Path("out.pdf").read_bytes() == first
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    command = ("poster", "map.toml", "-o", "cold.pdf", "--cache-dir", "cold")
    subprocess.run([sys.executable, "-m", "platebook", *command], check=True)
    assert Path("cold.pdf").read_bytes() == first
