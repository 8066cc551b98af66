"""Finds the cheapest right-angled route between two sets of ports, by A* on a sparse grid."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from platebook._text.geometry import NORMALS, Point, Rect, Side, moved, simplified

CLEARANCE = 13
"""How far a route keeps from boxes where it has room."""
SPACING = 6
"""How far parallel routes keep from each other."""
_BEND = 24
_STUBS = (4, 8)  # Straight lengths at the start, and at the end, where the head goes.
_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))

_State = tuple[int, int, int]
"""A column and a row of the lattice, and the index of the step that led there."""


@dataclass(frozen=True)
class Port:
    """A point where a route may start or end, on one side of an element."""

    point: Point
    side: Side
    cost: float = 0


@dataclass(frozen=True)
class Penalty:
    """An area that costs extra for each point of length that a route runs in it."""

    area: Rect
    price: float


def route(
    starts: Sequence[Port],
    ends: Sequence[Port],
    penalties: Sequence[Penalty],
    lines: tuple[Iterable[float], Iterable[float]],
    favorite: Point,
) -> list[Point]:
    """`lines` are the x and y coordinates that the route may follow. Among routes of equal cost,
    one that passes through the x or y of `favorite` wins.
    """
    stubs = [
        [moved(port.point, NORMALS[port.side], stub) for port in ports]
        for ports, stub in zip((starts, ends), _STUBS, strict=True)
    ]
    points = [*stubs[0], *stubs[1], favorite]
    xs, ys = (sorted({_snap(v) for v in [*lines[a], *(p[a] for p in points)]}) for a in (0, 1))

    def state(port: Port, stub: Point) -> _State:
        outward = list(NORMALS).index(port.side)
        return xs.index(_snap(stub[0])), ys.index(_snap(stub[1])), outward

    sources = {state(port, stub): port for port, stub in zip(starts, stubs[0], strict=True)}
    goals = {state(port, stub): port for port, stub in zip(ends, stubs[1], strict=True)}
    across = _prices(xs, ys, 0, penalties, _snap(favorite[1])).tolist()
    down = _prices(ys, xs, 1, penalties, _snap(favorite[0])).T.tolist()
    path, end = _search(xs, ys, (across, down), sources, goals)
    corners = [(xs[column], ys[row]) for column, row, _ in path]
    return simplified([_snapped(sources[path[0]].point), *corners, _snapped(end.point)])


def _snap(value: float) -> float:
    return round(value, 2)


def _snapped(point: Point) -> Point:
    return _snap(point[0]), _snap(point[1])


def _prices(
    stops: list[float], lanes: list[float], axis: int, penalties: Sequence[Penalty], favorite: float
) -> NDArray[np.float64]:
    """The price of going from each stop to the next along `axis`, in each lane."""
    first, last, lane = np.array(stops[:-1]), np.array(stops[1:]), np.array(lanes)
    prices = np.outer(last - first, np.where(lane == favorite, 1.0, 1.01))
    for penalty in penalties:
        (low, high), (near, far) = penalty.area.span(axis), penalty.area.span(1 - axis)
        inside = np.clip(np.minimum(last, high) - np.maximum(first, low), 0, None)
        prices[:, (near < lane) & (lane < far)] += penalty.price * inside[:, None]
    return prices


def _search(
    xs: list[float],
    ys: list[float],
    prices: tuple[list[list[float]], list[list[float]]],
    sources: dict[_State, Port],
    goals: dict[_State, Port],
) -> tuple[list[_State], Port]:
    aim = Rect.through(*((xs[column], ys[row]) for column, row, _ in goals))
    to_x = [max(aim.x - x, x - aim.right, 0) for x in xs]
    to_y = [max(aim.y - y, y - aim.bottom, 0) for y in ys]
    nowhere = (-1, -1, -1)
    queue = [(port.cost, port.cost, state, nowhere) for state, port in sources.items()]
    queue.sort()
    came_from: dict[_State, _State] = {}
    best: tuple[float, _State, _State] = (float("inf"), next(iter(sources)), next(iter(goals)))
    while queue and queue[0][0] < best[0]:
        _, cost, state, previous = heappop(queue)
        if state in came_from:
            continue
        came_from[state] = previous
        column, row, facing = state
        for turn in (0, 1, 3):
            way, paid = (facing + turn) % 4, cost + _BEND * bool(turn)
            if (goal := (column, row, (way + 2) % 4)) in goals:
                best = min(best, (paid + goals[goal].cost, state, goal))
            i, j = column + _STEPS[way][0], row + _STEPS[way][1]
            if 0 <= i < len(xs) and 0 <= j < len(ys) and (i, j, way) not in came_from:
                paid += prices[way % 2][min(i, column)][min(j, row)]
                heappush(queue, (paid + to_x[i] + to_y[j], paid, (i, j, way), state))
    path = [best[1]]
    while came_from[path[-1]] != nowhere:
        path.append(came_from[path[-1]])
    return path[::-1], goals[best[2]]


def lanes(boxes: Sequence[Rect], routes: Sequence[Sequence[Point]], axis: int) -> list[float]:
    """The grid lines to try: clear of each box, midway between boxes, and next to other routes."""
    spans = [box.span(axis) for box in boxes]
    edges = sorted({_snap(edge) for span in spans for edge in span})
    around = [v for low, high in spans for v in (low - CLEARANCE, high + CLEARANCE)]
    middles = [(a + b) / 2 for a, b in pairwise(edges) if b - a > 5]
    beside = [p[axis] + shift for line in routes for p in line for shift in (-SPACING, SPACING)]
    return around + middles + beside
