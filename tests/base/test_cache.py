import hashlib
import os
import pickle
import subprocess
import sys
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from books import BIBLIOGRAPHY, MANIFEST, plate, write
from msgspec import msgpack

import platebook
from platebook._base.cache import Cache, digest
from platebook._base.diagnostics import Location, SourceError
from platebook._text import static_fonts
from platebook._text.faces import FACES, Face
from platebook._text.static_fonts import font_file, font_folder

KEY = digest("key")


@dataclass(frozen=True)
class Mark:
    place: Location
    size: float
    names: tuple[str, ...] = ()


MARK = Mark(Location(Path("a.md"), 3), 1.5, ("b",))


class Touch:
    """Makes a file when it is unpickled."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def sealed(payload):
    return hashlib.sha256(payload).digest() + payload


def test_a_new_value_is_just_what_a_stored_one_will_be(tmp_path):
    loose = Mark(Location(Path(os.fsdecode(b"\xff.md"))), np.float64(2), [np.str_("b")])
    cold = Cache(tmp_path).get_or_compute("kind", list[Mark], KEY, lambda: [loose, MARK])
    warm = Cache(tmp_path).get_or_compute("kind", list[Mark], KEY, pytest.fail)
    assert repr(cold) == repr(warm) == repr([Mark(loose.place, 2.0, ("b",)), MARK])


def test_a_damaged_or_foreign_entry_is_a_miss_and_runs_nothing(tmp_path):
    cache, trace = Cache(tmp_path / "cache"), tmp_path / "ran"
    cache.store("kind", Mark, KEY, MARK)
    (entry,) = files_in(cache.folder)
    for planted in (
        entry.read_bytes()[:-1] + b"c",
        sealed(pickle.dumps(Touch(trace))),
        sealed(msgpack.encode({"place": {"path": 1}, "size": 1})),
        sealed(msgpack.encode({"place": {"path": b"a"}, "size": "large"})),
        sealed(b"\x81\xa1x" + b"\x91" * 100_000),
    ):
        entry.write_bytes(planted)
        assert cache.load("kind", Mark, KEY) is None
    assert not trace.exists()


@pytest.mark.parametrize("kind", ["figures", "fonts"])
def test_a_link_in_the_cache_leads_no_write_out_of_it(tmp_path, kind, fonts, monkeypatch):
    cache, elsewhere = Cache(tmp_path / "cache"), tmp_path / "elsewhere"
    for folder in (cache.folder, elsewhere):
        folder.mkdir()
    (cache.folder / kind).symlink_to(elsewhere)
    monkeypatch.setattr(static_fonts, "_scratch_cache", lambda: Cache(fonts.parents[1]))
    if kind == "fonts":
        assert font_folder(cache) == fonts
    else:
        assert cache.get_or_compute(kind, Mark, KEY, lambda: MARK) == MARK
    assert not any(elsewhere.iterdir())


def test_the_cache_cannot_bring_a_font_or_name_one_elsewhere(tmp_path, fonts, monkeypatch):
    monkeypatch.setattr(static_fonts, "_scratch_cache", lambda: Cache(fonts.parents[1]))
    cache = Cache(write(tmp_path, {f"fonts/{fonts.name}/Planted.ttf": "font"}))
    assert font_folder(cache) == fonts
    for face, loaded in ((FACES[0], FACES[0]), (replace(FACES[0], family="../Other"), None)):
        cache.store("kind", Any, KEY, face)
        assert cache.load("kind", Face, KEY) == loaded


def test_a_batch_stores_its_results_and_finds_the_job_that_crashed(world, tmp_path):
    world = replace(world, cache=Cache(tmp_path))
    work = {"a": partial(str, 1), "crash": partial(os._exit, 1), "b": partial(str, 2), "c": str}
    jobs = {name: (digest(name), job) for name, job in work.items()}
    first = world.run_cached("Working", "kind", str, jobs, 60, batch=2)
    assert isinstance(first.pop("crash"), SourceError)
    assert first == {"a": "1", "b": "2", "c": ""}
    jobs = {name: (digest(name), partial(str, "new")) for name in work}
    again = world.run_cached("Working", "kind", str, jobs, 60, is_current=lambda k, _: k != "b")
    assert again == {"a": "1", "crash": "new", "b": "new", "c": ""}


def test_tests_leave_the_users_cache_alone(tmp_path, cache):
    write(tmp_path, {"a.md": "# A\n\nText.\n"})
    counts = [len(files_in(cache.folder / "builds"))]
    platebook.build(tmp_path / "a.md", tmp_path / "1.pdf")
    counts.append(len(files_in(cache.folder / "builds")))
    subprocess.run([sys.executable, "-m", "platebook", "build", "a.md"], cwd=tmp_path, check=True)
    assert [*counts, len(files_in(cache.folder / "builds"))] == [counts[0] + n for n in range(3)]


def test_keys_tell_apart_how_their_parts_are_split():
    assert digest(b"ab", b"c") != digest(b"a", b"bc")


def test_a_damaged_font_is_made_again(cache, fonts):
    font = font_file(fonts, FACES[-2])
    sound = font.read_bytes()
    font.write_bytes(sound[:100])
    assert font_file(font_folder(cache), FACES[-2]).read_bytes() == sound


STEPS = """\
import numpy as np
from platebook.kit import Box, Figure, Row, Step

def figure(labels):
    values = {"mean": np.float64(0.5), "count": np.int64(2), "is_large": np.float64(1) > 0}
    return Figure(Row(Step(1), Box("$x^2$"), Step(2), Box("End")), values=values)
"""


def test_all_that_a_book_computes_fits_the_type_that_it_is_stored_as(cli, tmp_path, monkeypatch):
    """A value that does not is silently made again at every build."""
    text = (
        "$y$ [@alpha2020], [a link](https://example.org)[^1].\n\n[^1]: Note.\n\n|a|b|\n|-|-|\n|1|2|"
    )
    files = {"book.toml": f'{MANIFEST}bibliography = ["w.bib"]', "w.bib": BIBLIOGRAPHY}
    files |= plate("a", "A", text) | {"a/figure.py": STEPS}
    del files["a/figure.svg"]
    stored, store = {}, Cache.store

    def checked_store(self, kind, schema, key, value):
        value = store(self, kind, schema, key, value)
        stored[kind] = stored.get(kind, True) and self.load(kind, schema, key) == value
        return value

    monkeypatch.setattr(Cache, "store", checked_store)
    monkeypatch.setattr(
        Cache, "_path", lambda c, *names: c.folder.joinpath(tmp_path.name, *names)
    )  # Cold.
    write(tmp_path, files)
    for command in (["build"], ["check"], ["export", "--format", "slides", "--out", "out"]):
        cli(*command, ".", "--allow-code")
    kinds = {
        "bibliography",
        "citations",
        "figures",
        "formulas",
        "pages",
        "metrics",
        "steps",
        "builds",
    }
    assert kinds <= stored.keys() and all(stored.values()), stored
