"""Turn a release's pages into vector figures for the diff, with the changes marked on them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from pypdf import PdfWriter
from pypdf.generic import DictionaryObject

from platebook._document.figure import Figure
from platebook._figures.pdf_io.content import page_content
from platebook._figures.pdf_io.objects import add, file_bytes, plain_stream, update
from platebook._patches.pypdf_internals import object_table
from platebook._pdf.merge import unmarked
from platebook._release.diff.comparison import MarkedPage
from platebook._text.formula import numbers, pdf_color
from platebook._text.geometry import Edges
from platebook._text.palette import Role

_PAGE_KEY = "Borrowed"


@dataclass
class PageFigures:
    """Makes the figures without copying a book's fonts into each of them.

    In place of resources, each figure holds the index of its page. After the diff is merged,
    `add_resources` gives it that page's resources, so that each font is stored once.
    """

    _pages: list[MarkedPage] = field(default_factory=list)

    def figure(self, marked: MarkedPage, crop: Edges, role: Role) -> Figure:
        drawing = unmarked(page_content(marked.pdf.reader.pages[marked.page]))
        fill, stroke = pdf_color(role.fill), pdf_color(role.stroke)
        underlines = (
            (left, bottom - 0.6, right, bottom + 0.4) for left, bottom, right, _ in marked.words
        )
        outlines = _rectangles(marked.regions, "S")
        under = f"q {fill} rg {_rectangles(marked.words, 'f')} Q q\n"
        over = (
            f"\nQ {stroke} rg {_rectangles(underlines, 'f')} "
            # Dashes on a pale band, so that an outline is not taken for part of the drawing.
            f"1 j {fill} RG 5 w {outlines} {stroke} RG 1.8 w [4 2] 0 d {outlines}"
        )
        writer = PdfWriter()
        update(
            writer.add_blank_page(1, 1),
            MediaBox=crop,
            Contents=add(writer, plain_stream(under.encode() + drawing + over.encode())),
            Resources={_PAGE_KEY: len(self._pages)},
        )
        self._pages.append(marked)
        return Figure(file_bytes(writer), crop[2] - crop[0], crop[3] - crop[1])

    def add_resources(self, writer: PdfWriter) -> None:
        for form in list(object_table(writer)):
            if isinstance(form, DictionaryObject) and f"/{_PAGE_KEY}" in form.get("/Resources", ()):
                placeholder: Any = form["/Resources"]
                source = self._pages[placeholder[f"/{_PAGE_KEY}"]]
                resources = source.pdf.reader.pages[source.page].raw_get("/Resources")
                update(form, Resources=resources.clone(writer))


def _rectangles(boxes: Iterable[Edges], paint: str) -> str:
    return " ".join(
        f"{numbers((left, bottom, right - left, top - bottom))} re {paint}"
        for left, bottom, right, top in boxes
    )
