"""Route a track for each link that has a good enough route, and place its label beside it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import dist, fsum, inf
from typing import Self

from platebook._poster.map.cards import LOCAL, MAIN
from platebook._poster.map.chart import Chart, MapLink
from platebook._poster.map.drawing import Card, Graphic, MapShape, MapTrack
from platebook._poster.map.floorplan import MAX_LINK
from platebook._poster.map.geometry import Size, Stations, count_between, is_bent, manhattan
from platebook._poster.map.labels import LABEL_CLEARANCE, Spot, place_label
from platebook._poster.map.router import PITCH, Route, Router
from platebook._text.geometry import Rect, between

_MARGIN = 30
_UNDRAWN, _UNLABELED = 40, {False: 45, True: 150}
"""The router's cost for an undrawn link inside a family, and for a label that has no room."""


@dataclass
class RoutedLinks:
    tracks: list[MapTrack] = field(default_factory=list)
    labels: list[Card] = field(default_factory=list)
    undrawn: list[MapLink] = field(default_factory=list)
    unlabeled: list[MapLink] = field(default_factory=list)
    costs: dict[MapLink, float] = field(default_factory=dict)

    @property
    def drawing(self) -> Graphic:
        return Graphic((), tuple(self.tracks), tuple(self.labels))


@dataclass(frozen=True)
class PlacedFamily:
    """A family's region, heading and cards in their places, before any track is routed."""

    region: MapShape
    heading: Card
    cards: tuple[Card, ...]

    @property
    def slack(self) -> float:
        """How far the heading can slide to the right."""
        return max(self.region.box.right - LABEL_CLEARANCE - self.heading.box.right, 0)

    def clear_of(self, tracks: Sequence[MapTrack]) -> Self:
        """A copy whose heading is moved right just past the tracks, if there is room for that."""
        for shift in range(0, int(self.slack), 4):
            box = self.heading.box.moved(shift, 0).grown(2 * PITCH, 0)
            if not any(box.is_cut_by(track.points) for track in tracks):
                return replace(self, heading=self.heading.moved(shift, 0))
        return self


@dataclass(frozen=True)
class TrackPlanner:
    chart: Chart
    families: Sequence[PlacedFamily]
    stations: Stations
    room: Size
    label: Callable[[MapLink], list[Card]]

    @cached_property
    def base(self) -> Graphic:
        """The map without tracks and labels."""
        cards = tuple(card for each in self.families for card in (each.heading, *each.cards))
        return Graphic(tuple(each.region for each in self.families), (), cards)

    def clear_for(self, links: Sequence[MapLink]) -> Self:
        """A copy whose headings are moved aside, so that these links can come straight in."""
        router = self._router(card for each in self.families for card in each.cards)
        for family in self.families:
            heading = family.heading.box
            router.penalize(replace(heading, width=family.region.box.width), 0.2)
            if (last := family.slack) < heading.width:  # It covers this part at any shift.
                router.block(heading.inset(last, 0, 0, 0))
        tracks = self._route(links, router, ()).tracks
        return replace(self, families=[family.clear_of(tracks) for family in self.families])

    def route(self, links: Sequence[MapLink], rounds: int) -> RoutedLinks:
        """Route all links `rounds` times and keep the best result. Early tracks get the best
        routes, so each round starts with those that did worst before."""
        urgency = {link: 6 * bool(link.label) - self._length(link) / 40 for link in links}
        tried: list[RoutedLinks] = []
        reserved: set[MapLink] = set()
        for _ in range(rounds):
            order = sorted(links, key=lambda link: (self._precedence(link), -urgency[link]))
            tried.append(routed := self._route(order, self._router(self.base.cards), reserved))
            reserved.update(routed.unlabeled)
            for link, cost in routed.costs.items():
                urgency[link] += max(cost - self._length(link) / PITCH - 14, 0) / 2
        return min(tried, key=lambda routed: fsum(routed.costs.values()))

    def _route(
        self, links: Sequence[MapLink], router: Router, reserved: Collection[MapLink]
    ) -> RoutedLinks:
        """Route the links in order. Most labels are placed afterwards in the room that is left,
        but the label of a `reserved` link is placed at once, and later tracks go around it."""
        routed, waiting = RoutedLinks(), []
        for link in links:
            net, limit = f"{link.parent} {link.main}", self._limit(link)
            start, end = self.stations[link.parent], self.stations[link.child]
            if not (route := router.find(start, end, net, link.main, limit)):
                routed.undrawn.append(link)
                routed.costs[link] = min(limit, 1000) + _UNDRAWN * (not link.leaves_family)
                continue
            track, open_until = self._track(link, route, net), len(route.steps) - 3
            routed.tracks.append(track)
            routed.costs[link] = route.cost
            if link not in reserved:
                waiting += [(link, route, track)] * bool(link.label)
            elif spot := self._label(link, route, track, routed, LABEL_CLEARANCE, 4):
                open_until = min(open_until, spot.step - 1)  # Fork only before the label.
                router.block(spot.box)
                router.penalize(spot.box.grown(LABEL_CLEARANCE), 1)
            router.lay(route, net, link.main, open_until)
        for link, route, track in waiting:
            self._label(link, route, track, routed, LABEL_CLEARANCE, LABEL_CLEARANCE / 2)
        return routed

    def _label(
        self, link: MapLink, route: Route, track: MapTrack, routed: RoutedLinks, *gaps: float
    ) -> Spot | None:
        """Place the link's label, at the first of the `gaps` from other tracks that works."""
        around = self.base + routed.drawing
        for gap in gaps:
            if spot := place_label(self.label(link), route, track, around, gap):
                routed.labels.append(spot.label.moved(spot.box.x, spot.box.y))
                return spot
        routed.unlabeled.append(link)
        routed.costs[link] += _UNLABELED[link.main]
        return None

    def _router(self, obstacles: Iterable[Card]) -> Router:
        router = Router(*self.room)
        for card in obstacles:
            router.block(card.box)
        for station in self.stations.values():
            router.add_station(station)
        router.penalize(room := Rect(0, 0, *self.room), 1.2)
        router.penalize(room.grown(-_MARGIN), -0.5)
        for family in self.families:  # A track along an edge would blur the border.
            router.penalize(family.region.box.grown(-8), -0.7)
        return router

    def _precedence(self, link: MapLink) -> int:
        """The main line first, then links between neighbors, and last those between families."""
        if link.main:
            return 0
        if link.leaves_family:
            return 3
        start, end = self.stations[link.parent], self.stations[link.child]
        return 2 if is_bent(start, end) or count_between(start, end, self.stations.values()) else 1

    def _limit(self, link: MapLink) -> float:
        """The most that a track may cost. Beyond that, a tag on the child's card is easier to
        follow."""
        if link.main:
            return inf
        straight = self._length(link) / PITCH
        if link.leaves_family:
            return min(MAX_LINK / PITCH, straight) + 22
        is_first_parent = self.chart.methods[link.child].parents[0] == link.parent
        return straight + (42 if is_first_parent else 22)

    def _length(self, link: MapLink) -> float:
        return manhattan(self.stations[link.parent], self.stations[link.child])

    def _track(self, link: MapLink, route: Route, net: str) -> MapTrack:
        *way, end = route.points
        style = MAIN if self.chart.methods[link.child].on_main_line else LOCAL
        tip = between(end, way[-1], (style.radius + style.ring / 2) / dist(way[-1], end))
        headings = [heading for _, heading in route.steps]
        turns = zip(way[1:], headings, headings[1:], strict=False)
        corners = [point for point, arriving, leaving in turns if arriving != leaving]
        weight, ends = (MAIN if link.main else LOCAL).line, (link.parent, link.child)
        return MapTrack((way[0], *corners, tip), link.color, weight, net, ends, link.main)
