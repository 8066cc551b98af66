"""The outlines and paints of an SVG's elements."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np
from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from tinycss2 import color4

from platebook._figures.svg.tree import Element, floats, inherited, length, lineage, name_of
from platebook._preflight.polygons import Points
from platebook._preflight.scene import Color
from platebook._text.geometry import Rect

_T = np.linspace(0, 1, 13)[1:, None]
_CUBIC = np.hstack([(1 - _T) ** 3, 3 * _T * (1 - _T) ** 2, 3 * _T**2 * (1 - _T), _T**3])
_ANGLES = np.linspace(0, 2 * np.pi, 49)
_CIRCLE = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)
# Stands for a gradient or a pattern, which is visible but counts as neither opaque nor one color.
MIXED: Color = (0.5, 0.5, 0.5, 0.5)


def outlines(element: Element) -> tuple[Points, ...]:
    """A shape as lines in its own coordinates. A closed one ends where it starts."""

    def read(*names: str) -> list[float]:
        return [length(element.get(name)) for name in names]

    match name_of(element):
        case "rect":
            x, y, width, height, rx, ry = read("x", "y", "width", "height", "rx", "ry")
            radii = (min(rx or ry, width / 2), min(ry or rx, height / 2))
            return (_rounded(x, y, width, height, radii),) if min(width, height) > 0 else ()
        case "circle" | "ellipse":
            x, y, r, rx, ry = read("cx", "cy", "r", "rx", "ry")
            return (_CIRCLE * (r or rx, r or ry) + (x, y),) if r or (rx and ry) else ()
        case "line":
            return (np.reshape(read("x1", "y1", "x2", "y2"), (2, 2)),)
        case "polygon" | "polyline" as name if len(numbers := floats(element.get("points"))) > 3:
            numbers = numbers[: len(numbers) // 2 * 2]
            return (np.reshape(numbers + numbers[:2] * (name == "polygon"), (-1, 2)),)
        case "path":
            return _path(element.get("d", ""))
    return ()


def paint(element: Element, name: str) -> Color | None:
    """Its `fill` or `stroke`, with every opacity that applies. None if it leaves no mark."""
    value = inherited(element, name, "black" if name == "fill" else "none")
    color = _color(inherited(element, "color", "black") if value == "currentColor" else value)
    if color is None or inherited(element, "visibility") in {"hidden", "collapse"}:
        return None
    opacity = length(inherited(element, f"{name}-opacity"), 1, whole=1)
    for above in lineage(element):
        opacity *= length(above.get("opacity"), 1, whole=1)
    if color[3] * opacity < 0.02:
        return None
    return color if color is MIXED else (*color[:3], min(color[3] * opacity, 1))


@lru_cache(maxsize=1024)
def _color(value: str) -> Color | None:
    if value.startswith(("url(", "context-")):
        return MIXED
    color = color4.parse_color(value)
    if not isinstance(color, color4.Color):
        return None
    red, green, blue = color.to("srgb").coordinates
    return red, green, blue, color.alpha


def _rounded(x: float, y: float, width: float, height: float, radii: tuple[float, float]) -> Points:
    rx, ry = radii
    left, top, right, bottom = Rect(x, y, width, height).grown(-rx, -ry).corners
    arcs = [
        _CIRCLE[12 * quarter : 12 * quarter + 13 : 3 if rx else 13] * radii + center
        for quarter, center in enumerate((right, bottom, left, top))
    ]
    return np.concatenate([*arcs, arcs[0][:1]])


class _Flattener(BasePen):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(None)
        self.lines: list[list[Any]] = []

    def _moveTo(self, point: Any) -> None:
        self.lines.append([point])

    def _lineTo(self, point: Any) -> None:
        self.lines[-1].append(point)

    def _curveToOne(self, *points: Any) -> None:
        self.lines[-1] += (_CUBIC @ np.array([self.lines[-1][-1], *points])).tolist()

    def _closePath(self) -> None:
        self.lines[-1].append(self.lines[-1][0])


@lru_cache(maxsize=4096)
def _path(data: str) -> tuple[Points, ...]:
    pen = _Flattener()
    # Like a renderer, keep the part of the path that comes before its first syntax error.
    with suppress(ValueError, LookupError, TypeError, ArithmeticError, AttributeError):
        parse_path(data, pen)
    lines = (np.array(line, float) for line in pen.lines if len(line) > 1)
    return tuple(line for line in lines if np.isfinite(line).all())
