"""Geometry that only the map needs. Points count from the top left corner."""

from collections.abc import Iterable, Mapping

from platebook._text.geometry import Point

Size = tuple[float, float]
Stations = Mapping[str, Point]
"""The position of each method's station, by its id."""


def manhattan(a: Point, b: Point) -> float:
    """The distance along the axes, which is roughly how a track runs."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def is_bent(a: Point, b: Point) -> bool:
    return a[0] != b[0] and a[1] != b[1]


def count_between(a: Point, b: Point, points: Iterable[Point]) -> int:
    """How many of the points stand between the two, in their row or column."""
    in_line = (p for p in points if a[0] == p[0] == b[0] or a[1] == p[1] == b[1])
    return sum(min(a, b) < point < max(a, b) for point in in_line)


def cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Whether the segments ab and cd cross, other than at an end."""
    return _side(a, b, c) * _side(a, b, d) < 0 and _side(c, d, a) * _side(c, d, b) < 0


def _side(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
