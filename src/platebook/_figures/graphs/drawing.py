"""Where things are in an SVG that a layout engine drew, once its styles are attributes."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from math import ceil, dist

from fontTools.misc.transform import Identity, Transform
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path
from lxml import etree

from platebook._figures.svg import tree, values
from platebook._figures.svg.font_substitutes import substitute_font
from platebook._figures.svg.geometry import transform_of
from platebook._figures.svg.tree import Element, font_size, inherited, name_of
from platebook._text import shaping
from platebook._text.faces import SANS
from platebook._text.formula import numbers
from platebook._text.geometry import Point, Rect, between, bezier
from platebook._text.shaping import Font

_ENGINES_FONTS = {"", "sans-serif", "trebuchet ms", "open sans", "recursive variable"}
SHAPES = ("rect", "circle", "ellipse", "polygon", "polyline", "path", "line")


def fragment(markup: str) -> Element:
    """The one element that `markup` writes, in SVG's namespace."""
    return etree.fromstring(f'<svg xmlns="{tree.SVG}">{markup}</svg>')[0]


def classes(element: Element) -> list[str]:
    return element.get("class", "").split()


def with_class(root: Element, name: str) -> list[Element]:
    return [element for element in root.iter("{*}*") if name in classes(element)]


def of_kind(root: Element, kind: str) -> list[Element]:
    return [element for element in root.iter("{*}g") if element.get("data-kind") == kind]


def first_shape(group: Element) -> Element:
    return next((element for element in group.iter("{*}*") if name_of(element) in SHAPES), group)


def engine_font(element: Element) -> Font:
    family, weight, style = (inherited(element, f"font-{p}") for p in ("family", "weight", "style"))
    return font_from(family, font_size(element), weight, style)


def font_from(families: str, size: float, weight: str | None, style: str) -> Font:
    """The font of ours that replaces one described by CSS properties."""
    is_default = families.partition(",")[0].strip("'\" ").lower() in _ENGINES_FONTS
    family = SANS if is_default else substitute_font(families).family
    return Font(family, size, values.weight(weight or ""), style in {"italic", "oblique"})


def matrix(element: Element) -> Transform:
    """The transform from the element's own coordinates to the picture's."""
    result = Identity
    for one in tree.lineage(element):
        result = transform_of(one).transform(result)
    return result


def move(element: Element, x: float, y: float) -> None:
    element.set("transform", f"translate({numbers((x, y))}) {element.get('transform', '')}".strip())


def wrap_in_group(elements: list[Element], attributes: dict[str, str]) -> Element:
    group = etree.Element(f"{{{tree.SVG}}}g", attributes)
    elements[0].addprevious(group)
    group.extend(elements)
    return group


def box_of(*elements: Element) -> Rect:
    parts = (one for element in elements for one in element.iter("{*}*"))
    return Rect.through(*(point for one in parts for point in points(one)))


def text_boxes(element: Element) -> list[Rect]:
    found = (one for one in element.iter("{*}*") if name_of(one) == "text" or one.get("data-tex"))
    return [Rect.through(*points(one)) for one in found]


def points(element: Element) -> list[Point]:
    """A path's course, or the corners of any other element, in the picture's coordinates."""
    return list(matrix(element).transformPoints(own)) if (own := _own_points(element)) else []


def points_along(route: Element, step: float = 3) -> list[Point]:
    """Points all along a path, about `step` apart."""
    return [
        between(a, b, index / count)
        for a, b in pairwise(points(route))
        for count in [ceil(dist(a, b) / step) or 1]
        for index in range(count + 1)
    ]


def fit_canvas(root: Element, points_per_unit: float) -> None:
    """Give the picture its printed size, and room for whatever overhangs the engine's canvas."""
    canvas = Rect(*tree.floats(root.get("viewBox", "")) or (0, 0, 400, 150))
    frames = [box_of(first_shape(group)) for group in of_kind(root, "group")]
    box = Rect.around([canvas, *text_boxes(root), *frames]).grown(20 / points_per_unit)
    root.set("viewBox", numbers((box.x, box.y, box.width, box.height)))
    root.set("width", f"{numbers((box.width * points_per_unit,))}pt")
    root.set("height", f"{numbers((box.height * points_per_unit,))}pt")


def _own_points(element: Element) -> list[Point]:
    get = partial(tree.lengths_of, element)
    match "formula" if element.get("data-box") else name_of(element):
        case "rect" | "formula":
            x, y, w, h = tree.floats(element.get("data-box", "")) or get(*tree.BOX)
            return Rect(x, y, w, h).corners if w else []
        case "circle" | "ellipse":
            x, y, r, rx, ry = get("cx", "cy", "r", "rx", "ry")
            return Rect(x, y).grown(r + rx, r + ry).corners
        case "polygon" | "polyline" | "line":
            flat = tree.floats(element.get("points", "")) or get("x1", "y1", "x2", "y2")
            return list(zip(flat[::2], flat[1::2], strict=False))
        case "path" if not inherited(element, "data-tex"):
            return list(_course(element.get("d", "")))
        case "text":
            return _text_box(element, *get("x", "y")).corners
    return []


def _text_box(text: Element, x: float, y: float) -> Rect:
    pieces = [(text.text, text), *(p for s in text for p in ((s.text, s), (s.tail, text)))]
    width = sum(shaping.width(piece or "", engine_font(holder)) for piece, holder in pieces)
    x -= width * {"middle": 0.5, "end": 1}.get(text.get("text-anchor", ""), 0)
    return Rect(x, y - 0.86 * font_size(text), width, 1.08 * font_size(text))


def _course(path: str) -> Iterator[Point]:
    """Points along SVG path data, with each curve flattened."""
    pen, here = RecordingPen(), (0.0, 0.0)
    parse_path(" ".join(path.split()), pen)  # It takes a line end in an arc for a number.
    for command, given in pen.value:
        if command in {"curveTo", "qCurveTo"}:
            yield from bezier(here, *given, steps=8)[1:-1]
        if given:
            yield (here := given[-1])
