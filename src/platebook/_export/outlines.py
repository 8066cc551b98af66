"""A figure as an SVG of plain paths and pictures, with its text as outlines.

It is traced from the PDF that the book prints, so every glyph is where the book has it.
"""

from typing import Literal

from lxml import etree

from platebook._document.figure import Figure
from platebook._figures.svg.render import run_typst
from platebook._figures.svg.tree import XLINK, Element, tag
from platebook._patches.typst_file import traced_image

HREF = f"{{{XLINK}}}href"
_PAGE = """
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#image("figure", format: "{kind}", width: {width}pt)
"""


def outlined(figure: Figure) -> Element:
    """The figure traced from its PDF. The unit is a point, and the origin is at the upper left."""
    root = read(traced_image(draw_with_typst(figure.pdf, "pdf", figure.width, "svg")))
    for picture in root.iter(tag("image")):
        if picture.get("style", "").startswith("image-rendering"):  # Browsers would show blocks.
            del picture.attrib["style"]
    return root


def read(svg: bytes) -> Element:
    """Parses an SVG that we made ourselves, so lxml's limit on the size of images is lifted."""
    return etree.fromstring(svg, etree.XMLParser(huge_tree=True, resolve_entities=False))


def draw_with_typst(
    data: bytes, kind: str, width: float, format: Literal["svg", "png"], dpi: float = 72
) -> bytes:
    page = _PAGE.format(kind=kind, width=width).encode()
    failure = "the figure cannot be traced", "export it with --format pdf"
    return bytes(run_typst(page, data, failure, (), format=format, ppi=dpi))
