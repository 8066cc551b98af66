"""What a section's pages really show, read from WeasyPrint's boxes. Runs in workers."""

from collections import defaultdict
from functools import cache
from typing import Any


@cache
def keep_computed_styles() -> None:
    """WeasyPrint throws away the styles of elements that make no box."""
    from weasyprint.document import Document

    build = Document._build_layout_context

    def build_and_keep(html: Any, *arguments: Any) -> Any:
        context = build(html, *arguments)
        html.style_for = context.style_for
        return context

    Document._build_layout_context = staticmethod(build_and_keep)


def read_pages(html: Any, document: Any) -> tuple[str, tuple[str, ...]]:
    """The text on the paper, a line for each block, and the alt text of each image that is not.

    A block stays in one piece across pages. What a style sheet hides counts as printed.
    """
    from weasyprint.formatting_structure import boxes

    blocks: dict[Any, list[str]] = defaultdict(list)
    images = set()

    def visit(box: Any, block: Any, page: Any) -> None:
        box = getattr(box, "_box", box)  # Behind an absolute placeholder.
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
    repeated = set(html.etree_element.iterfind(".//div[@class='head-left']//img"))
    repeated |= set(html.etree_element.iterfind(".//div[@class='head-right']//img"))
    absent = (e for e in html.etree_element.iter("img") if e not in images and e not in repeated)
    ours = (
        e.get("alt", "") for e in absent if e.get("src", "").startswith(("figure:", "formula:"))
    )
    return "\n".join(map("".join, blocks.values())), tuple(ours)
