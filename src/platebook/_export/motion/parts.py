"""Finds the parts of a figure's SVG that belong to steps, and wraps each in layers to fade."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from platebook._figures.graphs.drawing import box_of, first_shape, points, wrap_in_group
from platebook._figures.svg.tree import Element, floats, lineage, name_of
from platebook._text.geometry import Point, Rect

BeatId = tuple[int, int]
"""A step and the order of a beat in it. A part with a step but no beat has order 0."""

_CONTAINERS = {"g", "a", "svg"}
_STEP, _BEAT = re.compile(r"[1-9][0-9]{0,2}"), re.compile(r"\b([1-9][0-9]{0,2})\.([0-9]{1,6})\b")
_DOTTED = 0.6  # The dash length of the kit's dotted line, which marks something as absent.


@dataclass(eq=False)
class StepPart:
    """An SVG element that is animated, or that an animated arrow starts or ends at."""

    element: Element
    parent: "StepPart | None"
    step: int | None
    """Its `data-step`, or its parent's. With None it is never dimmed."""
    beats: tuple[BeatId, ...]
    layers: list[Element] = field(default_factory=list)
    """Groups around what it draws itself, without the parts inside it."""
    source: "StepPart | None" = None
    target: "StepPart | None" = None
    label: "StepPart | None" = None
    replaces: "tuple[BeatId, StepPart] | None" = None

    @property
    def kind(self) -> str:
        """`node`, `group`, `connector`, `badge`, a plot's `mark`, or nothing."""
        return "mark" if "data-mark" in self.element.attrib else self.element.get("data-kind", "")

    @property
    def with_parents(self) -> Iterator["StepPart"]:
        """This part, then the parts that contain it, from the innermost outward."""
        yield self
        yield from self.parent.with_parents if self.parent else ()

    @property
    def has_head(self) -> bool:
        """Whether it has an arrowhead, which is drawn as a closed path."""
        return any(path.get("d", "").endswith("Z") for path in self.element.iter("{*}path"))

    @property
    def is_curve(self) -> bool:
        return self.kind == "mark" and not self.has_head

    @property
    def is_dashed(self) -> bool:
        return any(floats(first_shape(self.element).get("stroke-dasharray")))

    @cached_property
    def box(self) -> Rect:
        return box_of(self.element)

    @cached_property
    def route(self) -> list[Point]:
        """The points along which the flow effect runs. Empty unless it is an arrow or a curve."""
        line = first_shape(self.element)
        stroked = line.get("fill") == "none" and not line.get("d", "Z").endswith("Z")
        flows = self.kind == "connector" or (self.kind == "mark" and stroked)
        if not flows or floats(line.get("stroke-dasharray"))[:1] == [_DOTTED]:
            return []
        way = points(line)
        if way and self.source and self.target:  # Graphviz draws some edges from their heads.
            ends = self.source.box, self.target.box
            near, far = (ends[0].distance(way[a]) + ends[1].distance(way[~a]) for a in (0, -1))
            return way[::-1] if far < near else way
        return way


@dataclass(frozen=True)
class StepParts:
    parts: list[StepPart]
    layers: list[Element]
    """Everything that the figure draws, animated or not, from back to front."""
    numbered: bool
    """False for a figure without step marks, whose nodes and arrows all count as step 1."""

    @property
    def steps(self) -> int:
        marks = [part.step or 0 for part in self.parts]
        return max([0, *marks, *(step for part in self.parts for step, _ in part.beats)])


def split_into_layers(figure: Element) -> StepParts:
    """Finds the parts and wraps them in groups. This alters `figure`, but not how it looks."""
    drawn = list(_drawn(figure))
    ids = {element.get("id"): element for element in reversed(drawn) if element.get("id")}
    numbered = any(_step(element) or _beats(element) for element in drawn)
    _extend_headings(drawn)
    wanted = {ids.get(name) for element in drawn for name in _names(element)}
    parts: dict[Element, StepPart] = {}
    for element in drawn:
        parent = next((parts[e] for e in lineage(element) if e in parts), None)
        kind, beats = element.get("data-kind"), _beats(element)
        own = _step(element) if numbered else 1 if kind in {"node", "connector"} else None
        if own or beats or element in wanted or kind == "connector":
            step = own or (parent and parent.step) or (beats[0][0] if beats else None)
            parts[element] = StepPart(element, parent, step, beats)
    by_id = {id: parts[element] for id, element in ids.items() if element in parts}
    for part in parts.values():
        part.source, part.target, part.label, old = map(by_id.get, _names(part.element))
        if old and (beat := _BEAT.match(part.element.get("data-replaces", ""))):
            part.replaces = (int(beat[1]), int(beat[2])), old
        if part.step is None:  # An arrow without a mark waits for both of its ends.
            marks = [end.step for end in (part.source, part.target) if end and end.step]
            part.step = max(marks, default=None)
    holders = {holder for element in parts for holder in element.iterancestors()}
    return StepParts(list(parts.values()), list(_layers(figure, None, parts, holders)), numbered)


def _drawn(parent: Element) -> Iterator[Element]:
    for child in parent.iterchildren("{*}*"):
        yield child
        yield from _drawn(child) if name_of(child) in _CONTAINERS else ()


def _extend_headings(drawn: list[Element]) -> None:
    """Gives a step to unmarked content that clearly belongs to it: a panel that opens with the
    step's heading and holds no other step, or else what stands right below the heading.
    """
    for badge in (element for element in drawn if element.get("data-kind") == "badge"):
        step, inner = badge.get("data-step", ""), badge
        for holder in badge.iterancestors():
            marks = {one.get("data-step", step) for one in holder.iter("{*}*")}
            is_whole = holder.getparent() not in drawn
            if is_whole or marks != {step} or holder.find("{*}g") is not inner:
                break
            holder.set("data-step", step)
            inner = holder
        marked = [element for element in drawn if element.get("data-step") == step]
        if inner is badge.getparent() and marked == [inner, badge]:
            for content in _under(inner)[:1]:
                content.set("data-step", step)


def _under(heading: Element) -> list[Element]:
    """The siblings of a heading that have no step and stand right below it."""
    top = box_of(heading)
    gap = Rect(top.x, top.bottom, top.width, 2 * top.height)
    cells = (cell for cell in heading.itersiblings() if not any(map(_step, cell.iter("{*}*"))))
    return [cell for cell in cells if box_of(cell).overlaps(gap)]


def _step(element: Element) -> int | None:
    """A text cannot be split into layers, so it takes the mark of a span inside it."""
    within = element.iter("{*}*") if name_of(element) == "text" else [element]
    marks = (_STEP.fullmatch(one.get("data-step", "")) for one in within)
    return next((int(mark[0]) for mark in marks if mark), None)


def _beats(element: Element) -> tuple[BeatId, ...]:
    return tuple((int(a), int(b)) for a, b in _BEAT.findall(element.get("data-beats", "")))


def _names(element: Element) -> list[str]:
    """The ids of its source, its target, its label and what it replaces."""
    ends = [element.get(f"data-{name}", "") for name in ("from", "to", "mark")]
    return [*ends, element.get("data-replaces", "").partition(" ")[2]]


def _layers(
    parent: Element, owner: StepPart | None, parts: dict[Element, StepPart], holders: set[Element]
) -> Iterator[Element]:
    """Wraps each run of one part's elements in a group. Nested groups would multiply their
    opacities, so an element that contains other parts is split up and not wrapped.
    """
    children = list(parent.iterchildren("{*}*"))
    for (part, opened), run in groupby(children, lambda e: (parts.get(e, owner), e in holders)):
        if opened:
            yield from (layer for child in run for layer in _layers(child, part, parts, holders))
        else:
            yield (layer := wrap_in_group(list(run), {}))
            if part:
                part.layers.append(layer)
