"""Every measure of a page follows from the book's paper."""

from dataclasses import replace

from books import MANIFEST, svg, write
from reading import Pdf

from platebook._base.paper import MM, Paper
from platebook._document.options import Options
from platebook._pdf.profiles import PROFILES
from platebook._pipeline import lay_out_edition, read_books, write_pdf

TERMS = " + ".join(f"x_{{{n}}}" for n in range(16))
CHAPTER = f"""
# Small pages

{"Words that fill the line, and go on to fill the page. " * 90}

## Wide things

![A wide box.](wide.svg)

$$y = {TERMS}$$

{"| Unbreakableword " * 5}|
{"|---" * 5}|
{"| cell " * 5}|

The last words.
"""


def test_a4_and_letter_share_their_text_blocks():
    blocks = [(170 * MM, 246 * MM), (254 * MM, 174 * MM), (380 * MM, 246 * MM)]
    assert Paper.parse("A4").text_blocks() == Paper.parse("Letter").text_blocks() == blocks


def test_a_book_on_a5_keeps_everything_inside_its_margins(tmp_path, world):
    write(tmp_path, {"book.toml": MANIFEST, "a.md": CHAPTER, "wide.svg": svg(width=900, size=30)})
    (book,) = read_books(world.files.root, Options(), world, every_language=False)
    paged = lay_out_edition(replace(book, paper="A5"), PROFILES["screen"], world)
    (tmp_path / "a5.pdf").write_bytes(write_pdf(paged, world).data)
    pdf = Pdf(tmp_path / "a5.pdf")
    assert not world.report.diagnostics
    assert "The last words." in pdf.text
    for index in range(1, len(pdf.pages)):  # The cover's band runs to the edge.
        assert pdf.size(index) == (420, 595)
        inked = (pdf.pixels(index) < 250).any(-1)
        assert inked[:, 38:382].any() and not inked[:, :38].any() and not inked[:, 382:].any(), (
            index
        )
