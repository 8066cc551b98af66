"""Join the stations: a track for each link that has a good way, and its label beside it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import dist, fsum, inf
from typing import Self

from platebook._poster.map.cards import LOCAL, MAIN
from platebook._poster.map.chart import Chart, Link
from platebook._poster.map.drawing import Card, Drawing, Shape, Track
from platebook._poster.map.floorplan import NEAR
from platebook._poster.map.geometry import Size, city_distance, count_between, is_bent
from platebook._poster.map.labels import ELBOW_ROOM, Spot, place_label
from platebook._poster.map.router import PITCH, Route, Router
from platebook._text.geometry import Point, Rect, between

_MARGIN = 30
_UNDRAWN, _UNLABELED = 40, {False: 45, True: 150}
"""What it costs, in the router's unit, to find no way inside a family, or no room for a label."""


@dataclass
class Wiring:
    tracks: list[Track] = field(default_factory=list)
    labels: list[Card] = field(default_factory=list)
    undrawn: list[Link] = field(default_factory=list)
    unlabeled: list[Link] = field(default_factory=list)
    costs: dict[Link, float] = field(default_factory=dict)

    @property
    def drawing(self) -> Drawing:
        return Drawing((), tuple(self.tracks), tuple(self.labels))


@dataclass(frozen=True)
class District:
    """A family as it stands on the map, before any track is laid."""

    ground: Shape
    heading: Card
    cards: tuple[Card, ...]

    @property
    def slack(self) -> float:
        """How far the heading can slide to the right."""
        return max(self.ground.box.right - ELBOW_ROOM - self.heading.box.right, 0)

    def clear_of(self, tracks: Sequence[Track]) -> Self:
        """With its heading slid just past the tracks, if there is room for that."""
        for shift in range(0, int(self.slack), 4):
            box = self.heading.box.moved(shift, 0).grown(2 * PITCH, 0)
            if not any(box.is_cut_by(track.points) for track in tracks):
                return replace(self, heading=self.heading.moved(shift, 0))
        return self


@dataclass(frozen=True)
class Wirer:
    chart: Chart
    districts: Sequence[District]
    stations: Mapping[str, Point]
    room: Size
    label: Callable[[Link], list[Card]]

    @cached_property
    def unwired(self) -> Drawing:
        cards = tuple(card for each in self.districts for card in (each.heading, *each.cards))
        return Drawing(tuple(each.ground for each in self.districts), (), cards)

    def clear_for(self, links: Sequence[Link]) -> Self:
        """The same map, with its headings slid aside so that these links can come straight in."""
        router = self._router(card for each in self.districts for card in each.cards)
        for district in self.districts:
            heading = district.heading.box
            router.discourage(replace(heading, width=district.ground.box.width), 0.2)
            if (last := district.slack) < heading.width:  # What it covers wherever it stands.
                router.block(heading.inset(last, 0, 0, 0))
        tracks = self._wire(links, router, ()).tracks
        return replace(self, districts=[district.clear_of(tracks) for district in self.districts])

    def wire(self, links: Sequence[Link], rounds: int) -> Wiring:
        """Early tracks get the best ways, so each round starts with those that fared worst."""
        urgency = {link: 6 * bool(link.label) - self._length(link) / 40 for link in links}
        tried: list[Wiring] = []
        reserved: set[Link] = set()
        for _ in range(rounds):
            order = sorted(links, key=lambda link: (self._precedence(link), -urgency[link]))
            tried.append(wiring := self._wire(order, self._router(self.unwired.cards), reserved))
            reserved.update(wiring.unlabeled)
            for link, cost in wiring.costs.items():
                urgency[link] += max(cost - self._length(link) / PITCH - 14, 0) / 2
        return min(tried, key=lambda wiring: fsum(wiring.costs.values()))

    def _wire(self, links: Sequence[Link], router: Router, reserved: Collection[Link]) -> Wiring:
        """Labels take what room the tracks leave, but later tracks go around a `reserved` one."""
        wiring, waiting = Wiring(), []
        for link in links:
            net, limit = f"{link.parent} {link.main}", self._limit(link)
            start, end = self.stations[link.parent], self.stations[link.child]
            if not (route := router.find(start, end, net, link.main, limit)):
                wiring.undrawn.append(link)
                wiring.costs[link] = min(limit, 1000) + _UNDRAWN * (not link.leaves_family)
                continue
            track, open_until = self._track(link, route, net), len(route.steps) - 3
            wiring.tracks.append(track)
            wiring.costs[link] = route.cost
            if link not in reserved:
                waiting += [(link, route, track)] * bool(link.label)
            elif spot := self._label(link, route, track, wiring, (ELBOW_ROOM, 4)):
                open_until = min(open_until, spot.step - 1)  # A later branch would share it.
                router.block(spot.box)
                router.discourage(spot.box.grown(ELBOW_ROOM), 1)
            router.lay(route, net, link.main, open_until)
        for link, route, track in waiting:
            self._label(link, route, track, wiring, (ELBOW_ROOM, ELBOW_ROOM / 2))
        return wiring

    def _label(
        self, link: Link, route: Route, track: Track, wiring: Wiring, rooms: Sequence[float]
    ) -> Spot | None:
        around = self.unwired + wiring.drawing
        for room in rooms:
            if spot := place_label(self.label(link), route, track, around, room):
                wiring.labels.append(spot.label.moved(spot.box.x, spot.box.y))
                return spot
        wiring.unlabeled.append(link)
        wiring.costs[link] += _UNLABELED[link.main]
        return None

    def _router(self, obstacles: Iterable[Card]) -> Router:
        router = Router(*self.room)
        for card in obstacles:
            router.block(card.box)
        for station in self.stations.values():
            router.add_station(station)
        router.discourage(room := Rect(0, 0, *self.room), 1.2)
        router.discourage(room.grown(-_MARGIN), -0.5)
        for district in self.districts:  # A track along an edge would blur the border.
            router.discourage(district.ground.box.grown(-8), -0.7)
        return router

    def _precedence(self, link: Link) -> int:
        """The main line first, then links between neighbors, and last those between families."""
        if link.main:
            return 0
        if link.leaves_family:
            return 3
        start, end = self.stations[link.parent], self.stations[link.child]
        return 2 if is_bent(start, end) or count_between(start, end, self.stations.values()) else 1

    def _limit(self, link: Link) -> float:
        """A track that would cost more is harder to follow than a tag on the child's card."""
        if link.main:
            return inf
        straight = self._length(link) / PITCH
        if link.leaves_family:
            return min(NEAR / PITCH, straight) + 22
        is_first_parent = self.chart.methods[link.child].parents[0] == link.parent
        return straight + (42 if is_first_parent else 22)

    def _length(self, link: Link) -> float:
        return city_distance(self.stations[link.parent], self.stations[link.child])

    def _track(self, link: Link, route: Route, net: str) -> Track:
        *way, end = route.points
        rank = MAIN if self.chart.methods[link.child].on_main_line else LOCAL
        tip = between(end, way[-1], (rank.radius + rank.ring / 2) / dist(way[-1], end))
        headings = [heading for _, heading in route.steps]
        turns = zip(way[1:], headings, headings[1:], strict=False)
        corners = [point for point, arriving, leaving in turns if arriving != leaving]
        weight, ends = (MAIN if link.main else LOCAL).line, (link.parent, link.child)
        return Track((way[0], *corners, tip), link.color, weight, net, ends, link.main)
