"""The order of events in one beat: each arrow after its source, and before its target."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from graphlib import TopologicalSorter
from itertools import groupby, pairwise

from platebook._export.motion.parts import StepPart

_Event = tuple[StepPart, bool]
"""A part, and whether the event is its end rather than its start."""
_Link = tuple[_Event, _Event, int]
"""Two events, and how many waves the second must wait after the first."""


def waves(parts: Sequence[StepPart]) -> dict[StepPart, int]:
    """Numbers the wave in which each part starts. A wave is a set of parts that start together, and
    the flow along one arrow lasts one wave.
    """
    earlier: dict[_Event, dict[_Event, int]] = defaultdict(dict)
    for first, second, wait in _links(parts):
        if not _waits_for(first, second, earlier):  # It would close a loop.
            earlier[second][first] = wait
    wave: dict[_Event, int] = {}
    for event in TopologicalSorter(earlier).static_order():
        wave[event] = max((wave[other] + wait for other, wait in earlier[event].items()), default=0)

    def start(part: StepPart) -> int:
        """A node lights up with its first incoming arrow. Its outgoing ones wait for the last."""
        arrivals = [wave[event] for event in earlier[part, False] if event[0].target is part]
        return min(arrivals, default=wave[part, False])

    return {part: start(part) for part in parts}


def _waits_for(event: _Event, other: _Event, earlier: dict[_Event, dict[_Event, int]]) -> bool:
    reached, edge = {event}, {event}
    while edge and other not in reached:
        edge = {before for one in edge for before in earlier.get(one, ())} - reached
        reached |= edge
    return other in reached


def _links(parts: Sequence[StepPart]) -> Iterator[_Link]:
    """The ordering constraints, strongest first, because one that closes a cycle is dropped."""
    present = set(parts)
    ends = {end for part in parts for end in (part.source, part.target)}
    groups = [part for part in parts if part.kind == "group" and part in ends]
    yield from (((part, False), (part, True), bool(part.route)) for part in parts)
    for part in parts:
        # Frames and subgraphs are not the parents of what they hold.
        around = [group for group in groups if not part.source and group.box.encloses(part.box)]
        for holder in (part.parent, *around):
            if holder in present and holder is not part:
                yield (holder, False), (part, False), 0
                yield (part, True), (holder, True), 0
    yield from (((a, True), (b, False), 0) for a, b in pairwise(filter(_is_message, parts)))
    others = [part for part in parts if not _is_message(part)]
    yield from (((a.source, True), (a, False), 0) for a in others if a.source in present)
    for part in sorted(others, key=lambda part: part.is_dashed):  # Feedback is drawn dashed.
        for follower in (part.target, part.label):
            if follower in present:
                yield (part, True), (follower, False), 0
    marks = [part for part in parts if part.kind == "mark"]
    for _, plot in groupby(marks, lambda mark: mark.parent):
        yield from _as_drawn(list(plot))
    if not any(part.route for part in parts):
        for first, second in pairwise(part for part in parts if part.kind == "node"):
            yield (first, False), (second, False), 1


def _is_message(part: StepPart) -> bool:
    """Whether it is a message or note of a sequence diagram. These play from the top down."""
    return part.element.get("id", "").startswith(("message-", "note-")) and bool(part.kind)


def _as_drawn(marks: list[StepPart]) -> Iterator[_Link]:
    """Orders a plot's marks as they were drawn. Arrows play one by one and curves together, and any
    other mark waits for the arrow or curve before it.
    """
    last_arrow: StepPart | None = None
    last_route: StepPart | None = None
    for mark in marks:
        if before := last_arrow if mark.route else last_route:
            yield (before, True), (mark, False), 0
        if mark.route:
            last_route = mark
            last_arrow = mark if mark.has_head else last_arrow
