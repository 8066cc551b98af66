"""Lay out the middle of the map (regions, cards and tracks) to fill the room that it is given."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from platebook._base.diagnostics import SourceError
from platebook._poster.map import floorplan
from platebook._poster.map.cards import CardMaker
from platebook._poster.map.chart import MapLink
from platebook._poster.map.drawing import Card, Graphic, MapShape, tint
from platebook._poster.map.floorplan import FULL_SIZE, MAX_LINK, Cut, FamilyShape
from platebook._poster.map.geometry import Size, Stations, manhattan
from platebook._poster.map.grid import HEADING_AT, CardGrid, Region, grids_within, shapes
from platebook._poster.map.router import PITCH, snap
from platebook._poster.map.tracks import PlacedFamily, TrackPlanner
from platebook._text.geometry import Point, Rect

GUTTER = 12
"""The white between two regions. Half of it surrounds the map."""
_SMALLEST_ZOOM, _LARGEST_ZOOM = 0.45, 2.6
_SPARE_ROOM_ZOOM = 0.95
"""If the text is large enough, the zoom is reduced by this factor to leave room for tracks."""
_TRIALS, _ROUNDS = 9, 5


@dataclass(frozen=True)
class _Regions:
    """The regions at natural size. Scaled by `zoom`, `room` becomes the room on the sheet."""

    zoom: float
    room: Size
    regions: Sequence[Region]
    boxes: Mapping[int, Rect]

    def stations(self, grids: Sequence[CardGrid]) -> dict[str, Point]:
        return {
            id: point
            for index, box in self.boxes.items()
            for id, point in self.regions[index].stations(grids[index], box).items()
        }


def draw_network(maker: CardMaker, room: Size) -> Graphic:
    """Raises `SourceError` if the methods cannot fit."""
    return _NetworkLayout(maker, room).draw()


class _NetworkLayout:
    def __init__(self, maker: CardMaker, room: Size) -> None:
        self._chart, self._room = maker.chart, room
        self._card, self._heading = cache(maker.method), cache(maker.heading)
        self._label = cache(maker.label)
        self._links = list(self._chart.links())
        self._optional = [link for link in self._links if link.leaves_family and not link.main]
        self._tagged = set(self._optional)
        """The links that get a transfer tag. At first, all that may turn out too long to draw."""

    def draw(self) -> Graphic:
        cuts, grids = self._plan()
        floor = self._floor(cuts, grids)
        if floor.zoom < _SMALLEST_ZOOM:
            raise SourceError(
                f"{len(self._chart.methods)} methods do not fit on a sheet of this shape",
                "choose a squarer paper, shorten the longest texts, or split the map",
            )
        grids = self._choose_grids(floor, grids)
        self._tagged = undrawn = self._far(floor.stations(grids))
        while True:  # A link or label with no room gets a tag, which changes the layout.
            floor = self._floor(cuts, grids)
            planner = self._planner(floor, grids)
            links = [k.bare if k in self._tagged else k for k in self._links if k not in undrawn]
            routed = planner.route(links, _ROUNDS)
            if not (routed.undrawn or routed.unlabeled):
                return (planner.base + routed.drawing).moved(0, 0, floor.zoom)
            lost = {link.bare for link in routed.undrawn}
            undrawn = undrawn | {link for link in self._links if link.bare in lost}
            self._tagged = self._tagged | undrawn | set(routed.unlabeled)

    def _plan(self) -> tuple[Cut | int, list[CardGrid]]:
        """Choose the floorplan, and a first grid for each family."""
        regions = self._regions()
        options = [list(shapes(region, self._links)) for region in regions]
        outlines = [
            [_outline(region, grid, cost - min(each)[0]) for cost, grid in each]
            for region, each in zip(regions, options, strict=True)
        ]
        areas, links = [r.area for r in regions], [k for k in self._links if k.leaves_family]
        plan = floorplan.plan_floor(floorplan.Requirements(outlines, areas, links, self._room))
        return plan.cuts, [each[at][1] for each, at in zip(options, plan.shapes, strict=True)]

    def _choose_grids(self, floor: _Regions, grids: list[CardGrid]) -> list[CardGrid]:
        """Choose each family's grid. Straight lines only estimate the cost of its tracks, so the
        best few grids are really routed."""
        grids, shortlists = list(grids), {}
        for index in (*floor.boxes, *floor.boxes):
            region, box, at = floor.regions[index], floor.boxes[index], floor.stations(grids)
            found = grids_within(region, grids[index], box, self._links, at)
            shortlists[index] = list(islice(found, _TRIALS))
            grids[index], _ = shortlists[index][0]
        scores: list[dict[CardGrid, float]] = [{} for _ in grids]
        for trial in range(max(map(len, shortlists.values()))):
            picks = [each[trial % len(each)] for _, each in sorted(shortlists.items())]
            tried = [grid for grid, _ in picks]
            far = self._far(floor.stations(tried))
            routed = self._planner(floor, tried).route([k for k in self._links if k not in far], 1)
            costs = dict.fromkeys(far, MAX_LINK / PITCH) | routed.costs
            for index, (grid, guess) in enumerate(picks):
                own = (k for k in self._links if index in k.families)
                track = sum(costs[k] * _weight(k) for k in own)
                score = round(track * PITCH + guess * 0.7, 6)
                scores[index].setdefault(grid, score)
        return [min(each, key=each.__getitem__) for each in scores]

    def _far(self, at: Stations) -> set[MapLink]:
        """The links between families that are too long to draw, with stations `at` those points."""
        return {k for k in self._optional if manhattan(at[k.parent], at[k.child]) > MAX_LINK}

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

    def _floor(self, cuts: Cut | int, grids: Sequence[CardGrid]) -> _Regions:
        regions = self._regions()
        sizes = [region.size(grid) for region, grid in zip(regions, grids, strict=True)]
        tight = min(floorplan.fit(cuts, sizes, self._room), _LARGEST_ZOOM)
        zoom = max(min(tight, FULL_SIZE), tight * _SPARE_ROOM_ZOOM)
        room = self._room[0] / zoom, self._room[1] / zoom
        return _Regions(zoom, room, regions, dict(floorplan.spread(cuts, sizes, Rect(0, 0, *room))))

    def _planner(self, floor: _Regions, grids: Sequence[CardGrid]) -> TrackPlanner:
        stations = {id: snap(point) for id, point in floor.stations(grids).items()}
        families = []
        for index, box in floor.boxes.items():
            family = self._chart.families[index]
            region = MapShape(box.grown(-GUTTER / 2), 22, tint(family.color, 0.105))
            heading = self._heading(family).moved(box.x + HEADING_AT[0], box.y + HEADING_AT[1])
            cards = (card.moved(*stations[card.id]) for card in self._cards(index))
            families.append(PlacedFamily(region, heading, tuple(cards)))
        planner = TrackPlanner(self._chart, families, stations, floor.room, self._label)
        return planner.clear_for([link.bare for link in self._links if link.main])


def _weight(link: MapLink) -> float:
    """How much the cost of a link's track counts in the score of a family's grid."""
    return 1.5 if link.main else 0.25 if link.leaves_family else 1


def _outline(region: Region, grid: CardGrid, link_cost: float) -> FamilyShape:
    size = region.size(grid)
    stations = region.stations(grid, Rect(0, 0, *size))
    shares = {id: (x / size[0], y / size[1]) for id, (x, y) in stations.items()}
    return FamilyShape(size, link_cost, shares)
