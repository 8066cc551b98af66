"""A figure as an SVG of plain paths and pictures, with its text as outlines.

It is traced from the PDF that the book prints, so every glyph is where the book has it.
"""

import tempfile
from pathlib import Path
from typing import Literal

import typst
from lxml import etree

from platebook._base.diagnostics import SourceError
from platebook._document.figure import Figure
from platebook._figures.svg.tree import XLINK, Element, tag
from platebook._patches.typst_file import traced_image

HREF = f"{{{XLINK}}}href"
_PAGE = """
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#image("figure", format: "{kind}", width: {width}pt)
"""


def outlined(figure: Figure) -> Element:
    """Its user unit is one point, and its origin the upper left corner."""
    root = read(traced_image(draw_with_typst(figure.pdf, "pdf", figure.width, "svg")))
    for picture in root.iter(tag("image")):
        if picture.get("style", "").startswith("image-rendering"):  # Browsers would show blocks.
            del picture.attrib["style"]
    return root


def read(svg: bytes) -> Element:
    """An SVG that we made ourselves, however large its pictures."""
    return etree.fromstring(svg, etree.XMLParser(huge_tree=True, resolve_entities=False))


def draw_with_typst(
    data: bytes, kind: str, width: float, format: Literal["svg", "png"], dpi: float = 72
) -> bytes:
    with tempfile.TemporaryDirectory(prefix="platebook-") as root:
        Path(root, "figure").write_bytes(data)
        page = _PAGE.format(kind=kind, width=width).encode()
        fonts = typst.Fonts(False, False, [])
        try:
            drawn: bytes = typst.compile(  # type: ignore[type-var]
                page, root=root, font_paths=fonts, format=format, ppi=dpi
            )
        except typst.TypstError as error:
            message = f"the figure cannot be traced: {error}"
            raise SourceError(message, "export it with --format pdf") from None
    return drawn
