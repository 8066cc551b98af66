"""What the pages really show, read from WeasyPrint's tree of boxes."""

from collections import defaultdict
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.document import Document
from weasyprint.formatting_structure import boxes

from platebook._patches.weasyprint import replaces


@replaces(Document, "_build_layout_context")
def _keep_computed_styles(build: Any, html: Any, *arguments: Any) -> Any:
    """WeasyPrint would discard them, and they alone tell which elements a style sheet hides."""
    context = build(html, *arguments)
    html.style_for = context.style_for
    return context


def printed(html: Any, document: Any) -> tuple[str, set[Element]]:
    """The text that lies on the paper, with a line for each block, and the images that do.

    A block stays in one piece across pages. What a style sheet hides counts as printed.
    """
    blocks: dict[Any, list[str]] = defaultdict(list)
    images = set()

    def visit(box: Any, block: Any, page: Any) -> None:
        box = getattr(box, "_box", box)  # An absolutely positioned box is behind a placeholder.
        if isinstance(box, boxes.TextBox | boxes.ReplacedBox):
            across = -box.width <= box.position_x < page.width
            if across and -box.height <= box.position_y < page.height:
                blocks[block].append(getattr(box, "text", ""))
                images.add(box.element)
        elif not isinstance(box, boxes.MarginBox):
            block = box.element if isinstance(box, boxes.BlockContainerBox) else block
            for child in box.children:
                visit(child, block, page)

    for page in document.pages:
        visit(page._page_box, None, page)
    for element in html.etree_element.iterfind("body//*"):
        if (style := html.style_for(element)) and style["display"] == ("none",):
            blocks[element] += element.itertext()
            images.update(element.iter("img"))
    return "\n".join(map("".join, blocks.values())), images


def extent(page: Any) -> tuple[float, float, float, float]:
    """Left, top, right and bottom of a page's text and images, apart from those in its margins."""
    corners = [
        (x := box.position_x, y := box.position_y, x + box.margin_width(), y + box.margin_height())
        for area in page._page_box.children
        if not isinstance(area, boxes.MarginBox)
        for box in area.descendants(placeholders=True)
        if isinstance(box, boxes.TextBox | boxes.ReplacedBox)
    ]
    lefts, tops, rights, bottoms = zip(*corners or [(0, 0, 0, 0)], strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
