"""A figure as one SVG file that needs nothing else: not a font, a picture or a style sheet."""

import base64
import io
from collections import defaultdict
from pathlib import Path

import uharfbuzz as hb
from fontTools.ttLib import TTFont
from lxml import etree

from platebook._export.items import ExportItem
from platebook._export.outlines import HREF, outlined, read
from platebook._export.settings import Settings
from platebook._figures.svg.text import font_of
from platebook._figures.svg.tree import XLINK, Element, add, floats, remove, tag, update, written
from platebook._text.faces import Face, nearest_face
from platebook._text.static_fonts import font_file

_NAMESPACES = {
    "xlink": XLINK,
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "dc": "http://purl.org/dc/elements/1.1/",
}
# Browsers would otherwise fake the weights that a face lacks, and round each letter's width.
_TEXT_AS_PRINTED = "font-synthesis:none;text-rendering:geometricPrecision"


def svg_file(item: ExportItem, settings: Settings, fonts: Path) -> bytes:
    """`fonts` is the `font_folder`. A PDF source has no live text to keep, so it is outlined."""
    figure = item.figure
    if figure.svg is None or settings.outline_text:
        root = outlined(figure)
    else:
        root = read(figure.svg.encode())
        embed_fonts(root, fonts)
    return finished(root, item, settings.size_of(figure), settings.transparent)


def finished(
    root: Element, item: ExportItem, size: tuple[float, float], transparent: bool
) -> bytes:
    """Serializes the SVG, after adding its size in points, its background and its metadata."""
    update(root, width=f"{written(size[0])}pt", height=f"{written(size[1])}pt")
    if not transparent:
        x, y, across, down = floats(root.get("viewBox"))
        paper = add(root, "rect", x=x, y=y, width=across, height=down, fill="white", stroke="none")
        root.insert(0, paper)
    _make_portable(root)
    _describe(root, item)
    etree.cleanup_namespaces(root, top_nsmap=_NAMESPACES)
    return etree.tostring(root, encoding="utf-8", xml_declaration=True)


def embed_fonts(root: Element, fonts: Path) -> None:
    """Embeds a subset of each font that the SVG's text uses."""
    used: dict[Face, set[str]] = defaultdict(set)
    for span in root.iter(*map(tag, ("text", "tspan", "textPath"))):
        if words := "".join([span.text or "", *(child.tail or "" for child in span)]):
            font = font_of(span)
            span.set("font-family", f"'{font.family}'")
            used[nearest_face(font.family, font.weight, font.italic)].update(words)
    if used:
        rules = (font_face(face, sorted(map(ord, text)), fonts) for face, text in used.items())
        root.insert(0, add(root, "style", "\n".join(rules)))
        root.set("style", ";".join(filter(None, (root.get("style"), _TEXT_AS_PRINTED))))


def font_face(face: Face, codes: list[int], fonts: Path) -> str:
    """An @font-face rule with a subset of the font. It states its unicode-range, so that it does
    not hide other figures' subsets of the same font in one web page.
    """
    request = hb.SubsetInput()
    request.unicode_set.update(codes)
    request.flags = hb.SubsetFlags.NO_HINTING
    source = hb.Face(hb.Blob.from_file_path(str(font_file(fonts, face))))
    subset = TTFont(io.BytesIO(hb.subset(source, request).blob.data), recalcTimestamp=False)
    subset.flavor, packed = "woff", io.BytesIO()
    subset.save(packed)
    return (
        f"@font-face{{font-family:'{face.family}';font-weight:{face.weight};"
        f"font-style:{'italic' if face.italic else 'normal'};"
        f"unicode-range:{','.join(f'U+{code:X}' for code in codes)};"
        f"src:url(data:font/woff;base64,{base64.b64encode(packed.getvalue()).decode()})}}"
    )


def _make_portable(root: Element) -> None:
    """Rewrites `href` as `xlink:href`, which office programs need, and drops event handlers."""
    for element in root.iter(etree.Element):
        for name, value in element.items():
            if name == "href":
                element.set(HREF, value)
            if name == "href" or str(name).lower().startswith("on"):
                del element.attrib[name]


def _describe(root: Element, item: ExportItem) -> None:
    for old in list(root.iterchildren(tag("title"), tag("desc"))):
        remove(old)
    facts, rdf = item.facts, f"{{{_NAMESPACES['rdf']}}}"
    metadata = add(root, "metadata")
    about = etree.SubElement(etree.SubElement(metadata, f"{rdf}RDF"), f"{rdf}Description")
    for name, value in facts.items():
        etree.SubElement(about, f"{{{_NAMESPACES['dc']}}}{name}").text = value
    root.insert(0, metadata)
    for name, fact in (("desc", "description"), ("title", "title")):
        if fact in facts:
            root.insert(0, add(root, name, facts[fact]))
    root.set("role", "img")
