"""No command replaces a file that is someone's work."""

import shutil
import subprocess

import pytest
from books import svg, write
from lxml import etree
from PIL import Image
from pypdf import PdfWriter
from pypdf.annotations import Text

from platebook._base.ownership import Origin, origin_of

TEXT = "# Thesis\n\n```mermaid\nflowchart LR\n A --> B\n```\n"
THEIRS = b"Years of work."


def export(format):
    return f"export thesis.md --out o --format {format}"


WRITERS = {
    "build thesis.md": "thesis.pdf",
    "build thesis.md --png --out o": "o/thesis-en.png",
    "poster thesis.md --paper A4": "thesis.pdf",
    export("slides"): "o/thesis-slides-en.pdf",
    export("animated-svg"): "o/thesis-1-en.animated.svg",
    **{export(f): f"o/thesis-1-en.{f}" for f in ("svg", "png", "eps", "pdf", "drawio")},
    **{export(f"{f} --width 200"): f"o/thesis-1-en.{f}" for f in ("gif", "mp4")},
}


@pytest.mark.parametrize(("command", "name"), WRITERS.items())
def test_only_our_own_file_is_replaced_unasked(cli, tmp_path, command, name):
    if name.endswith(".mp4") and not shutil.which("ffmpeg"):
        pytest.skip("needs ffmpeg")
    target, arguments = tmp_path / name, [*command.split(), "--jobs", "1"]
    write(tmp_path, {"thesis.md": TEXT, name: THEIRS})
    refused = cli(*arguments)
    assert (refused.status, target.read_bytes()) == (2, THEIRS)
    assert f"{name} exists, and Platebook did not write it" in refused.err
    assert "--force" in refused.err

    assert cli(*arguments, "--force").status == 0
    first = target.read_bytes()
    write(tmp_path, {"thesis.md": TEXT.replace("B\n", "Changed\n")})
    assert cli(*arguments).status == 0
    assert target.read_bytes() != first
    match target.suffix:  # The mark leaves each file sound.
        case ".svg" | ".drawio":
            assert len(etree.parse(target).getroot())
        case ".png":
            Image.open(target).verify()
        case ".gif":
            assert Image.open(target).n_frames > 1
        case ".eps":
            assert target.read_bytes().endswith(b"\n%%EOF\n")
        case ".mp4":
            played = ["ffmpeg", "-v", "error", "-i", target, "-f", "null", "-"]
            assert subprocess.run(played, capture_output=True, check=True).stderr == b""


def test_the_refusal_comes_before_figures_are_drawn(cli, tmp_path):
    write(tmp_path, {"a.md": "# A\n\n![x](x.svg)", "x.svg": "no drawing", "a.pdf": THEIRS})
    for command in ("build", "poster"):
        assert "did not write it" in cli(command, "a.md").err
    write(tmp_path, {"a-1-en.png": THEIRS})
    assert "did not write it" in cli("export", "a.md", "--format", "png", "--out", ".").err


def test_an_annotated_book_and_an_edited_export_are_kept(cli, tmp_path):
    write(tmp_path, {"thesis.md": TEXT, "thesis.pdf": b""})
    assert cli("build", "thesis.md").status == cli(*export("drawio").split()).status == 0
    annotated = PdfWriter(tmp_path / "thesis.pdf", incremental=True)
    annotated.add_annotation(0, Text(rect=(0, 0, 9, 9), text="Check this"))
    annotated.write(tmp_path / "thesis.pdf")
    drawing = tmp_path / "o/thesis-1-en.drawio"
    drawing.write_bytes(drawing.read_bytes().replace(b"\n", b"\r\n"))
    assert origin_of(drawing) == Origin.OURS
    drawing.write_bytes(drawing.read_bytes().replace(b"#FFFFFF", b"#FFFF00"))
    for command in ("build thesis.md", export("drawio")):
        assert "was edited after Platebook wrote it" in cli(*command.split()).err


def test_not_even_force_replaces_a_source(cli, tmp_path):
    write(tmp_path, {"a.md": "# A\n\n![x](a-en.png)", "notes.md": THEIRS})
    Image.new("RGB", (99, 99), "red").save(tmp_path / "a-en.png")
    assert "one of the sources" in cli("build", "a.md", "--png", "--out", ".", "--force").err
    for command in ("build", "poster"):
        ran = cli(command, "a.md", "-o", "notes.md", "--force")
        assert (ran.status, "does not end in .pdf" in ran.err) == (2, True)
    assert (tmp_path / "notes.md").read_bytes() == THEIRS


def test_a_page_picture_from_before_marks_is_ours_and_its_look_alikes_are_not(tmp_path):
    def origin(name, size, level):
        Image.new("RGB", size).save(tmp_path / name, compress_level=level)
        return origin_of(tmp_path / name)

    assert origin("a-en.png", (1191, 1684), 3) == Origin.OURS
    assert origin("scan.png", (1191, 1684), 3) == Origin.FOREIGN
    assert origin("b-en.png", (1191, 1684), 6) == Origin.FOREIGN
    assert origin("c-en.png", (800, 600), 3) == Origin.FOREIGN


def test_exports_from_before_marks_are_ours(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("platebook._commands.output.marked", lambda data, _: data)
    write(tmp_path, {"thesis.md": TEXT, "theirs-en.svg": svg()})
    for format in ("svg", "png", "eps", "drawio"):
        assert cli(*export(format).split(), "--jobs", "1").status == 0
        assert origin_of(tmp_path / f"o/thesis-1-en.{format}") == Origin.OURS
    assert origin_of(tmp_path / "theirs-en.svg") == Origin.FOREIGN
