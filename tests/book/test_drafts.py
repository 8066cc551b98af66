"""A book.toml whose plates are found by listing folders takes only those that are meant for it."""

from books import MANIFEST, plate, svg, write
from reading import Pdf

DRAFT = "---\ndraft: true\n---\n"
FILES = {
    "book.toml": f"""{MANIFEST}languages = ["en", "zh"]
[selections.few]
title = "Few"
contents = ["soon"]
""",
    ".gitignore": "own/\nmarks.md\n",
    "README.md": "# How to build this",
    "one/en.md": f"{DRAFT}# SECRET part",
    **plate("one/ready", "Ready"),
    "one/ready/zh.md": f"{DRAFT}# SECRET translation",
    **plate("one/soon", "Unfinished", front="draft: true"),
    **plate("own/a", "SECRET plate"),
    "one/marks.md": "# SECRET marks",
    "one/text.md": "# Text",
    "one/text.zh.md": f"{DRAFT}# SECRET chapter",
    "one/long.markdown": "# Missed",
    "one/bare/figure.svg": svg(),
    "one/slides.pptx": "x",
}


def test_drafts_and_ignored_files_stay_out_of_every_edition(cli, tmp_path):
    write(tmp_path / "b", FILES)
    ran = cli("build", "b", "--out", "o", "--jobs", "1")
    assert ran.status == 0, ran.err
    for lang in ("en", "zh"):
        text = " ".join(Pdf(tmp_path / f"o/b-{lang}.pdf").pages)
        assert "Ready" in text and "SECRET" not in text and "Unfinished" not in text
    assert {line for line in ran.out.split("\n") if line.startswith("Left out")} == {
        "Left out drafts: one/en.md, one/text.zh.md, one/ready/zh.md, one/soon/en.md.",
        "Left out what git ignores: own/, one/marks.md.",
        "Left out what is no plate or chapter of book.toml: "
        "one/long.markdown, one/bare/figure.svg.",
        "Left out what Platebook cannot read: one/slides.pptx.",
    }


def test_a_draft_plate_builds_when_it_is_asked_for(built, tmp_path):
    for flags in (("--only", "soon"), ("--select", "few")):
        assert "Unfinished" in built(FILES, *flags, "--jobs", "1").page_of("soon")
    listed = FILES | {"book.toml": f'{MANIFEST}[[parts]]\nfolder = "own"'}
    assert "SECRET plate" in built(listed, "--jobs", "1").page_of("a")


def test_an_export_in_a_plates_folder_is_no_second_figure(cli, tmp_path):
    write(tmp_path, {"book.toml": MANIFEST, **plate("a", "A")})
    (tmp_path / "a/figure.svg").rename(tmp_path / "a/box.svg")
    for _ in range(2):
        assert cli("export", ".", "--format", "svg", "--out", "a", "--jobs", "1").status == 0
