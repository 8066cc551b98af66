"""Read a converted figure's SVG into a scene."""

import base64
import math
from contextlib import suppress
from copy import deepcopy
from itertools import count
from typing import Any

import numpy as np
from fontTools.misc.transform import Transform
from lxml import etree

from platebook._base.diagnostics import SourceError
from platebook._figures.images.pixels import opened
from platebook._figures.svg.geometry import transform_of
from platebook._figures.svg.tree import Element, floats, font_size, inherited, length, name_of
from platebook._preflight.polygons import Points, box_of, moved
from platebook._preflight.scene import SMALLEST_PICTURE, FigureScene, Owner, SceneShape, TextRun
from platebook._preflight.svg_shapes import MIXED, outlines, paint
from platebook._preflight.svg_text import is_plainly_set, text_spans
from platebook._text.geometry import Edges, Rect, magnification

Owners = tuple[Owner, ...]
_MOST_ELEMENTS = 200_000


def read_svg(svg: str, width: float, height: float) -> FigureScene:
    root = etree.fromstring(svg, etree.XMLParser(huge_tree=True, resolve_entities=False))
    x, y, across, down = floats(root.get("viewBox"))
    reader = _SvgReader(root)
    for child in root:
        reader.visit(child, Transform().scale(width / across, height / down).translate(-x, -y), ())
    return reader.scene


class _SvgReader:
    def __init__(self, root: Element) -> None:
        self.scene = FigureScene()
        self._ids = {element.get("id"): element for element in reversed(list(root.iter()))}
        self._order = count()

    def visit(self, element: Element, matrix: Transform, owners: Owners) -> None:
        if not isinstance(element.tag, str) or element.get("display") == "none":
            return
        matrix = matrix.transform(transform_of(element))
        if (order := next(self._order)) > _MOST_ELEMENTS:
            raise SourceError("it has too many elements")
        if kind := element.get("data-kind"):
            ends = (element.get("data-from", ""), element.get("data-to", ""))
            owners = (*owners, Owner(kind, element.get("id", ""), ends))
            self.scene.badges += [element.get("data-step", "")] * (kind == "badge")
        place = {"order": order, "owners": owners, "parent": element.getparent()}
        match "formula" if element.get("data-box") else name_of(element):
            case "g" | "a" | "switch" | "svg":
                for child in list(element):
                    self.visit(child, matrix.transform(_viewport(element)), owners)
            case "use":
                self._use(element, matrix, owners)
            case "formula":
                self._formula(element, matrix, place)
            case "text":
                self._text(element, matrix, place)
            case "image":
                self._image(element, matrix)
            case _:
                self._shape(element, matrix, place)

    def _use(self, use: Element, matrix: Transform, owners: Owners) -> None:
        if (target := self._ids.get(use.get("href", "")[1:])) is None:
            return
        use.append(copy := deepcopy(target))  # It inherits from where it is used.
        if name_of(copy) == "symbol":
            copy.tag = use.tag.replace("}use", "}svg")
            copy.attrib.update({side: use.get(side, "") for side in ("width", "height")})
        self.visit(copy, matrix.translate(length(use.get("x")), length(use.get("y"))), owners)
        use.remove(copy)

    def _shape(self, element: Element, matrix: Transform, place: dict[str, Any]) -> None:
        if not (lines := outlines(element)):
            return
        width = length(inherited(element, "stroke-width"), 1) * magnification(matrix)
        shape = SceneShape(
            lines=tuple(moved(line, matrix) for line in lines),
            fill=paint(element, "fill") if max(map(len, lines)) > 2 else None,
            stroke=paint(element, "stroke") if width > 0 else None,
            width=width,
            is_rectangle=name_of(element) == "rect",
            has_arrowhead=any("url" in inherited(element, f"marker-{e}") for e in ("start", "end")),
            **place,
        )
        self.scene.shapes.append(shape)

    def _text(self, text: Element, matrix: Transform, place: dict[str, Any]) -> None:
        plain = is_plainly_set(text)
        for span in text_spans(text):
            fill, stroke = (paint(span.owner, name) for name in ("fill", "stroke"))
            size = font_size(span.owner) * _vertical_scale(matrix)
            if not ((fill or stroke) and size > 0):
                continue
            at = matrix.translate(span.x, span.y)
            run = TextRun(
                text=span.text,
                size=size,
                color=fill if fill is not MIXED and stroke in (None, fill) else None,
                glyphs=_quads(span.glyphs if plain else [], at),
                spaces=_quads(span.spaces if plain else [], at),
                baseline=moved([(0, 0), (span.advance, 0)], at),
                group=_kit_label(text),
                **place,
            )
            self.scene.runs.append(run)

    def _formula(self, group: Element, matrix: Transform, place: dict[str, Any]) -> None:
        """One run for each of its colors, so that each is checked for contrast."""
        boxes: dict[Any, list[Edges]] = {}
        for mark in group:
            if (lines := outlines(mark)) and (color := paint(mark, "fill")):
                ink = moved(np.concatenate(lines), transform_of(mark))
                boxes.setdefault(color, []).append(box_of(ink).edges)
        width = [*floats(group.get("data-box")), 0, 0, 0][2]
        for index, (color, marks) in enumerate(boxes.items()):
            run = TextRun(
                text="" if index else f"${group.get('data-tex', '')}$",
                size=_vertical_scale(matrix),
                color=color,
                glyphs=_quads(marks, matrix),
                baseline=moved([(0, 0), (width, 0)], matrix),
                is_formula=True,
                group=_kit_label(group),
                **place,
            )
            self.scene.runs.append(run)

    def _image(self, image: Element, matrix: Transform) -> None:
        sides = [length(image.get(side)) * magnification(matrix) for side in ("width", "height")]
        data = next((str(v) for key, v in image.items() if str(key).endswith("href")), "")
        with suppress(SourceError, ValueError):  # An SVG, for one, has no resolution.
            with opened(base64.b64decode(data.partition("base64,")[2])) as picture:
                pixels = picture.size
            if min(sides) > 0 and min(pixels) >= SMALLEST_PICTURE:
                self.scene.resolutions.append(72 * max(pixels[0] / sides[0], pixels[1] / sides[1]))


def _viewport(element: Element) -> Transform:
    """The transform that a nested `<svg>` applies to its content."""
    if name_of(element) != "svg":
        return Transform()
    x, y, width, height = (length(element.get(name)) for name in ("x", "y", "width", "height"))
    view = floats(element.get("viewBox"))
    if len(view) != 4 or min(*view[2:], width, height) <= 0:
        return Transform().translate(x, y)
    across, down = width / view[2], height / view[3]
    if element.get("preserveAspectRatio") != "none":
        across = down = min(across, down)
    centered = Transform().translate(x + width / 2, y + height / 2).scale(across, down)
    return centered.translate(-view[0] - view[2] / 2, -view[1] - view[3] / 2)


def _vertical_scale(matrix: Transform) -> float:
    """The factor by which the matrix scales the height of text, ignoring narrowing and slant."""
    return magnification(matrix) ** 2 / (math.hypot(matrix.xx, matrix.xy) or 1)


def _quads(boxes: list[Edges], matrix: Transform) -> Points:
    return moved(np.reshape([Rect.from_edges(*box).corners for box in boxes], (-1, 4, 2)), matrix)


def _kit_label(element: Element) -> str:
    """The id of the group that the kit puts around one label, or "" if there is none."""
    parent = element.getparent()
    name = "" if parent is None else parent.get("id", "")
    return name if name.startswith("text-") else ""
