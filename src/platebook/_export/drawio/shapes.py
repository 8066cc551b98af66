"""Converts SVG shapes to draw.io's built-in shapes, or else to stencils (custom shapes)."""

import base64
import zlib
from collections.abc import Iterator, Sequence
from math import dist
from urllib.parse import quote

import numpy as np
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path

from platebook._export.drawio.cells import UNPAINTED, Style, Vertex
from platebook._export.drawio.labels import hex_color
from platebook._figures.graphs.drawing import matrix
from platebook._figures.svg.tree import Element, floats, inherited, length, name_of
from platebook._preflight.polygons import Points, box_of, moved, sampled
from platebook._preflight.svg_shapes import outlines, paint
from platebook._text.formula import numbers
from platebook._text.geometry import Point, Rect, magnification

Segment = tuple[str, list[Point]]
"""A stencil's name for a piece of a path, and its points."""

_VERBS = {"moveTo": "move", "lineTo": "line", "qCurveTo": "quad", "curveTo": "curve"}


def style_of(shape: Element) -> Style:
    scale = magnification(matrix(shape))
    width = length(inherited(shape, "stroke-width"), 1) * scale
    style = dict(UNPAINTED)
    for name in ("fill", "stroke") if width else ("fill",):
        if color := paint(shape, name):
            style[f"{name}Color"] = hex_color(shape, name)
            style |= {f"{name}Opacity": round(100 * color[3])} if color[3] < 1 else {}
    if style["strokeColor"] != "none":
        style["strokeWidth"] = width
        dashes = [dash * scale for dash in floats(inherited(shape, "stroke-dasharray"))]
        if any(dashes) and all(dashes[1::2]):
            if inherited(shape, "stroke-linecap") == "round":  # draw.io cuts its dashes square.
                cap = 0.7 * width
                dashes = [max(d + (-cap if i % 2 else cap), 1) for i, d in enumerate(dashes)]
            style |= {"dashed": 1, "fixDash": 1, "dashPattern": numbers(tuple(dashes), 1)}
    return style


def is_visible(shape: Element) -> bool:
    return bool(outlines(shape)) and style_of(shape) != UNPAINTED


def outline_points(shape: Element) -> Points:
    return moved(np.concatenate(outlines(shape)), matrix(shape))


def retraces(first: Element, second: Element) -> bool:
    """Whether the second only goes over the outline of the first again."""
    outline, again = sampled(outline_points(first), 1), outline_points(second)
    stops = again[:: len(again) // 200 + 1]
    is_whole = np.allclose(box_of(outline).edges, box_of(again).edges, atol=1)
    return is_whole and bool(np.linalg.norm(stops[:, None] - outline, axis=2).min(1).max() < 1)


def shape_cell(shapes: Sequence[Element]) -> Vertex:
    """Several shapes make one stencil. If they differ in fill, each keeps its own."""
    points = np.concatenate([outline_points(shape) for shape in shapes])
    box = box_of(points)
    form = None if shapes[1:] else _native(shapes[0], points, box)
    if form is None:
        across, down = (max(2 - side, 0) / 2 for side in (box.width, box.height))
        box = box.grown(across, down)
        form = {"shape": _stencil(shapes, box)}
    style = form | style_of(shapes[0])
    # The empty inside of a curve or an outline must not catch the clicks of what lies under it.
    style |= {"pointerEvents": 0} if style["fillColor"] == "none" else {}
    return Vertex("shape", box, style)


def segments(shape: Element) -> Iterator[Segment]:
    place = matrix(shape)
    if name_of(shape) == "path":
        parse_path(shape.get("d", ""), pen := RecordingPen())
        for verb, points in pen.value:
            if verb != "endPath":
                yield _VERBS.get(verb, "close"), list(place.transformPoints(points))
        return
    for line in outlines(shape):
        for index, point in enumerate(place.transformPoints(line.tolist())):
            yield "line" if index else "move", [point]
        if dist(line[0], line[-1]) < 1e-6:
            yield "close", []


def _native(shape: Element, points: Points, box: Rect) -> Style | None:
    """The style of the built-in shape that has this outline, if there is one."""
    if name_of(shape) in {"circle", "ellipse"}:
        return {"shape": "ellipse", "perimeter": "ellipsePerimeter"}
    if name_of(shape) == "rect":
        return _rectangle(length(shape.get("rx")) * magnification(matrix(shape)))
    is_closed = dist(points[0], points[-1]) < 0.5 or paint(shape, "fill")
    if not is_closed or min(box.width, box.height) < 1 or len(outlines(shape)) > 1:
        return None
    half = np.array([box.width, box.height]) / 2
    # With the middles of its edges, so that a triangle on three of the corners does not pass.
    ring = np.abs(np.concatenate([points, (points + np.roll(points, 1, 0)) / 2]) - box.center)
    if np.allclose((ring - half).max(1), 0, atol=0.05):
        return _rectangle(0)
    if np.allclose((ring / half).sum(1), 1, atol=0.01):
        return {"shape": "rhombus", "perimeter": "rhombusPerimeter"}
    radius = float(half.min())
    if np.allclose(np.hypot(*np.maximum(ring - half + radius, 0).T), radius, rtol=0.02):
        return _rectangle(radius)
    return None


def _rectangle(radius: float) -> Style:
    return {"rounded": 1, "absoluteArcSize": 1, "arcSize": 2 * radius} if radius else {"rounded": 0}


def _stencil(shapes: Sequence[Element], box: Rect) -> str:
    colors = [hex_color(shape, "fill") for shape in shapes]
    recolors = len(set(colors)) > 1
    drawn = [
        f'<fillcolor color="{color}"/>' * recolors
        + f"<path>{''.join(_written(segment, box) for segment in segments(shape))}</path>"
        + "<fillstroke/>"
        for shape, color in zip(shapes, colors, strict=True)
    ]
    xml = (
        f'<shape w="{box.width:.2f}" h="{box.height:.2f}" aspect="variable" strokewidth="inherit">'
        f'<foreground><linejoin join="round"/>{"".join(drawn)}</foreground></shape>'
    )
    packed = zlib.compress(quote(xml, safe='<>/=" ').encode(), 9, wbits=-15)
    return f"stencil({base64.b64encode(packed).decode()})"


def _written(segment: Segment, box: Rect) -> str:
    verb, points = segment
    places = (
        f' {axis}{index if points[1:] else ""}="{numbers((value,), 2)}"'
        for index, (x, y) in enumerate(points, 1)
        for axis, value in (("x", x - box.x), ("y", y - box.y))
    )
    return f"<{verb}{''.join(places)}/>"
