"""What the resolve stage settles across entries, which one file's snapshot cannot show."""

import pytest
from books import BIBLIOGRAPHY, MANIFEST, plate, write

from platebook._document.options import Options
from platebook._pipeline import read_books, resolved_edition

CONTENTS = """
bibliography = "works.bib"
front = ["preface.md"]
[[parts]]
folder = "later"
plates = ["unwritten"]
[[parts]]
folder = "now"
[planned]
unwritten = "Unwritten"
[[paths]]
title = "A path"
description = "After [@alpha2020]."
plates = ["pump"]
"""


@pytest.fixture
def book(tmp_path, world):
    files = plate("now/pump", "Pump", front="sources: [alpha2020]") | {
        "book.toml": MANIFEST + CONTENTS,
        "works.bib": BIBLIOGRAPHY,
        "preface.md": "# Preface\n\nSee [@alpha2020].",
        "later/en.md": "# Later\n\nThis does not print yet [@gamma2021], nor does [](#nothing).",
    }
    (book,) = read_books(write(tmp_path, files), Options(), world, every_language=False)
    return resolved_edition(book, {}, world).book


def test_a_part_with_no_page_yet_cites_and_links_nothing(book, world):
    assert [work.key for work in book.works] == ["alpha2020"]
    assert not world.report.diagnostics


def test_back_links_are_in_reading_order(book):
    assert book.cited_at == {"alpha2020": ["preface:cite:1", "book:paths:cite:1", "pump:cite:1"]}
