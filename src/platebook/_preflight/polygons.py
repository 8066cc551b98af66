"""Convex outlines and lines in the plane, as arrays of points."""

import numpy as np
from fontTools.misc.transform import Transform
from numpy.typing import ArrayLike, NDArray

from platebook._text.geometry import Rect

Points = NDArray[np.float64]
"""Any array whose last axis is x and y."""

_MOST_SAMPLES = 20_000


def moved(points: ArrayLike, matrix: Transform) -> Points:
    a, b, c, d, e, f = matrix
    return np.asarray(np.asarray(points, float) @ [[a, b], [c, d]] + (e, f), float)


def box_of(points: Points) -> Rect:
    flat = points.reshape(-1, 2)
    return Rect.from_edges(*flat.min(0).tolist(), *flat.max(0).tolist())


def sampled(line: Points, step: float = 0.3) -> Points:
    """Points along a line, at most `step` apart."""
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(line, axis=0).T))])
    stops = np.linspace(0, along[-1], min(int(along[-1] / step) + 2, _MOST_SAMPLES))
    return np.stack([np.interp(stops, along, line[:, axis]) for axis in (0, 1)], axis=1)


def hull(points: Points) -> Points:
    """The convex hull of the points, by Andrew's monotone chain."""
    ordered = sorted(set(map(tuple, points.reshape(-1, 2).round(3).tolist())))
    outline: list[tuple[float, ...]] = []
    for sweep in (ordered, ordered[::-1]):
        half: list[tuple[float, ...]] = []
        for x, y in sweep:
            while len(half) > 1:
                (ax, ay), (bx, by) = half[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                half.pop()
            half.append((x, y))
        outline += half[:-1]
    return np.array(outline or ordered)


def depth(points: Points, outline: Points) -> NDArray[np.float64]:
    """How far inside a convex outline each point lies. Outside, it is negative."""
    normals = _normals(outline)
    inward = np.where(((outline.mean(0) - outline) * normals).sum(1) < 0, -1, 1)
    distances = (points @ normals.T - (outline * normals).sum(1)) * inward
    return np.asarray(distances.min(-1))


def penetration(first: Points, second: Points) -> float:
    """How far two convex outlines must move to separate, or a negative number if they are apart."""
    axes = np.concatenate([_normals(first), _normals(second)]).T
    a, b = first @ axes, second @ axes
    return float(np.minimum(a.max(0) - b.min(0), b.max(0) - a.min(0)).min())


def enclosed(points: Points, outlines: tuple[Points, ...]) -> NDArray[np.bool_]:
    """Which of the points lie inside the outlines by the even-odd rule. They need not be convex."""
    x, y = points[:, :1], points[:, 1:]
    crossings = np.zeros(len(points), int)
    for outline in outlines:
        (ax, ay), (bx, by) = outline.T, np.roll(outline, -1, 0).T
        rise = np.where(ay == by, 1, by - ay)
        crossings += (((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / rise)).sum(1)
    return np.asarray(crossings % 2 == 1)


def _normals(outline: Points) -> Points:
    edges = np.roll(outline, -1, 0) - outline
    lengths = np.hypot(*edges.T)[:, None]
    return np.asarray(edges[:, ::-1] * (-1, 1) / np.maximum(lengths, 1e-12))
