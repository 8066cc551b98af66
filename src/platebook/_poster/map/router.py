"""Route tracks on a fine grid, by A* search.

Tracks turn by 45 degrees at a time and cross only at right angles. They enter a station by one
of eight ports, two nodes from its center. Tables with the keys False and True are for thin and
bold tracks.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import product
from math import ceil, floor, inf

from platebook._text.geometry import Point, Rect

PITCH = 14
_HEADINGS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
_STEP = (1.0, 1.5)
"""The cost of a straight step and of a diagonal one. Every other cost is in the same unit."""
_TURN = {False: 2.4, True: 6.0}
_PENALTY_WEIGHT = {False: 1, True: 3}
"""The weight of penalties: a bold track keeps well away from borders and other stations."""
_CROSSING = 60.0
"""A crossing costs more than most links may spend, so they get a tag instead of crossing."""
_SHARED = 0.45
_FREE, _CLOSED = 255, 4
"""Values of `_axis` besides 0 to 3, which give the direction of the track on a node."""
_CLEARANCE = {False: 6.5, True: 11.5}
_HEURISTIC_WEIGHT = 1.15
"""Overestimating the remaining cost makes the search much quicker, and tracks hardly longer."""
_RIM = 3

Step = tuple[int, int]
"""A node, and the heading on which a track reaches it."""


@dataclass(frozen=True)
class Route:
    steps: tuple[Step, ...]
    """From two nodes outside the first station to two nodes outside the last."""
    shared: int
    """How many of the steps it shares with an earlier track of the same net."""
    cost: float
    points: tuple[Point, ...]
    """The route as points, from the center of one station to the center of the other."""


def snap(point: Point) -> Point:
    return round(point[0] / PITCH) * PITCH, round(point[1] / PITCH) * PITCH


class Router:
    def __init__(self, width: float, height: float) -> None:
        self._columns = ceil(width / PITCH) + 2 * _RIM
        self._rows = ceil(height / PITCH) + 2 * _RIM
        count = self._columns * self._rows
        self._moves = [dx + dy * self._columns for dx, dy in _HEADINGS]
        self._walls = {bold: bytearray(b"\1" * count) for bold in _CLEARANCE}
        self._axis = bytearray([_FREE] * count)
        self._penalty = [0.0] * count
        self._diagonals: set[int] = set()
        """The steps that diagonal tracks take, each as the sum of its two nodes."""
        self._arrowheads: set[int] = set()
        """The last steps of diagonal tracks, stored the same way. No track may cross them."""
        self._forks: dict[str, dict[Step, tuple[Step, ...]]] = {}
        self._crossings: set[int] = set()
        for node in self._nodes(Rect(0, 0, width, height).grown(-PITCH / 2)):
            self._walls[False][node] = self._walls[True][node] = 0

    def block(self, box: Rect) -> None:
        for bold, clearance in _CLEARANCE.items():
            for node in self._nodes(box.grown(clearance)):
                self._walls[bold][node] = 1

    def penalize(self, box: Rect, penalty: float) -> None:
        for node in self._nodes(box):
            self._penalty[node] += penalty

    def add_station(self, at: Point) -> None:
        """Close the station's center to tracks, and make passing its ports cost more."""
        for node in self._nodes(Rect(*at, 0, 0).grown(PITCH + 1)):
            self._axis[node] = _CLOSED
        self.penalize(Rect(*at, 0, 0).grown(2 * PITCH + 1), 1.2)

    def find(self, start: Point, end: Point, net: str, bold: bool, limit: float) -> Route | None:
        """The cheapest route, if any costs less than `limit`. It may branch off its own net."""
        walls, forks = self._walls[bold], self._forks.get(net, {})
        # A bold track never enters from the right, where it would block the tracks to children.
        ports = (port for port in self._ports(end, walls) if port[1] or not bold)
        goals = {(node, (heading + 4) % 8) for node, heading in ports}
        spent = {s: _SHARED * len(way) for s, way in forks.items() if s[0] not in self._crossings}
        spent |= {port: 2 + self._penalty[port[0]] for port in self._ports(start, walls)}
        before: dict[Step, Step] = {}
        row, column = divmod(self._node(end), self._columns)

        def remaining(node: int) -> float:
            dy, dx = abs(node // self._columns - row), abs(node % self._columns - column)
            return _HEURISTIC_WEIGHT * (dx + dy / 2 if dx > dy else dy + dx / 2)

        queue = [(cost + remaining(step[0]), cost, step) for step, cost in spent.items()]
        heapify(queue)
        while goals and queue and queue[0][0] < limit:
            _, cost, step = heappop(queue)
            if step in goals:
                steps = [step]
                while steps[-1] in before:
                    steps.append(before[steps[-1]])
                shared = forks.get(steps[-1], ())
                way = (*shared[:-1], *reversed(steps))
                points = (start, *(self._point(node) for node, _ in way), end)
                return Route(way, len(shared), cost, points)
            if cost <= spent[step]:
                for onward, price in self._onward(step, bold, step not in before):
                    if cost + price < spent.get(onward, inf):
                        spent[onward], before[onward] = cost + price, step
                        heappush(queue, (cost + price + remaining(onward[0]), cost + price, onward))
        return None

    def lay(self, route: Route, net: str, bold: bool, open_until: int) -> None:
        """Occupy the route's nodes. Later tracks of the net may branch off before `open_until`."""
        steps, forks = route.steps, self._forks.setdefault(net, {})
        last, arriving = steps[-1]
        if arriving % 2:
            self._arrowheads.add(2 * last + self._moves[arriving])
        if route.shared:
            self._axis[steps[route.shared - 1][0]] = _CLOSED
        for index, (node, heading) in enumerate(steps[route.shared :], route.shared):
            straight = 0 < index < len(steps) - 1 and steps[index + 1][1] == heading
            if self._axis[node] != _FREE:
                self._crossings.add(node)
            crossable = straight and self._axis[node] == _FREE
            self._axis[node] = heading % 4 if crossable else _CLOSED
            if heading % 2:
                self._take_diagonal(node, heading, bold)
            for move in self._moves:
                self._penalty[node + move] += 0.3 if bold else 0.03
            if index < open_until:
                forks[node, heading] = steps[: index + 1]

    def _take_diagonal(self, node: int, heading: int, bold: bool) -> None:
        self._diagonals.add(2 * node - self._moves[heading])
        # The next diagonal is so close that a bold track leaves no room for another on it.
        for side in (heading - 1, (heading + 1) % 8) if bold else ():
            if self._axis[flank := node - self._moves[side]] == _FREE:
                self._axis[flank] = heading % 4

    def _onward(self, step: Step, bold: bool, first: bool) -> Iterator[tuple[Step, float]]:
        """The steps that can follow `step`, with their costs. A track cannot turn on a crossing."""
        node, facing = step
        moves, axis, walls, turn = self._moves, self._axis, self._walls[bold], _TURN[bold]
        crossing = axis[node] != _FREE and not first
        for heading in (facing,) if crossing else (facing, (facing + 1) % 8, (facing - 1) % 8):
            there = node + moves[heading]
            if walls[there] or axis[there] not in (_FREE, (heading + 2) % 4):
                continue
            penalty = _PENALTY_WEIGHT[bold] * self._penalty[there]
            price = _STEP[heading % 2] + penalty + turn * (heading != facing)
            crossings = int(axis[there] != _FREE)
            if heading % 2:
                if walls[node + moves[heading - 1]] or walls[node + moves[(heading + 1) % 8]]:
                    continue
                if node + there in self._arrowheads:
                    continue
                crossings += node + there in self._diagonals
            yield (there, heading), price + _CROSSING * crossings * (1 + self._penalty[there])

    def _ports(self, station: Point, walls: bytearray) -> Iterator[Step]:
        middle = self._node(station)
        for heading, move in enumerate(self._moves):
            port = middle + 2 * move
            sides = (self._moves[heading - 1], self._moves[(heading + 1) % 8]) * (heading % 2)
            way = (middle + move, port, *(middle + move + side for side in sides))
            is_crossed = heading % 2 and 2 * port - move in self._diagonals
            if self._axis[port] == _FREE and not (is_crossed or any(walls[n] for n in way)):
                yield port, heading

    def _node(self, point: Point) -> int:
        return round(point[0] / PITCH) + _RIM + (round(point[1] / PITCH) + _RIM) * self._columns

    def _point(self, node: int) -> Point:
        return (node % self._columns - _RIM) * PITCH, (node // self._columns - _RIM) * PITCH

    def _nodes(self, box: Rect) -> Iterator[int]:
        def within(low: float, high: float, count: int) -> range:
            first, last = ceil(low / PITCH) + _RIM, floor(high / PITCH) + _RIM
            return range(max(first, 0), min(last + 1, count))

        rows = within(box.y, box.bottom, self._rows)
        columns = within(box.x, box.right, self._columns)
        return (row * self._columns + column for row, column in product(rows, columns))
