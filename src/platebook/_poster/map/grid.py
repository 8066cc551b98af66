"""Arrange a family's methods in a grid by year, so that their links are short and straight."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations, pairwise
from math import ceil, sqrt
from random import Random
from typing import NamedTuple

from platebook._poster.map.anneal import anneal
from platebook._poster.map.chart import MapLink
from platebook._poster.map.floorplan import MAX_LINK
from platebook._poster.map.geometry import Size, Stations, count_between, cross, is_bent, manhattan
from platebook._text.geometry import Point, Rect

HEADING_AT = (34, 20)
_LEFT, _RIGHT, _BOTTOM, _UNDER_HEADING = 18, 27, 22, 16
_COLUMN_GAP, _ROW_GAP = 38, 38
"""From one card to the next station: room for one track to pass."""
_BUSY_GAP = 16
_EMPTY_CELL, _TRACK_AREA = 170, 9000


class CardGrid(NamedTuple):
    """The ids of one family's methods, row by row. An empty cell holds ""."""

    cells: tuple[str, ...]
    columns: int

    @property
    def rows(self) -> list[tuple[str, ...]]:
        starts = range(0, len(self.cells), self.columns)
        return [self.cells[at : at + self.columns] for at in starts]


class _GridLines(NamedTuple):
    """Where the stations of each column and row stand, and the size that they take."""

    xs: list[float]
    ys: list[float]
    size: Size


@dataclass(frozen=True)
class Region:
    """The sizes of a family's heading and cards, from which its grids are measured."""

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

    def size(self, grid: CardGrid) -> Size:
        return self._grid_lines(grid).size

    def stations(self, grid: CardGrid, box: Rect) -> dict[str, Point]:
        """Where the stations stand when the region is stretched to `box`."""
        xs, ys, (_, height) = self._grid_lines(grid)
        spare_x = (box.width - xs[-1] - _RIGHT) / (len(xs) - 1)
        spare_y = (box.height - height) / (len(ys) - 1)
        xs = [box.x + x + spare_x * (column + 0.35) for column, x in enumerate(xs)]
        ys = [box.y + y + spare_y * (row + 0.5) for row, y in enumerate(ys)]
        cells, columns = grid
        return {id: (xs[at % columns], ys[at // columns]) for at, id in enumerate(cells) if id}

    def _grid_lines(self, grid: CardGrid) -> _GridLines:
        columns, rows = grid.columns, len(grid.cells) // grid.columns
        widths, heights = [0.0] * columns, [0.0] * rows
        before, above = [_COLUMN_GAP] * columns, [_ROW_GAP] * rows
        for at, id in enumerate(grid.cells):
            if id:
                row, column = divmod(at, columns)
                width, height = self.reach[id]
                widths[column], heights[row] = max(widths[column], width), max(heights[row], height)
                if id in self.busy:
                    before[column], above[row] = _COLUMN_GAP + _BUSY_GAP, _ROW_GAP + _BUSY_GAP
        xs = _starts(_LEFT, before, widths)
        ys = _starts(self.heading[1] + _UNDER_HEADING, above, heights)
        width = max(xs[-1] + _RIGHT, self.heading[0] + 2 * HEADING_AT[0])
        return _GridLines(xs, ys, (width, ys[-1] + _BOTTOM))


def _starts(first: float, gaps: Sequence[float], extents: Sequence[float]) -> list[float]:
    """Where each row or column starts, and where the last one ends."""
    steps = (extent + gap for extent, gap in zip((first, *extents), (*gaps, 0), strict=True))
    return list(accumulate(steps))


def shapes(region: Region, links: Sequence[MapLink]) -> Iterator[tuple[float, CardGrid]]:
    """A good grid for each sensible number of columns, with the cost of its inner links."""
    ids = tuple(region.reach)
    own = [link for link in links if link.parent in region.reach and link.child in region.reach]
    side = sqrt(len(ids))
    widths = range(ceil(side / 2.3), int(side * 1.9) + 2)
    for rows in dict.fromkeys(ceil(len(ids) / columns) for columns in widths):
        columns = ceil(len(ids) / rows)
        start = CardGrid((*ids, *[""] * (rows * columns - len(ids))), columns)
        grid, cost = next(iter(_search(region, start, None, own, {}, 50).items()))
        yield cost + _EMPTY_CELL * start.cells.count("") ** 2, grid


def grids_within(
    region: Region, start: CardGrid, box: Rect, links: Sequence[MapLink], others: Stations
) -> Iterator[tuple[CardGrid, float]]:
    """The grids that fit in `box` with their costs, best first, given the stations in `others`.
    Of grids that differ only in where unlinked methods are, only the best is kept."""
    ours = [link for link in links if link.parent in region.reach or link.child in region.reach]
    inner = [link for link in ours if link.main or {link.parent, link.child} <= set(region.reach)]
    linked, seen = {end for link in inner for end in (link.parent, link.child)}, set()
    for grid, cost in _search(region, start, box, ours, others, 250).items():
        pattern = tuple(id * (id in linked) for id in grid.cells)
        fits = box.grown(0.01).encloses(Rect(box.x, box.y, *region.size(grid)))
        if fits and pattern not in seen:
            seen.add(pattern)
            yield grid, cost


def _search(
    region: Region,
    start: CardGrid,
    box: Rect | None,
    links: Sequence[MapLink],
    others: Stations,
    effort: int,
) -> dict[CardGrid, float]:
    def cost(grid: CardGrid) -> float:
        width, height = region.size(grid)
        frame = box or Rect(0, 0, width, height)
        stations = region.stations(grid, frame)
        return (
            12 * (max(width - frame.width, 0) + max(height - frame.height, 0))
            + (0 if box else width * height / 500)
            + _order_cost(grid, links)
            + _link_cost(links, stations, {**others, **stations})
        )

    def vary(grid: CardGrid, random: Random) -> CardGrid:
        for _ in range(20):
            cells = list(grid.cells)
            a, b = random.randrange(len(cells)), random.randrange(len(cells))
            if cells[a] and cells[b]:
                cells[a], cells[b] = cells[b], cells[a]
            else:
                cells.insert(b, cells.pop(a))
            if a != b and _in_order(other := CardGrid(tuple(cells), grid.columns), region.years):
                return other
        return grid

    return anneal(start, vary, cost, steps=effort * len(start.cells), heat=450)


def _in_order(grid: CardGrid, years: Mapping[str, int]) -> bool:
    pairs = pairwise(years[id] for id in grid.cells if id)
    return all(a <= b for a, b in pairs) and all(map(any, grid.rows))


def _order_cost(grid: CardGrid, links: Sequence[MapLink]) -> float:
    """The cost of children before their parents, and of empty cells that are early or in one
    column."""
    at, columns = {id: index for index, id in enumerate(grid.cells)}, grid.columns
    pairs = [(at[k.parent], at[k.child]) for k in links if k.parent in at and k.child in at]
    gaps = [index for index, id in enumerate(grid.cells) if not id]
    return (
        sum(330 * (a > b) + 500 * (a // columns > b // columns) for a, b in pairs)
        + sum(8 * (len(grid.cells) - 1 - gap) for gap in gaps)
        + sum(500 * (a % columns == b % columns) for a, b in combinations(gaps, 2))
    )


def _link_cost(links: Sequence[MapLink], own: Stations, at: Stations) -> float:
    """Estimate the cost of the tracks from straight lines: their length, bends and crossings."""
    total, drawn = 0.0, []
    for link in links:
        a, b = at[link.parent], at[link.child]
        inside = link.parent in own and link.child in own
        if inside or link.main:
            bent = 70 * is_bent(a, b)
            blocked = 220 * count_between(a, b, own.values())
            total += (3 if link.main else 1) * (manhattan(a, b) + bent + blocked)
        elif manhattan(a, b) > MAX_LINK:
            total += 0.7 * MAX_LINK
            continue
        else:
            total += 0.5 * manhattan(a, b)
        drawn.append((link.parent, a, b))
    return total + 260 * sum(
        p != q and cross(a, b, c, d) for (p, a, b), (q, c, d) in combinations(drawn, 2)
    )
