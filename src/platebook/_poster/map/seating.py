"""Seat a family's methods in order of year, with their links short, straight and apart."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations, pairwise
from math import ceil, sqrt
from random import Random
from typing import NamedTuple

from platebook._poster.map.anneal import anneal
from platebook._poster.map.chart import Link
from platebook._poster.map.floorplan import NEAR
from platebook._poster.map.geometry import Size, city_distance, count_between, cross, is_bent
from platebook._text.geometry import Point, Rect

HEADING_AT = (34, 20)
_LEFT, _RIGHT, _BOTTOM, _UNDER_HEADING = 18, 27, 22, 16
_COLUMN_GAP, _ROW_GAP = 38, 38
"""From one card to the next station: room for one track to pass."""
_BUSY_GAP = 16
_EMPTY_SEAT, _TRACK_AREA = 170, 9000


class Seating(NamedTuple):
    """The methods of one region, row by row. An empty seat holds an empty id."""

    seats: tuple[str, ...]
    columns: int

    @property
    def rows(self) -> list[tuple[str, ...]]:
        starts = range(0, len(self.seats), self.columns)
        return [self.seats[at : at + self.columns] for at in starts]


class _Lanes(NamedTuple):
    """Where the stations of each column and row stand, and the size that they take."""

    xs: list[float]
    ys: list[float]
    size: Size


@dataclass(frozen=True)
class Region:
    heading: Size
    reach: Mapping[str, Size]
    """In order of year: how far each card reaches to the right of its station, and below it."""
    years: Mapping[str, int]
    busy: frozenset[str]
    """The stations that need more room around them for their tracks."""
    links: int
    """How many tracks run inside it."""

    @property
    def area(self) -> float:
        cards = sum((w + _COLUMN_GAP) * (h + _ROW_GAP) for w, h in self.reach.values())
        return cards + self.heading[0] * (self.heading[1] + _ROW_GAP) + self.links * _TRACK_AREA

    def size(self, seating: Seating) -> Size:
        return self._lanes(seating).size

    def stations(self, seating: Seating, box: Rect) -> dict[str, Point]:
        """Where the stations stand when the region is stretched to `box`."""
        xs, ys, (_, height) = self._lanes(seating)
        spare_x = (box.width - xs[-1] - _RIGHT) / (len(xs) - 1)
        spare_y = (box.height - height) / (len(ys) - 1)
        xs = [box.x + x + spare_x * (column + 0.35) for column, x in enumerate(xs)]
        ys = [box.y + y + spare_y * (row + 0.5) for row, y in enumerate(ys)]
        seats, columns = seating
        return {id: (xs[at % columns], ys[at // columns]) for at, id in enumerate(seats) if id}

    def _lanes(self, seating: Seating) -> _Lanes:
        columns, rows = seating.columns, len(seating.seats) // seating.columns
        widths, heights = [0.0] * columns, [0.0] * rows
        before, above = [_COLUMN_GAP] * columns, [_ROW_GAP] * rows
        for at, id in enumerate(seating.seats):
            if id:
                row, column = divmod(at, columns)
                width, height = self.reach[id]
                widths[column], heights[row] = max(widths[column], width), max(heights[row], height)
                if id in self.busy:
                    before[column], above[row] = _COLUMN_GAP + _BUSY_GAP, _ROW_GAP + _BUSY_GAP
        xs = _starts(_LEFT, before, widths)
        ys = _starts(self.heading[1] + _UNDER_HEADING, above, heights)
        width = max(xs[-1] + _RIGHT, self.heading[0] + 2 * HEADING_AT[0])
        return _Lanes(xs, ys, (width, ys[-1] + _BOTTOM))


def _starts(first: float, gaps: Sequence[float], extents: Sequence[float]) -> list[float]:
    """Where each lane starts, and where the last one ends."""
    steps = (extent + gap for extent, gap in zip((first, *extents), (*gaps, 0), strict=True))
    return list(accumulate(steps))


def shapes(region: Region, links: Sequence[Link]) -> Iterator[tuple[float, Seating]]:
    """A good seating for each sensible number of columns, and what its own links cost."""
    ids = tuple(region.reach)
    own = [link for link in links if link.parent in region.reach and link.child in region.reach]
    side = sqrt(len(ids))
    widths = range(ceil(side / 2.3), int(side * 1.9) + 2)
    for rows in dict.fromkeys(ceil(len(ids) / columns) for columns in widths):
        columns = ceil(len(ids) / rows)
        start = Seating((*ids, *[""] * (rows * columns - len(ids))), columns)
        seating, cost = next(iter(_search(region, start, None, own, {}, 50).items()))
        yield cost + _EMPTY_SEAT * start.seats.count("") ** 2, seating


def seatings_within(
    region: Region, start: Seating, box: Rect, links: Sequence[Link], others: Mapping[str, Point]
) -> Iterator[tuple[Seating, float]]:
    """Seatings that fit in `box` and their costs, the best first, given where `others` stand.
    Of those that differ only in where unlinked methods sit, it keeps one."""
    ours = [link for link in links if link.parent in region.reach or link.child in region.reach]
    inner = [link for link in ours if link.main or {link.parent, link.child} <= set(region.reach)]
    linked, seen = {end for link in inner for end in (link.parent, link.child)}, set()
    for seating, cost in _search(region, start, box, ours, others, 250).items():
        pattern = tuple(id * (id in linked) for id in seating.seats)
        fits = box.grown(0.01).encloses(Rect(box.x, box.y, *region.size(seating)))
        if fits and pattern not in seen:
            seen.add(pattern)
            yield seating, cost


def _search(
    region: Region,
    start: Seating,
    box: Rect | None,
    links: Sequence[Link],
    others: Mapping[str, Point],
    effort: int,
) -> dict[Seating, float]:
    def cost(seating: Seating) -> float:
        width, height = region.size(seating)
        frame = box or Rect(0, 0, width, height)
        stations = region.stations(seating, frame)
        return (
            12 * (max(width - frame.width, 0) + max(height - frame.height, 0))
            + (0 if box else width * height / 500)
            + _disorder(seating, links)
            + _tangle(links, stations, {**others, **stations})
        )

    def vary(seating: Seating, random: Random) -> Seating:
        for _ in range(20):
            seats = list(seating.seats)
            a, b = random.randrange(len(seats)), random.randrange(len(seats))
            if seats[a] and seats[b]:
                seats[a], seats[b] = seats[b], seats[a]
            else:
                seats.insert(b, seats.pop(a))
            if a != b and _in_order(other := Seating(tuple(seats), seating.columns), region.years):
                return other
        return seating

    return anneal(start, vary, cost, steps=effort * len(start.seats), heat=450)


def _in_order(seating: Seating, years: Mapping[str, int]) -> bool:
    pairs = pairwise(years[id] for id in seating.seats if id)
    return all(a <= b for a, b in pairs) and all(map(any, seating.rows))


def _disorder(seating: Seating, links: Sequence[Link]) -> float:
    """Within a year, a parent had better come first. Gaps look best at the end, and apart."""
    at, columns = {id: index for index, id in enumerate(seating.seats)}, seating.columns
    pairs = [(at[k.parent], at[k.child]) for k in links if k.parent in at and k.child in at]
    gaps = [index for index, id in enumerate(seating.seats) if not id]
    return (
        sum(330 * (a > b) + 500 * (a // columns > b // columns) for a, b in pairs)
        + sum(8 * (len(seating.seats) - 1 - gap) for gap in gaps)
        + sum(500 * (a % columns == b % columns) for a, b in combinations(gaps, 2))
    )


def _tangle(links: Sequence[Link], own: Mapping[str, Point], at: Mapping[str, Point]) -> float:
    total, drawn = 0.0, []
    for link in links:
        a, b = at[link.parent], at[link.child]
        inside = link.parent in own and link.child in own
        if inside or link.main:
            bent = 70 * is_bent(a, b)
            blocked = 220 * count_between(a, b, own.values())
            total += (3 if link.main else 1) * (city_distance(a, b) + bent + blocked)
        elif city_distance(a, b) > NEAR:
            total += 0.7 * NEAR
            continue
        else:
            total += 0.5 * city_distance(a, b)
        drawn.append((link.parent, a, b))
    return total + 260 * sum(
        p != q and cross(a, b, c, d) for (p, a, b), (q, c, d) in combinations(drawn, 2)
    )
