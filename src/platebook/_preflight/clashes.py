"""Find the labels, lines and boxes of a scene that run into each other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from platebook._preflight import polygons
from platebook._preflight.metrics import Clash
from platebook._preflight.polygons import Points
from platebook._preflight.scene import WHITE, Owner, SceneLabel, SceneShape, contrast, hex_of

# Tolerances, in ems of the label. Glyph boxes have empty corners, so touching them does no harm.
_TOUCH_TOLERANCE = 0.04
_SLACK = 0.07
_GUESSED_SLACK = 0.2
_SHADOW = 0.15
# In points: how far a connector may dip into a box, and into one that it joins.
_INTO_BOX, _INTO_OWN_BOX = 1.0, 4.0
_FAINT = 1.7
"""A line with less contrast than this, such as a grid line, may pass behind text."""
_BOXES = ("node", "badge")


@dataclass(frozen=True)
class ClashInput:
    labels: Sequence[SceneLabel]
    shapes: list[SceneShape]
    size: tuple[float, float]
    is_ours: bool
    """Whether Platebook laid the figure out. Only then is every line known not to be decoration."""

    @cached_property
    def outlines(self) -> dict[Owner, Points]:
        """The convex outline of each box: its first shape, with siblings such as a lid or a
        shadow."""
        own: dict[Owner, list[SceneShape]] = {}
        for shape in self.shapes:
            if shape.owner and shape.owner.kind in _BOXES:
                own.setdefault(shape.owner, []).append(shape)
        hulls = {
            owner: polygons.hull(
                np.concatenate([s.points for s in all if s.parent is all[0].parent])
            )
            for owner, all in own.items()
        }
        return {owner: outline for owner, outline in hulls.items() if len(outline) > 2}

    @cached_property
    def routes(self) -> dict[Owner, SceneShape]:
        """The line of each connector, which is the first shape in its group."""
        found = {s.owner: s for s in self.shapes[::-1] if s.owner and s.owner.kind == "connector"}
        return dict(reversed(found.items()))

    def name(self, owner: Owner | None) -> str:
        words = next((label.text for label in self.labels if owner in label.first.owners), "")
        return f"“{words}”" if words else owner.id if owner else ""

    def describe(self, shape: SceneShape) -> str:
        owner = shape.owner
        if owner and owner.kind == "connector":
            known = {o.id: o for s in self.shapes for o in s.owners}
            start, end = (self.name(known.get(id)) or id for id in owner.ends)
            return f"the connector from {start} to {end}" if start and end else "a connector"
        if owner and owner.kind in _BOXES:
            return f"the {'box' if owner.kind == 'node' else 'badge'} {self.name(owner)}".strip()
        color = hex_of(shape.stroke or shape.fill or WHITE)
        is_closed = np.allclose(shape.lines[0][0], shape.lines[0][-1])
        return f"a {color} {'shape' if not shape.stroke else 'outline' if is_closed else 'line'}"


def find_clashes(drawn: ClashInput) -> Iterator[Clash]:
    for search in (overlaps, outside_boxes, outside_figure, crossed_labels, crossed_boxes):
        yield from search(drawn)


def overlaps(drawn: ClashInput) -> Iterator[Clash]:
    waiting = sorted(drawn.labels, key=lambda label: label.box.x)
    for index, one in enumerate(waiting):
        for other in waiting[index + 1 :]:
            if other.box.x > one.box.right:
                break
            shared = one.box.intersection(other.box)
            if not shared or (not drawn.is_ours and _is_shadow(one, other)):
                continue
            tolerance = _TOUCH_TOLERANCE if drawn.is_ours else _GUESSED_SLACK
            if _overlap_depth(one.glyphs, other.glyphs) > tolerance * min(one.size, other.size):
                first, second = sorted((one, other), key=lambda label: label.first.order)
                amount = min(shared.width, shared.height)
                yield _clash("label-overlap", second, f"“{first.text}”", amount)


def outside_boxes(drawn: ClashInput) -> Iterator[Clash]:
    """Labels that stick out of the box that they belong to."""
    for label in drawn.labels:
        owner = label.first.owner
        outline = drawn.outlines.get(owner) if owner else _guessed_box(label, drawn)
        if outline is not None:
            beyond = -float(polygons.depth(label.glyphs, outline).min())
            if beyond > (_SLACK if owner else _GUESSED_SLACK) * label.size:
                yield _clash("label-outside-box", label, "", beyond)


def outside_figure(drawn: ClashInput) -> Iterator[Clash]:
    width, height = drawn.size
    for label in drawn.labels:
        left, top, right, bottom = label.box.edges
        sides = {"left": -left, "top": -top, "right": right - width, "bottom": bottom - height}
        side = max(sides, key=sides.__getitem__)
        shows_on_paper = any(run.color != WHITE for run in label.runs)
        if sides[side] > _SLACK * label.size and shows_on_paper:
            yield _clash("label-outside-figure", label, side, sides[side])


def crossed_labels(drawn: ClashInput) -> Iterator[Clash]:
    lines = [
        shape
        for shape in drawn.shapes
        if shape.stroke
        and contrast(shape.stroke, WHITE) >= _FAINT
        and (drawn.is_ours or shape.has_arrowhead or shape in drawn.routes.values())
    ]
    for label in drawn.labels:
        # A label that crosses its own box is reported by `outside_boxes` instead.
        own = label.first.owner if label.first.owner in drawn.outlines else None
        others = (shape for shape in lines if not (own and shape.owner is own))
        near = (shape for shape in others if shape.box.overlaps(label.box.grown(shape.width)))
        if line := next((shape for shape in near if _crosses(shape, label, drawn)), None):
            yield _clash("line-crosses-label", label, drawn.describe(line), 0)
        elif drawn.is_ours and (cover := _cover(label, drawn)):
            yield _clash("label-covered", label, drawn.describe(cover), 0)


def crossed_boxes(drawn: ClashInput) -> Iterator[Clash]:
    boxes = [(o, h, polygons.box_of(h)) for o, h in drawn.outlines.items() if o.kind == "node"]
    inside_of = {shape.owner: shape.owners for shape in drawn.shapes}
    for connector, route in drawn.routes.items():
        points = np.concatenate([polygons.sampled(line, 1) for line in route.lines])
        for owner, outline, box in boxes:
            if not route.box.overlaps(box) or connector in inside_of[owner]:
                continue
            depths = polygons.depth(points, outline)
            ends_within = max(depths[0], depths[-1]) > _INTO_BOX
            allowed = _INTO_OWN_BOX if owner.id in connector.ends else _INTO_BOX
            if depths.max() > allowed and not ends_within:
                x, y = points[depths.argmax()].tolist()
                name = drawn.name(owner).strip("“”")
                yield Clash("connector-crosses-box", name, drawn.describe(route), 0, (x, y))


def _clash(code: str, label: SceneLabel, other: str, amount: float) -> Clash:
    return Clash(code, label.text, other, amount, label.box.center)


def _is_shadow(one: SceneLabel, other: SceneLabel) -> bool:
    """The same words twice in one place are a halo, a shadow or an imitation of bold."""
    shift = np.abs(np.subtract(one.box.edges, other.box.edges)).max()
    return one.text == other.text and bool(shift < _SHADOW * one.size)


def _overlap_depth(first: Points, second: Points) -> float:
    lows, highs = first.min(1)[:, None], first.max(1)[:, None]
    pairs = np.argwhere(((lows < second.max(1)) & (second.min(1) < highs)).all(-1))
    return max((polygons.penetration(first[i], second[j]) for i, j in pairs), default=0)


def _guessed_box(label: SceneLabel, drawn: ClashInput) -> Points | None:
    """In a drawing without `data-kind` groups, the outlined rectangle that holds most of a
    label."""
    if drawn.is_ours:
        return None
    centers = label.glyphs.mean(1)
    under = [
        shape
        for shape in drawn.shapes
        if shape.order < label.first.order and shape.box.overlaps(label.box)
        if (shape.stroke or shape.is_opaque)
        and polygons.enclosed(centers, shape.lines).mean() > 0.6
    ]
    top = under[-1] if under else None
    return polygons.hull(top.points) if top and top.is_rectangle and top.stroke else None


def _crosses(shape: SceneShape, label: SceneLabel, drawn: ClashInput) -> bool:
    """Whether the shape's line passes through the label, other than where it is painted over."""
    points = np.concatenate([polygons.sampled(line) for line in shape.lines])
    reach = shape.width / 2 - _TOUCH_TOLERANCE * label.size
    near = label.box.grown(shape.width)
    points = points[((near.edges[:2] < points) & (points < near.edges[2:])).all(1)]
    if not len(points):
        return False
    quads = [quad for run in label.runs for quad in (*run.glyphs, *run.spaces)]
    points = points[np.any([polygons.depth(points, quad) > -reach for quad in quads], axis=0)]
    for mask in drawn.shapes if len(points) else ():
        if mask.order > shape.order and mask.is_opaque and mask.box.overlaps(near):
            points = points[~polygons.enclosed(points, mask.lines)]
    return len(points) > 1


def _cover(label: SceneLabel, drawn: ClashInput) -> SceneShape | None:
    """The first shape that is painted over some of the label's glyphs."""
    centers = label.glyphs.mean(1, keepdims=True)
    probes = np.concatenate([centers, centers + 0.7 * (label.glyphs - centers)], 1).reshape(-1, 2)
    above = label.shapes_above(drawn.shapes)
    return next((shape for shape in above if polygons.enclosed(probes, shape.lines).any()), None)
