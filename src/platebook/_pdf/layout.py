"""One section's HTML to a `SectionLayout`. Runs in a worker."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from platebook._base.diagnostics import SourceError
from platebook._pdf import engine
from platebook._pdf.footnotes import place_footnotes
from platebook._pdf.glyph_codes import code_glyphs_by_text
from platebook._pdf.line_ends import mend_line_breaking
from platebook._pdf.pages import Bookmark, Box, FontUse, PageLayout, Point, SectionLayout
from platebook._pdf.printed_text import keep_computed_styles, read_pages
from platebook._pdf.shortcuts import take_shortcuts
from platebook._pdf.stand_ins import FigureStandIn, FormulaStandIn
from platebook._pdf.tagging import marked_ids, read_tags, resolver
from platebook._text import glyphless
from platebook._text.faces import FACES, nearest_face
from platebook._text.formula import Formula

_PT_PER_PX = 0.75
_MARKED_CONTENT = re.compile(rb"/\w+\s*<<\s*/MCID (\d+)\s*>>\s*BDC")
_NEEDED_FOR_RESOURCES = {"/Catalog", "/Pages", "/Page"}


def lay_out_html(
    html: str,
    styles: tuple[str, ...],
    figure_sizes: tuple[Point, ...],
    formulas: tuple[Formula, ...],
    fonts: Path,
) -> SectionLayout:
    font_config = engine.font_configuration(fonts)
    from weasyprint import HTML

    code_glyphs_by_text()
    take_shortcuts()
    mend_line_breaking()
    place_footnotes()
    keep_computed_styles()
    sheets = [engine.style_sheet(text, fonts) for text in styles]
    outlines: dict[str, bytes] = {}
    harvest = _Harvest()
    with engine.complaints() as complaints:
        source = HTML(string=html, url_fetcher=engine.url_fetcher())
        document = source.render(
            font_config,
            stylesheets=[sheet for sheet, _ in sheets],
            cache=_images(figure_sizes, formulas, outlines),
            presentational_hints=True,
        )
        text, lost_images = read_pages(source, document)
        anchors = [dict(page.anchors) for page in document.pages]
        _admit_links_to_other_sections(document)
        document.metadata.lang = document.metadata.lang or "und"  # Binding states the real one.
        resources = document.write_pdf(finisher=harvest, pdf_tags=True, uncompressed_pdf=True)
    pages = tuple(
        _leaf(page, page_anchors, content, tags)
        for page, page_anchors, (content, tags) in zip(
            document.pages, anchors, harvest.pages, strict=True
        )
    )
    blamed = [(index, complaint) for index, (_, found) in enumerate(sheets) for complaint in found]
    unblamed = [(None, complaint) for complaint in complaints]
    used = (*_fonts_used(document), *_text_layer(formulas))
    return SectionLayout(pages, resources, used, outlines, (*blamed, *unblamed), text, lost_images)


def _images(
    sizes: tuple[Point, ...], formulas: tuple[Formula, ...], outlines: dict[str, bytes]
) -> dict[str, object]:
    """WeasyPrint looks in its image cache before it fetches, so the stand-ins wait there."""
    images: dict[str, object] = {}
    for index, size in enumerate(sizes):
        images[f"figure:{index}"] = FigureStandIn(index, *size)
        images[f"thumbnail:{index}"] = FigureStandIn(index, *size, searchable=False)
    for index, formula in enumerate(formulas):
        images[f"formula:{index}"] = FormulaStandIn(formula, outlines)
    return images


def _admit_links_to_other_sections(document: Any) -> None:
    """WeasyPrint drops a link whose anchor it has not seen. Binding knows them all."""
    for page in document.pages:
        for kind, target, *_ in page.links:
            if kind == "internal":
                page.anchors.setdefault(target, (0, 0, 0, 0))


class _Harvest:
    """Takes the pages and tags out of WeasyPrint's PDF, and leaves only their resources in it."""

    def __init__(self) -> None:
        self.pages: list[tuple[bytes, Any]] = []

    def __call__(self, document: Any, pdf: Any) -> None:
        resolve = resolver(pdf)
        pages = [resolve(reference) for reference in pdf.page_references]
        heights = [page.height for page in document.pages]
        for page, tags in zip(pages, read_tags(pdf, heights), strict=True):
            operators = resolve(page["Contents"]).stream
            content = b"\n".join(_as_bytes(operator) for operator in operators)
            self.pages.append((content, tags))
            page.pop("Annots", None)
        pdf.catalog.pop("Names", None)
        resources = resolve(pages[0]["Resources"])
        kept = {item.number for item in _reachable(resources, resolve)}
        for item in pdf.objects:
            kind = item.get("Type") if isinstance(item, dict) else None
            if (
                item.number not in kept
                and kind not in _NEEDED_FOR_RESOURCES
                and item is not pdf.info
            ):
                item.free = "f"


def _reachable(item: Any, resolve: Any) -> Iterator[Any]:
    if isinstance(item, bytes) and item.endswith(b" 0 R"):
        item = resolve(item)
    if getattr(item, "number", None) is not None:
        yield item
    item = getattr(item, "extra", item)
    for child in (
        item.values() if isinstance(item, dict) else item if isinstance(item, list) else ()
    ):
        yield from _reachable(child, resolve)


def _as_bytes(operator: Any) -> bytes:
    if isinstance(operator, bytes):
        return operator
    return bytes(operator.data) if hasattr(operator, "data") else str(operator).encode()


def _leaf(page: Any, anchors: dict[str, Any], content: bytes, tags: Any) -> PageLayout:
    def point(x: float, y: float, *_: float) -> Point:
        return round(x * _PT_PER_PX, 2), round((page.height - y) * _PT_PER_PX, 2)

    # Running heads are marked but belong to no tag; for a screen reader they are artifacts.
    tagged = set(marked_ids(tags))
    content = _MARKED_CONTENT.sub(
        lambda m: m[0] if int(m[1]) in tagged else b"/Artifact BMC", content
    )
    left, top, right, bottom = _extent(page)
    return PageLayout(
        page.width * _PT_PER_PX,
        page.height * _PT_PER_PX,
        zlib.compress(content),
        tags,
        tuple((name, point(*box)) for name, box in anchors.items()),
        tuple(Bookmark(level, label, point(*at)) for level, label, at, _ in page.bookmarks),
        (*point(left, bottom), *point(right, top)),
    )


def _extent(page: Any) -> Box:
    from weasyprint.formatting_structure import boxes

    printed = [
        (box.position_x, box.position_y, box.margin_width(), box.margin_height())
        for area in page._page_box.children
        if not isinstance(area, boxes.MarginBox)
        for box in area.descendants(placeholders=True)
        if isinstance(box, boxes.TextBox | boxes.ReplacedBox)
    ] or [(0, 0, 0, 0)]
    return (
        min(x for x, _, _, _ in printed),
        min(y for _, y, _, _ in printed),
        max(x + width for x, _, width, _ in printed),
        max(y + height for _, y, _, height in printed),
    )


def _text_layer(formulas: tuple[Formula, ...]) -> Iterator[FontUse]:
    if characters := glyphless.characters(word for formula in formulas for word in formula.words):
        glyphs = {code: (glyphless.ADVANCE, text) for code, text in characters.items()}
        yield FontUse(glyphless.NAME, glyphless.FACE, glyphs)


def _fonts_used(document: Any) -> tuple[FontUse, ...]:
    uses = []
    for font in document.fonts.values():
        if not any(face.family == font.family for face in FACES):
            raise SourceError(
                f"the font {font.family!r} is not one of ours", "remove its @font-face"
            )
        glyphs = {
            glyph: (font.widths.get(glyph, 0), text) for glyph, text in font.to_unicode.items()
        }
        uses.append(
            FontUse(font.hash, nearest_face(font.family, font.weight, bool(font.style)), glyphs)
        )
    return tuple(uses)
