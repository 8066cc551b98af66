"""Divide the map among the families, with related families side by side.

The result is a slicing floorplan, a tree of horizontal and vertical cuts, found by simulated
annealing.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations, islice, pairwise
from math import ceil, floor, fsum, log, sqrt
from operator import itemgetter
from random import Random
from typing import NamedTuple

from platebook._poster.map.anneal import anneal
from platebook._poster.map.chart import MapLink
from platebook._poster.map.geometry import Size, Stations
from platebook._text.geometry import Rect

MAX_LINK = 800
"""A longer link between families becomes a transfer tag, unless it is on the main line."""
FULL_SIZE = 0.94
"""Below this zoom, the smallest text on A0 nears 12 pt."""
_HEAT = 20
_ROW_SPLITS, _TRIES = 24, 3


class Cut(NamedTuple):
    """A node of the tree: parts side by side or one above another. An int is a family's index."""

    side_by_side: bool
    parts: tuple["Cut | int", ...]


class Floorplan(NamedTuple):
    cuts: Cut | int
    shapes: tuple[int, ...]
    """For each family, which of its shapes it takes."""


class FamilyShape(NamedTuple):
    """One shape that a family can take."""

    size: Size
    link_cost: float
    """How much worse its own links run than in its best shape, as a length of track."""
    stations: Stations
    """The position of each station, as fractions of the width and height."""


@dataclass(frozen=True)
class Requirements:
    outlines: Sequence[Sequence[FamilyShape]]
    areas: Sequence[float]
    """For each family, the area that its content covers."""
    links: Sequence[MapLink]
    """The links between families."""
    room: Size


def plan_floor(needs: Requirements) -> Floorplan:
    """Start from plain rows of families in the file's order, then rearrange the best few."""

    def search(
        start: Floorplan, vary: Callable[..., Floorplan], steps: int, heat: float
    ) -> tuple[float, Floorplan]:
        cost = partial(_cost, needs=needs)
        found = anneal(start, partial(vary, needs=needs), cost, steps=steps, heat=heat)
        return next((cost, plan) for plan, cost in found.items())

    count, middling = len(needs.outlines), tuple(len(each) // 2 for each in needs.outlines)
    starts = (Floorplan(cuts, middling) for cuts in _row_splits(needs))
    banded = sorted((search(s, _reshaped, 50 * count, _HEAT) for s in starts), key=itemgetter(0))
    free = (search(plan, _rearranged, 300 * count, _HEAT / 2) for _, plan in banded[:_TRIES])
    return min(free, key=itemgetter(0))[1]


def _row_splits(needs: Requirements) -> list[Cut]:
    """Ways to split the families into about the right number of rows, the most even first."""
    count, (width, height) = len(needs.areas), needs.room
    ideal, found = sqrt(count * height / width), []
    for bands in range(min(max(floor(ideal), 1), count), min(ceil(ideal), count) + 1):
        for breaks in islice(combinations(range(1, count), bands - 1), 20_000):
            rows = [range(*ends) for ends in pairwise((0, *breaks, count))]
            areas = [fsum(needs.areas[family] for family in row) for row in rows]
            cuts = Cut(False, tuple(Cut(True, tuple(row)) for row in rows))
            found.append((round(max(areas) / min(areas), 6), cuts))
    return [cuts for _, cuts in sorted(found, key=itemgetter(0))[:_ROW_SPLITS]]


def fit(cuts: Cut | int, sizes: Sequence[Size], room: Size) -> float:
    """The zoom at which regions of these sizes just fit."""
    width, height = _size(cuts, sizes)
    return min(room[0] / width, room[1] / height)


def spread(cuts: Cut | int, sizes: Sequence[Size], box: Rect) -> Iterator[tuple[int, Rect]]:
    """Each family's region in reading order, stretched so that together they fill `box`."""
    if isinstance(cuts, int):
        yield cuts, box
        return
    shares = [_size(part, sizes)[not cuts.side_by_side] for part in cuts.parts]
    x, y, total = box.x, box.y, sum(shares)
    for part, share in zip(cuts.parts, shares, strict=True):
        if cuts.side_by_side:
            piece = Rect(x, y, box.width * share / total, box.height)
            x += piece.width
        else:
            piece = Rect(x, y, box.width, box.height * share / total)
            y += piece.height
        yield from spread(part, sizes, piece)


def _size(cuts: Cut | int, sizes: Sequence[Size]) -> Size:
    if isinstance(cuts, int):
        return sizes[cuts]
    widths, heights = zip(*[_size(part, sizes) for part in cuts.parts], strict=True)
    return (sum(widths), max(heights)) if cuts.side_by_side else (max(widths), sum(heights))


def _cost(plan: Floorplan, needs: Requirements) -> float:
    """Lower is better. It counts small text, uneven density, long links and a jumbled order."""
    outlines = [each[shape] for each, shape in zip(needs.outlines, plan.shapes, strict=True)]
    sizes = [outline.size for outline in outlines]
    boxes = dict(spread(plan.cuts, sizes, Rect(0, 0, *needs.room)))
    density = sum(needs.areas) / (needs.room[0] * needs.room[1])
    unevenness = sum(
        log(needs.areas[family] / (box.width * box.height) / density) ** 2
        for family, box in boxes.items()
    )
    zoom = fit(plan.cuts, sizes, needs.room)
    track = 3 * sum(outline.link_cost for outline in outlines)
    track += sum(_track(link, boxes, outlines) for link in needs.links)
    return (
        -50 * log(zoom)
        + 600 * max(log(FULL_SIZE / zoom), 0)
        + 110 * unevenness
        + track / 300
        # Prefer the data file's order for reading, with its first family at the top left.
        + 6 * sum(b != a + 1 for a, b in pairwise(boxes))
        + 15 * (next(iter(boxes)) != 0)
    )


def _track(link: MapLink, boxes: Mapping[int, Rect], outlines: Sequence[FamilyShape]) -> float:
    """Estimate a link's length. The main line counts most, and should flow down the sheet."""
    first, second = link.families
    a, (ax, ay) = boxes[first], outlines[first].stations[link.parent]
    b, (bx, by) = boxes[second], outlines[second].stations[link.child]
    right, down = b.x + b.width * bx - a.x - a.width * ax, b.y + b.height * by - a.y - a.height * ay
    length = abs(right) + abs(down)
    return 3.5 * (length + 1.5 * max(-down, 0)) if link.main else min(length, MAX_LINK)


def _reshaped(plan: Floorplan, random: Random, needs: Requirements) -> Floorplan:
    shapes = list(plan.shapes)
    for _ in range(random.choice((1, 1, 2, 3))):
        family = random.randrange(len(shapes))
        shapes[family] = random.randrange(len(needs.outlines[family]))
    return plan._replace(shapes=tuple(shapes))


def _rearranged(plan: Floorplan, random: Random, needs: Requirements) -> Floorplan:
    family, other = random.randrange(len(plan.shapes)), random.randrange(len(plan.shapes))
    cuts, move = plan.cuts, random.random()
    if move < 0.3:
        cuts = _swapped(cuts, {family: other, other: family})
    elif move < 0.6 and (rest := _without(cuts, family)) is not None:
        cuts = _inserted(rest, family, random)
    elif move < 0.7:
        cuts = _mirrored(cuts, random)
    plan = plan._replace(cuts=cuts)
    return _reshaped(plan, random, needs) if move >= 0.7 or random.random() < 0.3 else plan


def _swapped(cuts: Cut | int, swap: Mapping[int, int]) -> Cut | int:
    if isinstance(cuts, int):
        return swap.get(cuts, cuts)
    return cuts._replace(parts=tuple(_swapped(part, swap) for part in cuts.parts))


def _without(cuts: Cut | int, family: int) -> Cut | int | None:
    if isinstance(cuts, int):
        return None if cuts == family else cuts
    parts = tuple(rest for part in cuts.parts if (rest := _without(part, family)) is not None)
    return cuts._replace(parts=parts) if len(parts) > 1 else next(iter(parts), None)


def _inserted(cuts: Cut | int, family: int, random: Random) -> Cut:
    if isinstance(cuts, int):
        return Cut(random.random() < 0.5, (cuts, family)[:: random.choice((1, -1))])
    parts = list(cuts.parts)
    if random.random() < 0.3:
        parts.insert(random.randrange(len(parts) + 1), family)
    else:
        at = random.randrange(len(parts))
        parts[at] = _inserted(parts[at], family, random)
    return cuts._replace(parts=tuple(parts))


def _mirrored(cuts: Cut | int, random: Random) -> Cut | int:
    if isinstance(cuts, int):
        return cuts
    parts = list(cuts.parts)
    if random.random() < 0.35:
        parts.reverse()
    else:
        at = random.randrange(len(parts))
        parts[at] = _mirrored(parts[at], random)
    return cuts._replace(parts=tuple(parts))
