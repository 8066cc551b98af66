"""The map itself, from regions to tracks, drawn to fill the room that it is given."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from platebook._base.diagnostics import SourceError
from platebook._poster.map import floorplan
from platebook._poster.map.cards import CardMaker
from platebook._poster.map.chart import Link
from platebook._poster.map.drawing import Card, Drawing, Shape, tint
from platebook._poster.map.floorplan import FULL_SIZE, NEAR, Cut, Outline
from platebook._poster.map.geometry import Size, city_distance
from platebook._poster.map.router import PITCH, snap
from platebook._poster.map.seating import HEADING_AT, Region, Seating, seatings_within, shapes
from platebook._poster.map.wiring import District, Wirer
from platebook._text.geometry import Point, Rect

GUTTER = 12
"""The white between two regions. Half of it surrounds the map."""
_SMALLEST_ZOOM, _LARGEST_ZOOM = 0.45, 2.6
_EASE = 0.95
"""Once the text is large enough, this leaves a little more room for tracks."""
_TRIALS, _ROUNDS = 9, 5


@dataclass(frozen=True)
class _Floor:
    """The regions before the zoom, in a room that is smaller or larger by as much."""

    zoom: float
    room: Size
    regions: Sequence[Region]
    boxes: Mapping[int, Rect]

    def stations(self, seatings: Sequence[Seating]) -> dict[str, Point]:
        return {
            id: point
            for index, box in self.boxes.items()
            for id, point in self.regions[index].stations(seatings[index], box).items()
        }


def draw_network(maker: CardMaker, room: Size) -> Drawing:
    """Raises `SourceError` if the methods cannot fit."""
    return _Planner(maker, room).draw()


class _Planner:
    def __init__(self, maker: CardMaker, room: Size) -> None:
        self._chart, self._room = maker.chart, room
        self._card, self._heading = cache(maker.method), cache(maker.heading)
        self._label = cache(maker.label)
        self._links = list(self._chart.links())
        self._optional = [link for link in self._links if link.leaves_family and not link.main]
        self._tagged = set(self._optional)
        """The links that their child's card names. At first, all that may turn out too long."""

    def draw(self) -> Drawing:
        cuts, seatings = self._plan()
        floor = self._floor(cuts, seatings)
        if floor.zoom < _SMALLEST_ZOOM:
            raise SourceError(
                f"{len(self._chart.methods)} methods do not fit on a sheet of this shape",
                "choose a squarer paper, shorten the longest texts, or split the map",
            )
        seatings = self._seat(floor, seatings)
        self._tagged = undrawn = self._far(floor.stations(seatings))
        while True:  # A link or a label that finds no way needs a tag, and so a new layout.
            floor = self._floor(cuts, seatings)
            wirer = self._wirer(floor, seatings)
            links = [k.bare if k in self._tagged else k for k in self._links if k not in undrawn]
            wiring = wirer.wire(links, _ROUNDS)
            if not (wiring.undrawn or wiring.unlabeled):
                return (wirer.unwired + wiring.drawing).moved(0, 0, floor.zoom)
            lost = {link.bare for link in wiring.undrawn}
            undrawn = undrawn | {link for link in self._links if link.bare in lost}
            self._tagged = self._tagged | undrawn | set(wiring.unlabeled)

    def _plan(self) -> tuple[Cut | int, list[Seating]]:
        regions = self._regions()
        options = [list(shapes(region, self._links)) for region in regions]
        outlines = [
            [_outline(region, seating, cost - min(each)[0]) for cost, seating in each]
            for region, each in zip(regions, options, strict=True)
        ]
        areas, links = [r.area for r in regions], [k for k in self._links if k.leaves_family]
        plan = floorplan.plan_floor(floorplan.Needs(outlines, areas, links, self._room))
        return plan.cuts, [each[at][1] for each, at in zip(options, plan.shapes, strict=True)]

    def _seat(self, floor: _Floor, seatings: list[Seating]) -> list[Seating]:
        """Straight lines only suggest how tracks will run, so the best few get a real trial."""
        seatings, shortlists = list(seatings), {}
        for index in (*floor.boxes, *floor.boxes):
            region, box, at = floor.regions[index], floor.boxes[index], floor.stations(seatings)
            found = seatings_within(region, seatings[index], box, self._links, at)
            shortlists[index] = list(islice(found, _TRIALS))
            seatings[index], _ = shortlists[index][0]
        scores: list[dict[Seating, float]] = [{} for _ in seatings]
        for trial in range(max(map(len, shortlists.values()))):
            picks = [each[trial % len(each)] for _, each in sorted(shortlists.items())]
            tried = [seating for seating, _ in picks]
            far = self._far(floor.stations(tried))
            wiring = self._wirer(floor, tried).wire([k for k in self._links if k not in far], 1)
            costs = dict.fromkeys(far, NEAR / PITCH) | wiring.costs
            for index, (seating, guess) in enumerate(picks):
                own = (k for k in self._links if index in k.families)
                track = sum(costs[k] * _weight(k) for k in own)
                score = round(track * PITCH + guess * 0.7, 6)
                scores[index].setdefault(seating, score)
        return [min(each, key=each.__getitem__) for each in scores]

    def _far(self, at: Mapping[str, Point]) -> set[Link]:
        """The links between families that are too long to draw, with stations `at` those points."""
        return {k for k in self._optional if city_distance(at[k.parent], at[k.child]) > NEAR}

    def _cards(self, index: int) -> list[Card]:
        return [
            self._card(m, tuple(k for k in self._links if k.child == m.id and k in self._tagged))
            for m in self._chart.members(self._chart.families[index])
        ]

    def _regions(self) -> list[Region]:
        drawn = [link for link in self._links if link not in self._optional]
        traffic = Counter(end for link in drawn for end in (link.parent, link.child))
        methods, regions = self._chart.methods, []
        for index, family in enumerate(self._chart.families):
            reach = {card.id: (card.box.right, card.box.bottom) for card in self._cards(index)}
            busy = frozenset(id for id in reach if methods[id].on_main_line or traffic[id] > 3)
            heading, years = self._heading(family).box, {id: methods[id].year for id in reach}
            links = sum(index in link.families for link in drawn)
            regions.append(Region((heading.width, heading.height), reach, years, busy, links))
        return regions

    def _floor(self, cuts: Cut | int, seatings: Sequence[Seating]) -> _Floor:
        regions = self._regions()
        sizes = [region.size(seating) for region, seating in zip(regions, seatings, strict=True)]
        tight = min(floorplan.fit(cuts, sizes, self._room), _LARGEST_ZOOM)
        zoom = max(min(tight, FULL_SIZE), tight * _EASE)
        room = self._room[0] / zoom, self._room[1] / zoom
        return _Floor(zoom, room, regions, dict(floorplan.spread(cuts, sizes, Rect(0, 0, *room))))

    def _wirer(self, floor: _Floor, seatings: Sequence[Seating]) -> Wirer:
        stations = {id: snap(point) for id, point in floor.stations(seatings).items()}
        districts = []
        for index, box in floor.boxes.items():
            family = self._chart.families[index]
            ground = Shape(box.grown(-GUTTER / 2), 22, tint(family.color, 0.105))
            heading = self._heading(family).moved(box.x + HEADING_AT[0], box.y + HEADING_AT[1])
            cards = (card.moved(*stations[card.id]) for card in self._cards(index))
            districts.append(District(ground, heading, tuple(cards)))
        main_line = [link.bare for link in self._links if link.main]
        return Wirer(self._chart, districts, stations, floor.room, self._label).clear_for(main_line)


def _weight(link: Link) -> float:
    """How much the cost of a link's track counts in the score of a family's grid."""
    return 1.5 if link.main else 0.25 if link.leaves_family else 1


def _outline(region: Region, seating: Seating, tangle: float) -> Outline:
    size = region.size(seating)
    stations = region.stations(seating, Rect(0, 0, *size))
    shares = {id: (x / size[0], y / size[1]) for id, (x, y) in stations.items()}
    return Outline(size, tangle, shares)
