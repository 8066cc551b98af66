"""How a reader finds a page: named destinations, the outline and page labels."""

from collections.abc import Sequence
from typing import Any

from pypdf import PageObject, PdfWriter
from pypdf.generic import Fit

from platebook._figures.pdf_io.objects import add, text, update
from platebook._pdf.pages import PageLayout

Pages = Sequence[tuple[PageObject, PageLayout]]
# Room above a destination, so that its line is not flush with the top of the window.
_HEADROOM = 12


def add_destinations(writer: PdfWriter, pages: Pages, whole_pages: set[str]) -> None:
    """Anchors in `whole_pages` open their page from its top, so that a plate is seen whole."""
    destinations: dict[bytes, list[Any]] = {}
    for page, layout in pages:
        for anchor, (_, y) in layout.anchors:
            top = layout.height if anchor in whole_pages else y + _HEADROOM
            view = [page.indirect_reference, "XYZ", 0, round(top, 2), 0]
            destinations.setdefault(text(anchor), view)
    names = [item for name in sorted(destinations) for item in (name, destinations[name])]
    if names:
        update(writer.root_object, Names={"Dests": add(writer, {"Names": names})})


def add_outline(writer: PdfWriter, pages: Pages) -> None:
    open_items: list[tuple[int, Any]] = []
    for page, layout in pages:
        for bookmark in layout.bookmarks:
            while open_items and open_items[-1][0] >= bookmark.level:
                open_items.pop()
            parent = open_items[-1][1] if open_items else None
            view = Fit.xyz(0, round(bookmark.point[1] + _HEADROOM, 2), 0)
            item = writer.add_outline_item(
                title=bookmark.label, page_number=page, parent=parent, fit=view, is_open=False
            )
            open_items.append((bookmark.level, item))
    if open_items:
        update(writer.root_object, PageMode="UseOutlines")


def add_page_labels(writer: PdfWriter, front_pages: int) -> None:
    """Have a viewer count the front matter in roman numerals, and the body from 1."""
    ranges = [0, {"S": "r"}] * (front_pages > 0) + [front_pages, {"S": "D"}]
    update(writer.root_object, PageLabels={"Nums": ranges})
