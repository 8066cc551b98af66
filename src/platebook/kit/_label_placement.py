"""Finds a clear place for the label of an arrow or a curve."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from math import dist

import numpy as np

from platebook._text import geometry
from platebook._text.geometry import NORMALS, Point, Rect, Side, between, heading, moved, walk

Candidate = tuple[Rect, float]
"""A place for a label, and its cost before any overlap is counted."""

_GAP = 2.2
_CLASH = 100


class Obstacles:
    """What labels must keep off: boxes, lines and each other."""

    def __init__(self, boxes: Iterable[Rect], lines: Iterable[Sequence[Point]], room: Rect) -> None:
        self._boxes, self._room = list(boxes), room
        self.tints: list[Rect] = []
        """Tinted areas. A label that crosses the edge of one costs more."""
        dots = [dot for line in lines for dot in _sample_points(line)]
        self._x, self._y = np.array(dots).reshape(-1, 2).T

    def cost(self, spot: Candidate) -> float:
        rect, cost = spot
        ink = rect.grown(0.8, -0.4)
        clash = sum(ink.shared_area(box) for box in self._boxes) / 4 + self._points_in(ink)
        outside = rect.width * rect.height - rect.shared_area(self._room)
        cost += 2 * any(0 < rect.shared_area(t) < rect.width * rect.height - 1 for t in self.tints)
        near = rect.grown(5)
        crowding = self._points_in(near) / 25 + sum(map(near.shared_area, self._boxes)) / 20
        return cost + (_CLASH + clash if clash else 0) + outside / 8 + min(crowding, 3)

    def clashes(self, rect: Rect) -> bool:
        ink = rect.grown(0, -1)
        return bool(self._points_in(ink)) or any(ink.shared_area(box) > 1 for box in self._boxes)

    def add(self, rect: Rect) -> None:
        self._boxes.append(rect.grown(1.5, 0))

    def _points_in(self, rect: Rect) -> int:
        across = (rect.x < self._x) & (self._x < rect.right)
        return int(np.count_nonzero(across & (rect.y < self._y) & (self._y < rect.bottom)))


def along(
    line: Sequence[Point],
    size: Point,
    preferred: float,
    weight: float,
    side: Side | None = None,
    lean: Point | None = None,
) -> Iterator[Candidate]:
    """Places on both sides of a line. `weight` is the cost of straying from `preferred`."""
    total = geometry.length(line)
    # A plotted curve may be noisy: take its heading over a stretch, and try wider gaps.
    stretch, gaps = (total / 20, (_GAP, 5, 9)) if len(line) > 45 else (0.01, (_GAP,))
    for fraction in (preferred, *(n / 20 for n in range(1, 20))):
        at = fraction * total
        x, y = heading(walk(line, max(at - stretch, 0))[0], walk(line, at + stretch)[0])
        point = walk(line, at)[0]
        for normal, gap in product(((y, -x), (-y, x)), gaps):
            if side and np.dot(normal, NORMALS[side]) < 0.01:
                continue
            reach = (abs(normal[0]) * size[0] + abs(normal[1]) * size[1]) / 2
            center = moved(point, normal, reach + gap + 1.3 * abs(normal[0]))
            # Above or to the right is usual.
            is_below = normal[1] > normal[0] * 0.9
            unusual = 2 * (np.dot(normal, lean) < 0) if lean else 0.3 * is_below
            cost = weight * abs(fraction - preferred) + float(unusual) + (gap - _GAP) * 0.6
            yield Rect(*center).centered(size), cost


def around(rect: Rect, size: Point, side: Side | None = None) -> Iterator[Candidate]:
    """Places next to a point or a small mark."""
    ways = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)]
    for rank, way in enumerate([NORMALS[side]] if side else ways):
        for gap in (_GAP, 6):
            yield rect.beside(size, way, gap * (0.4 if all(way) else 1)), rank * 0.2 + gap / 3


def longest_middle(line: Sequence[Point]) -> float:
    """The fraction of a route at which its longest stretch has its middle."""
    lengths = [dist(a, b) for a, b in pairwise(line)]
    if len(lengths) > 10 or not sum(lengths):
        return 0.5
    longest = lengths.index(max(lengths))
    return (sum(lengths[:longest]) + lengths[longest] / 2) / sum(lengths)


def _sample_points(line: Sequence[Point]) -> Iterator[Point]:
    for start, end in pairwise(line):
        count = int(dist(start, end) / 1.5) + 1
        yield from (between(start, end, n / count) for n in range(count + 1))
