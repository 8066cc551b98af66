"""Chooses the course of every arrow: straight, on a shared trunk, routed, curved or a loop."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import dist

from platebook._base.diagnostics import SourceError
from platebook._text.geometry import (
    NORMALS,
    OPPOSITE,
    Point,
    Rect,
    Side,
    arc,
    axis_of,
    between,
    bezier,
    heading,
    is_curve,
    length,
    moved,
    oriented,
    shortened,
    simplified,
)
from platebook.kit._arrows import Arrow, Edge, End, element_of
from platebook.kit._element import Anchor, Element, Layout
from platebook.kit._errors import Flaw
from platebook.kit._path_search import CLEARANCE, SPACING, Penalty, Port, lanes, route
from platebook.kit._text import Text

_TIP_GAP = 0.9  # Between the tip of an arrow and the middle of the outline that it points at.
_PARALLEL_GAP = 10


@dataclass(frozen=True)
class _Terminal:
    """One end of an edge, with the place of its element in the layout."""

    element: Element
    rect: Rect
    core: Rect
    side: Side | None
    fraction: float | None

    def allows(self, side: Side) -> bool:
        return self.side in {None, side}

    def reach(self, side: Side) -> tuple[float, float]:
        """The stretch of a side where a line may meet it."""
        low, high = self.core.span(1 - axis_of(side))
        if self.fraction is not None or self.element._round:
            return (low + (high - low) * (0.5 if self.fraction is None else self.fraction),) * 2
        corner = min(5, (high - low) / 2)
        return low + corner, high - corner

    def port(self, side: Side, at: float | None = None) -> Point:
        at = sum(self.reach(side)) / 2 if at is None else at
        return oriented(axis_of(side), self.rect.edge(side), at)

    @property
    def aim(self) -> Point:
        return self.port(self.side) if self.side else self.core.center

    def leave(self, line: list[Point]) -> list[Point]:
        """A line that starts at `aim`, without the piece inside the outline."""
        if self.side:
            return line
        if self.element._round:
            return shortened(line[::-1], self.rect.width / 2)[::-1]
        return shortened(line[::-1], self.rect.crossing(line))[::-1]


class ArrowRouter:
    """Routes a figure's arrows. The simple ones go first, and the others avoid them."""

    def __init__(self, arrows: Sequence[Arrow], layout: Layout) -> None:
        self._layout = layout
        self._edges = [edge for arrow in arrows for edge in arrow._edges]
        self._ends = {w: (self._end(w, w.source), self._end(w, w.target)) for w in self._edges}
        self._routes: dict[Edge, list[Point]] = {}
        for arrow in arrows:
            self._routes |= self._trunk(arrow) if arrow._fan and arrow._bend is None else {}
        for choose in (self._direct, self._straight, self._routed):
            for edge in self._edges:
                if edge not in self._routes and (line := choose(edge)):
                    self._routes[edge] = line

    def routes(self) -> Iterator[tuple[Edge, list[Point]]]:
        for edge in self._edges:
            line = self._routes[edge]
            if self._blocked(edge, line, margin=-0.5):
                hint = "leave a gap for it, or name the sides that it should use"
                message = "this arrow crosses a box or a label"
                self._layout.flaws.append(Flaw(message, hint, edge.arrow._origin, "arrow"))
            for index, end in enumerate(self._ends[edge][::-1]):
                gap = _TIP_GAP * (index < edge.arrow._heads) + self._gap_before_text(end, line[-1])
                line = shortened(line, min(gap, length(line) / 4))[::-1]
            yield edge, line

    def _gap_before_text(self, end: _Terminal, point: Point) -> float:
        """An arrow stops a little before bare text, which has no outline to point at."""
        inside = [end.element, *self._layout.children.get(end.element, ())]
        texts = (self._layout.rect(e) for e in inside if isinstance(e, Text))
        return 1.5 * any(text.grown(0.1).holds(point) for text in texts)

    def _end(self, edge: Edge, end: End) -> _Terminal:
        element = element_of(end)
        try:
            rect, core = self._layout.rect(element), self._layout.core(element)
        except SourceError:
            made = f"{type(element).__name__} of line {element._origin.line}"
            message = f"this arrow joins the {made}, which is not in the figure"
            raise edge.arrow._origin.error(message, "put it in a Row, a Column or a Grid") from None
        side, fraction = (end._side, end._fraction) if isinstance(end, Anchor) else (None, None)
        return _Terminal(element, rect, core, side, fraction)

    def _holders(self, edge: Edge) -> list[Element]:
        return [e for end in self._ends[edge] for e in self._layout.lineage(end.element)[1:]]

    def _obstacles(self, edge: Edge) -> list[Rect]:
        ends = [end.element for end in self._ends[edge]]
        solids = self._layout.solids(set(self._holders(edge)))
        return [self._layout.rect(solid) for solid in solids if solid not in ends]

    def _blocked(self, edge: Edge, line: Sequence[Point], margin: float = 1.0) -> bool:
        # A diagonal may well pass through the empty corner of the square around a circle.
        slack = margin if edge.arrow._bend is None else -2.5
        return any(box.grown(slack).crossing(line) > 1.1 for box in self._obstacles(edge))

    def _direct(self, edge: Edge) -> list[Point] | None:
        """The route of a loop, a tree's edge or an arrow with `bend`. These ignore obstacles."""
        source, target = self._ends[edge]
        if source.element is target.element and (not target.side or source.allows(target.side)):
            return _loop(source, source.side or target.side or "top")
        if edge.arrow._fork is not None and source.side:
            fork = moved(source.aim, NORMALS[source.side], edge.arrow._fork)
            return _forked(source.aim, target.aim, axis_of(source.side), fork[axis_of(source.side)])
        if edge.arrow._bend is None:
            return None
        line = source.leave(arc(source.aim, target.aim, edge.arrow._bend))
        return target.leave(line[::-1])[::-1]

    def _straight(self, edge: Edge) -> list[Point] | None:
        source, target = self._ends[edge]
        for side in _facing(source, target):
            reaches = source.reach(side), target.reach(OPPOSITE[side])
            low, high = max(r[0] for r in reaches), min(r[1] for r in reaches)
            if low > high + 0.3:
                continue
            middles = [sum(r) / 2 for r in sorted(reaches, key=lambda r: r[1] - r[0])]
            best = next((m for m in middles if low <= m <= high), (low + high) / 2)
            shifted = max(low, min(high, best + self._parallel_shift(edge, high - low)))
            for at in (shifted, best + SPACING, best - SPACING):
                line = [source.port(side, at), target.port(OPPOSITE[side], at)]
                fits = at == shifted or low <= at <= high
                if fits and not self._blocked(edge, line) and not self._shares(edge, line):
                    return line
        return None

    def _parallel_shift(self, edge: Edge, room: float) -> float:
        """The sideways shift that lays arrows between the same two elements side by side."""

        def key(other: Edge) -> set[tuple[Element, Side | None]]:
            return {(end.element, end.side) for end in self._ends[other]}

        twins = [w for w in self._edges if key(w) == key(edge) and w.arrow._bend is None]
        gap = min(_PARALLEL_GAP, room / max(len(twins) - 1, 1))
        return (twins.index(edge) - (len(twins) - 1) / 2) * gap

    def _others(self, edge: Edge) -> list[list[Point]]:
        """The routes so far, except those of the same fan, which it may share."""
        fan = edge.arrow._fan_group or edge
        return [line for other, line in self._routes.items() if other.arrow._fan_group is not fan]

    def _shares(self, edge: Edge, line: Sequence[Point]) -> bool:
        strip = Rect.through(*line).grown(2)
        return any(strip.crossing(other) > 8 for other in self._others(edge))

    def _trunk(self, arrow: Arrow) -> dict[Edge, list[Point]]:
        """Routes a fan along one shared stem that forks midway. Empty if that way is blocked."""
        order = 1 if arrow._fans_out else -1
        hub = self._ends[arrow._edges[0]][::order][0]
        leaves = [self._ends[edge][::order][1] for edge in arrow._edges]
        for side in NORMALS:
            if not all(side in _facing(hub, leaf) for leaf in leaves):
                continue
            axis, start = axis_of(side), hub.port(side)
            nearest = Rect.around(leaf.rect for leaf in leaves).edge(OPPOSITE[side])
            # Labels need the longer part: the stem if there is one, the branches if each has one.
            best = 0.72 if arrow._shared_label else 0.28
            if all(edge.label is None for edge in arrow._edges):
                best = 0.42 if arrow._fans_out else 0.45
            for share in (best, 0.25, 0.75):
                fork = start[axis] + (nearest - start[axis]) * share
                found = {
                    edge: _forked(start, leaf.port(OPPOSITE[side]), axis, fork)[::order]
                    for edge, leaf in zip(arrow._edges, leaves, strict=True)
                }
                if not any(
                    self._blocked(edge, line) or self._shares(edge, line[1:3])
                    for edge, line in found.items()
                ):
                    return found
        return {}

    def _routed(self, edge: Edge) -> list[Point]:
        """The cheapest right-angled route, for an arrow that cannot go straight."""
        source, target = self._ends[edge]
        holders, others = self._holders(edge), self._others(edge)
        own = [e.rect for e in (source, target) if e.rect.width and e.element not in holders]
        boxes = self._obstacles(edge) + own
        frames = [r for e, r in self._layout.rects.items() if e._kind == "group"]
        penalties = [Penalty(box.grown(2), 40) for box in boxes]
        penalties += [Penalty(b.grown(near), 0.3) for b in boxes for near in (6.5, CLEARANCE - 0.5)]
        penalties += [Penalty(self._layout.rect(holder), 3) for holder in holders if holder._solid]
        penalties += _line_penalties(others, SPACING - 1.5, 4)
        penalties += _line_penalties([frame.outline for frame in frames], 3.5, 1.5)
        ends = (source.core.center, target.core.center)
        penalties += [Penalty(frame, 0.6) for frame in frames if not any(map(frame.holds, ends))]
        starts, goals = self._ports(source, others, boxes), self._ports(target, others, boxes)
        lines = (lanes(boxes + frames, others, 0), lanes(boxes + frames, others, 1))
        return route(starts, goals, penalties, lines, _midway(source.rect, target.rect))

    @staticmethod
    def _ports(end: _Terminal, others: Sequence[list[Point]], boxes: list[Rect]) -> list[Port]:
        """The middle of each side, or a place next to it if another arrow is there."""
        taken = [point for line in others for point in (line[0], line[-1])]
        ports = []
        for side in filter(end.allows, NORMALS):
            low, high = end.reach(side)
            for shift in (0, -1, 1, -2, 2):
                at = (low + high) / 2 + shift * min(_PARALLEL_GAP, (high - low) / 2)
                if low - 0.01 <= at <= high + 0.01 and (not shift or high > low):
                    point = end.port(side, at)
                    stub = [point, moved(point, NORMALS[side], 8)]
                    cost = 300.0 * any(dist(point, other) < 4.5 for other in taken)
                    cost += 40 * sum(b.crossing(stub) for b in boxes if b != end.rect)
                    ports.append(Port(point, side, cost + 45 * abs(shift)))
        return ports


def _facing(source: _Terminal, target: _Terminal) -> list[Side]:
    """The sides of the source that the target lies beyond."""
    return [
        side
        for side, normal in NORMALS.items()
        if source.allows(side)
        and target.allows(OPPOSITE[side])
        and (target.rect.edge(OPPOSITE[side]) - source.rect.edge(side)) * sum(normal) > 1
    ]


def _forked(start: Point, end: Point, axis: int, fork: float) -> list[Point]:
    """A route along `axis`, with one sideways step at the coordinate `fork`."""
    return simplified([start, *(oriented(axis, fork, p[1 - axis]) for p in (start, end)), end])


def _midway(first: Rect, second: Rect) -> Point:
    """The middle of the gap between two rectangles, on each axis."""
    x, y = (sorted((*first.span(axis), *second.span(axis)))[1:3] for axis in (0, 1))
    return between((x[0], y[0]), (x[1], y[1]))


def _line_penalties(lines: Sequence[Sequence[Point]], reach: float, price: float) -> list[Penalty]:
    """Penalties that make running along a line costly, and crossing it as costly as a bend."""
    return [
        Penalty(Rect.through(a, b).grown(reach), price)
        for line in lines
        for a, b in pairwise(line)
        if not is_curve(line) and min(abs(a[0] - b[0]), abs(a[1] - b[1])) < 0.1
    ]


def _loop(end: _Terminal, side: Side) -> list[Point]:
    outward, port = NORMALS[side], end.port(side)
    feet = [moved(port, (-outward[1], outward[0]), shift) for shift in (-5, 5)]
    if end.element._round:
        center = end.rect.center
        feet = [moved(center, heading(center, foot), end.rect.width / 2) for foot in feet]
    crown = [moved(moved(port, outward, 21), (-outward[1], outward[0]), s) for s in (-17, 17)]
    return bezier(feet[0], *crown, feet[1])
