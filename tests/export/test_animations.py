"""Animations play the steps in order, and look the same as a GIF, a video and in a browser."""

import json
import re
import shutil
import time
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
import pytest
from books import MANIFEST, plate, write
from browsing import browser
from export.playing import BLUE, GREEN, RED, export, lit, place_of, squares
from lxml import etree
from PIL import Image, ImageSequence
from reading import run_tool

ALL = (RED, GREEN, BLUE)
# Listed against its flow, with a loop back.
FLOWCHART = """\
flowchart LR
  C[Last] -.-> B
  B[Middle] --> C
  A[First] --> B
  style A fill:#f00
  style B fill:#00a000
  style C fill:#00f
"""
KIT = """\
from platebook.kit import *

def figure(labels):
    a, b, c = (Box("", role=role, width=90, height=60, {step}) for role in ROLES)
    return Figure(Row(a, b, c), {extras})

ROLES = "policy", "reward", "data"
"""
FILLS = (0xDC, 0xEB, 0xFA), (0xFD, 0xE7, 0xD3), (0xFF, 0xF5, 0xCC)


def frames_of(path):
    """Each frame of a GIF, with its start and its length in milliseconds."""
    start = 0
    with Image.open(path) as gif:
        for frame in ImageSequence.Iterator(gif):
            yield frame.convert("RGB"), start, frame.info["duration"]
            start += frame.info["duration"]


def holds(path):
    return [picture for picture, _, length in frames_of(path) if length >= 800]


def changes(values):
    return [value for value, _ in groupby(values)]


def kit_book(extras, step="step=1"):
    text = "---\nalt: Boxes.\n---\n# Boxes\n\n1. One.\n"
    figure = KIT.format(extras=extras, step=step)
    return {"book.toml": MANIFEST, "01-a/boxes/en.md": text, "01-a/boxes/figure.py": figure}


def test_a_gif_lights_each_step_in_its_place_and_loops(cli, tmp_path):
    gif = export(cli, tmp_path, "gif", squares(), "--lang", "en") / "squares-en.gif"
    assert changes(map(lit, holds(gif))) == [ALL, (RED,), (GREEN,), (BLUE,)]
    for color in ALL:
        assert len({place_of(color, picture) for picture, *_ in frames_of(gif)} - {None}) == 1
    whole, _, second, _ = holds(gif)
    past, to_come = (second.getpixel(np.add(place_of(c, whole)[:2], 9)) for c in (RED, BLUE))
    assert 100 < past[1] < 200 < to_come[1] < 250
    with Image.open(gif) as opened:
        assert (opened.width, opened.info["loop"]) == (800, 0)
        assert whole.getpixel((1, 1)) == (255, 255, 255)
        for fact in (b"Three squares", b"Ada Example", b"CC0"):
            assert fact in opened.info["comment"]


def test_an_element_can_return_and_can_replace_another(cli, tmp_path):
    book = squares('[["red"], ["blue replaces red"], ["green", "red"]]')
    gif = export(cli, tmp_path, "gif", book, "--lang", "en", "--width", "300") / "squares-en.gif"
    assert changes(map(lit, holds(gif))) == [ALL, (RED,), (BLUE,), (RED, GREEN)]
    lefts = changes(box[0] for p, *_ in frames_of(gif) if (box := place_of(RED, p)))
    assert len(lefts) > 6 and lefts[:-1] == sorted(lefts[:-1])
    assert lefts[-2] == pytest.approx(place_of(BLUE, holds(gif)[0])[0], abs=2)


def test_a_flowchart_without_steps_plays_along_its_flow(cli, tmp_path):
    gif = export(cli, tmp_path, "gif", {"flow.mmd": FLOWCHART}) / "flow-en.gif"
    seen = changes(lit(picture) for picture, *_ in frames_of(gif))
    assert seen == [ALL, (RED,), (RED, GREEN), ALL]


def test_a_dot_runs_along_an_arrow_from_its_source(cli, tmp_path):
    book = kit_book('Arrow(c.top, a.top, role="negative", step=1)')
    gif = export(cli, tmp_path, "gif", book, "--allow-code") / "boxes-en.gif"
    dots = []
    for picture, *_ in frames_of(gif):
        red = (np.abs(np.asarray(picture, int) - (0xB4, 0x23, 0x3C)) < 30).all(axis=-1)
        blobs = np.lib.stride_tricks.sliding_window_view(red, (6, 6)).all(axis=(2, 3))
        dots += [int(np.nonzero(blobs)[1].mean())] if blobs.any() else []
    assert len(set(dots)) > 8 and dots[0] > 600 and dots[-1] < 200
    assert all(later <= earlier + 1 for earlier, later in pairwise(dots))


def test_beats_order_a_step_and_print_nothing(cli, tmp_path):
    book = kit_book("Beat(1, c), Beat(1, a), Beat(1, b)", step="")
    gif = export(cli, tmp_path, "gif", book, "--allow-code") / "boxes-en.gif"
    first = holds(gif)[0]
    spots = [tuple(np.add(place_of(fill, first)[:2], 20)) for fill in FILLS]
    seen = changes(
        "".join(
            n for n, at in zip("abc", spots, strict=True) if p.getpixel(at) == first.getpixel(at)
        )
        for p, *_ in frames_of(gif)
    )
    assert seen[seen.index("c") :] == ["c", "ac", "abc"]
    with_beats, without = (
        (export(cli, tmp_path, "pdf", files, "--allow-code") / "boxes-en.pdf").read_bytes()
        for files in (book, kit_book("", step=""))
    )
    assert with_beats == without


@pytest.mark.parametrize(
    "layout",
    [
        "Row(Column(Step(1), a), Column(Step(2), b), c)",
        "Grid([[Step(1), Step(2)], [a, b, c]], row_gap=6)",
    ],
)
def test_a_heading_takes_its_panel_into_its_step(cli, tmp_path, layout):
    book = kit_book("", step="")
    book["01-a/boxes/figure.py"] = book["01-a/boxes/figure.py"].replace("Row(a, b, c)", layout)
    whole, *steps = holds(export(cli, tmp_path, "gif", book, "--allow-code") / "boxes-en.gif")
    spots = [tuple(np.add(place_of(fill, whole)[:2], 20)) for fill in FILLS]
    bright = [[step.getpixel(at) == whole.getpixel(at) for at in spots] for step in steps]
    assert bright == [[True, False, True], [False, True, True]]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (kit_book('Beat(1, Box("x"))'), "figure.py:5: error: this Beat names a Box that is not in"),
        (kit_book('Beat(1, "a")'), "figure.py:5: error: a Beat takes whole elements"),
        (squares('[["red"],\n["blue replaces gren"]]'), r"steps.toml:2: .*'gren'\n.*green"),
        (
            {"book.toml": MANIFEST, **plate("01-a/box", "A box")},
            "no figure has anything to animate",
        ),
    ],
)
def test_what_cannot_play_is_an_error(cli, tmp_path, files, message):
    write(tmp_path / "src", files)
    ran = cli("export", "src", "--format", "animated-svg", "--out", "out", "--allow-code")
    assert ran.status == 1 and re.search(message, ran.err)
    assert not (tmp_path / "out").exists()


def test_the_summary_names_a_figure_that_was_left_still(cli, tmp_path):
    write(tmp_path / "src", squares() | plate("01-a/box", "A box"))
    ran = cli("export", "src", "--format", "animated-svg", "--out", "out", "--lang", "en")
    assert ran.status == 0 and re.search("Not animated.*box-en", ran.out)
    assert [file.name for file in (tmp_path / "out").iterdir()] == ["squares-en.animated.svg"]


def test_captions_are_the_sentences_in_each_language(cli, tmp_path):
    out = export(cli, tmp_path, "animated-svg", squares())
    for lang, sentences in {
        "en": ["Red is", "Green costs $5 * 2.", "Blue", "A lede."],
        "zh": ["红色是", "绿色居中。", "三个方块"],
    }.items():
        root = etree.parse(out / f"squares-{lang}.animated.svg").getroot()
        texts = [text.text for text in root.iter("{*}text")]
        assert set(sentences) <= set(texts) and "[" not in "".join(texts)
        assert root.xpath("//*[@data-tex='x^2']/*") and "CC0" in root.findtext(".//{*}rights")
        assert not [*root.iter("{*}script", "{*}animate", "{*}set")]


def test_a_video_plays_the_steps_and_carries_its_credit(cli, tmp_path):
    if not shutil.which("ffmpeg"):
        pytest.skip("ffmpeg is not installed")
    video = export(cli, tmp_path, "mp4", squares(), "--lang", "en", "--width", "321")
    video /= "squares-en.mp4"
    facts = json.loads(run_tool("ffprobe", "-of", "json", "-show_format", video).stdout)["format"]
    assert (facts["tags"]["title"], facts["tags"]["copyright"]) == (
        "Three squares",
        "CC0 (https://creativecommons.org/publicdomain/zero/1.0/)",
    )
    run_tool("ffmpeg", "-i", video, "-r", "1", tmp_path / "%02d.png", check=True)
    seen = changes(filter(None, (lit(Image.open(p)) for p in sorted(tmp_path.glob("*.png")))))
    assert seen[:4] == [ALL, (RED,), (GREEN,), (BLUE,)]


def test_video_says_that_it_needs_ffmpeg(cli, tmp_path, monkeypatch):
    write(tmp_path / "src", squares())
    monkeypatch.setenv("PATH", str(tmp_path))
    ran = cli("export", "src", "--format", "mp4", "--out", "out")
    assert ran.status == 1 and "video needs ffmpeg" in ran.err


@pytest.mark.parametrize(
    ("format", "flag"), [("gif", "--transparent"), ("mp4", "--dpi=9"), ("slides", "--width=9")]
)
def test_a_flag_that_would_be_ignored_is_refused(cli, format, flag):
    ran = cli("export", ".", "--format", format, "--out", "out", flag)
    assert ran.status == 2 and f"does not apply to {format}" in ran.err


def test_in_an_img_it_moves_unless_motion_is_reduced(cli, tmp_path):
    page = export(cli, tmp_path, "animated-svg", squares(), "--lang", "en") / "page.html"
    page.write_text('<body style="margin:0"><img src="squares-en.animated.svg">')
    with (
        browser(tmp_path / "calm", "--force-prefers-reduced-motion") as calm,
        browser(tmp_path / "usual") as usual,
    ):
        calm.open(page)
        usual.open(page)
        moving, still, deadline = set(), set(), time.monotonic() + 120
        while not moving >= {(RED,), (GREEN,)} and time.monotonic() < deadline:
            moving.add(lit(usual.picture((800, 400))))
            still.add(calm.picture((800, 400)).tobytes())
        assert moving >= {(RED,), (GREEN,)}
        assert len(still) == 1 and lit(calm.picture((800, 400))) == ALL


def test_a_browser_shows_what_the_gif_shows(cli, tmp_path):
    book = kit_book("Arrow(a, b, width=2, step=1), Beat(1, c, replaces=a)")
    for format in ("gif", "animated-svg"):
        out = export(cli, tmp_path, format, book, "--allow-code")
    with browser(tmp_path / "profile") as tab:
        tab.open(out / "boxes-en.animated.svg")
        for picture, start, _ in list(frames_of(out / "boxes-en.gif"))[::5]:
            tab.run(f"for (a of document.getAnimations()) {{ a.pause(); a.currentTime = {start} }}")
            shown, drawn = (
                np.asarray(p.reduce(4), int) for p in (tab.picture(picture.size), picture)
            )
            assert np.abs(shown - drawn).max() < 70, start


@pytest.mark.parametrize("format", ["svg", "png", "gif"])
def test_a_real_collection_exports_unedited(cli, tmp_path, corpus, format):
    source = corpus / "study-rl" / "RL-Algorithm-Diagrams.md"
    assert cli("export", source, "--format", format, "--out", "out").status == 0
    files = list((tmp_path / "out").iterdir())
    assert len(files) == 13 and all(file.stat().st_size < 2e6 for file in files)
    assert format != "gif" or all(len(list(frames_of(file))) > 20 for file in files)


def test_the_example_in_the_manual_plays(cli, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "exports.md").read_text("utf-8")
    book = kit_book("") | {"01-a/boxes/figure.py": manual.split("```python\n")[1].split("```")[0]}
    out = export(cli, tmp_path, "animated-svg", book, "--allow-code")
    assert "transform:translate(" in (out / "boxes-en.animated.svg").read_text("utf-8")
