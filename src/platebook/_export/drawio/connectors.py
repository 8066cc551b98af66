"""Converts an arrow's SVG path to a draw.io connector, with its route, heads and attachments."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import dist

import numpy as np

from platebook._export.drawio.cells import Connector, Style
from platebook._export.drawio.shapes import outline_points, segments, style_of
from platebook._figures.graphs.drawing import matrix
from platebook._figures.svg.tree import Element
from platebook._preflight.polygons import Points, sampled
from platebook._text.geometry import Point, Rect, magnification

_MERMAID_HEADS = {"point": ("blockThin", 3.4), "circle": ("oval", -5), "cross": ("cross", 0)}
"""By a part of the marker's id: draw.io's name, and how far the line stops short of its end."""
_MERMAID_HEAD_LENGTH = 10
# The arc with which Mermaid lifts one line over another.
_HOP = re.compile(r"A[\d.]+,[\d.]+ 0 0 [01] ")
_STRAY = 0.7  # How many pixels a route may differ from the printed path.
_MOST_CORNERS = 12  # The kit draws a curve as more pieces than this.


def connector_of(shaft: Element, heads: Sequence[Element]) -> Connector:
    """`heads` are the kit's triangles, the one at the end first. Mermaid's are markers."""
    style = style_of(shaft) | {"startArrow": "none", "endArrow": "none"}
    del style["fillColor"]
    level, hops = _HOP.subn("L", shaft.get("d", ""))
    if hops:
        shaft.set("d", level)
        style |= {"jumpStyle": "arc", "jumpSize": 12}
    pieces = list(segments(shaft))
    hull = np.array([point for _, points in pieces for point in points])
    line = outline_points(shaft)
    for index, (side, at, inner) in enumerate((("end", -1, -2), ("start", 0, 1))):
        marker = shaft.get(f"marker-{side}", "").rpartition("-")[2]
        known = next((head for name, head in _MERMAID_HEADS.items() if name in marker), None)
        if heads[index:]:
            tip, *wings = outline_points(heads[index])[:3]
            name, size = "blockThin", dist(tip, np.mean(wings, axis=0))
        elif known:
            scale = magnification(matrix(shaft))
            way = np.subtract(*_simplified(line, 0.1)[[at, inner]])
            name, size = known[0], _MERMAID_HEAD_LENGTH * scale
            tip = line[at] + way / (np.hypot(*way) or 1) * known[1] * scale
        else:
            continue
        line[at] = hull[at] = tip
        # draw.io outlines a head with the line's own pen, which adds to its length.
        size = max(size - 2 * float(style.get("strokeWidth", 0)), 2)
        style |= {f"{side}Arrow": name, f"{side}Fill": 1, f"{side}Size": size}
    route, form = _route(line, hull, {verb for verb, _ in pieces})
    return Connector([(x, y) for x, y in route.tolist()], form | style)


def attachment(side: str, point: Point, box: Rect) -> Style:
    """The style that fixes a connector's `exit` or `entry` to this point, relative to a shape."""
    x, y = point
    style: Style = {f"{side}Perimeter": 0}
    for axis, at, low, size in ("x", x, box.x, box.width), ("y", y, box.y, box.height):
        share = round(min(max((at - low) / (size or 1), 0), 1), 4)
        style |= {f"{side}{axis.upper()}": f"{share:g}", f"{side}D{axis}": at - low - share * size}
    return style


def nearest_on(route: Sequence[Point], point: Point) -> tuple[float, Point]:
    """The nearest place on a route: from -1 at its start to 1 at its end, and as a point."""
    stops = sampled(np.array(route), 1)
    index = int(np.hypot(*(stops - point).T).argmin())
    index = min(max(index, len(stops) // 20), len(stops) - 1 - len(stops) // 20)
    return 2 * index / (len(stops) - 1) - 1, (stops[index][0], stops[index][1])


def _route(line: Points, hull: Points, verbs: set[str]) -> tuple[Points, Style]:
    """Chooses a straight, right-angled, polygonal or curved route, and returns it with its style.
    `hull` includes the path's control points, which turn rounded corners into square ones.
    """
    if len(corners := _simplified(hull, _STRAY)) == 2:
        return corners, {"rounded": 0}
    if all(np.abs(b - a).min() < 1 for a, b in pairwise(corners)):
        rounded = int(bool(verbs & {"quad", "curve"}))
        return corners, {"edgeStyle": "orthogonalEdgeStyle", "rounded": rounded, "arcSize": 14}
    if "curve" not in verbs and len(hull) < _MOST_CORNERS * (3 if "quad" in verbs else 1):
        return corners, {"rounded": int("quad" in verbs), "arcSize": 14}
    return _fit_curve(line), {"curved": 1}


def _fit_curve(line: Points) -> Points:
    """The fewest control points whose curve, as draw.io draws it, follows the line."""
    stops = sampled(line, 1)
    stops = stops[:: max(len(stops) // 200, 1)]
    for slack in (64, 16, 8, 4, 2, 1):
        controls = _simplified(line, slack)
        if len(controls) == 2:
            continue
        weights = _weights(len(controls))
        for _ in range(12):  # Pair each stop with its nearest point of the curve, and fit again.
            gaps = np.linalg.norm(stops[:, None] - weights @ controls, axis=2)
            if max(gaps.min(0).max(), gaps.min(1).max() - np.diff(gaps[0]).max() / 2) < 2 * _STRAY:
                return controls
            rows = np.concatenate([weights[gaps.argmin(1)], weights])
            wanted = np.concatenate([stops, stops[gaps.argmin(0)]])
            wanted = wanted - rows[:, [0, -1]] @ controls[[0, -1]]
            controls[1:-1] = np.linalg.lstsq(rows[:, 1:-1], wanted, rcond=None)[0]
    return _simplified(line, _STRAY / 2)


def _weights(count: int) -> Points:
    """The matrix that takes control points to points on draw.io's curve. That curve has a quadratic
    piece for each control point, between the midpoints of its two segments.
    """
    unit, t = np.eye(count), np.linspace(0, 1, 40)[:, None]
    joints = [unit[0], *((unit[i] + unit[i + 1]) / 2 for i in range(1, count - 2)), unit[-1]]
    arcs = zip(joints[:-1], unit[1:-1], joints[1:], strict=True)
    return np.concatenate([(1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c for a, b, c in arcs])


def _simplified(line: Points, slack: float) -> Points:
    """Drops the points that change the line by at most `slack` (Ramer-Douglas-Peucker)."""
    chord, offsets = line[-1] - line[0], line - line[0]
    along = np.clip(offsets @ chord / (chord @ chord or 1), 0, 1)
    strays = np.hypot(*(offsets - along[:, None] * chord).T)
    if strays[worst := int(strays.argmax())] <= slack:
        return line[[0, -1]]
    halves = _simplified(line[: worst + 1], slack)[:-1], _simplified(line[worst:], slack)
    joined = np.concatenate(halves)
    bends = [not _is_between(*joined[i : i + 3]) for i in range(len(joined) - 2)]
    return np.asarray(joined[[True, *bends, True]])


def _is_between(before: Points, point: Points, after: Points) -> bool:
    return dist(before, point) + dist(point, after) - dist(before, after) < 1e-4
