"""Trees for search, decoding and backups, packed so that subtrees just clear each other."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from math import atan2, cos, sin
from typing import Literal, cast

from platebook._base.diagnostics import SourceError
from platebook._text.geometry import OPPOSITE, Point, Rect, Side, axis_of, moved, oriented
from platebook.kit._arrows import Arrow, End
from platebook.kit._boxes import Box
from platebook.kit._element import Anchor, Element, Layout, Placements, flattened
from platebook.kit._errors import one_of
from platebook.kit._svg import NORMAL, THICK, colors, pen, polyline
from platebook.kit._text import Content, annotation, element

_DIRECTIONS: dict[str, Side] = {"down": "bottom", "right": "right", "up": "top", "left": "left"}


class Branch:
    """A node and its subtrees. The options describe the edge that leads to the node."""

    def __init__(
        self,
        node: Content,
        *children: "Branch | Content | Iterable[Branch | Content]",
        label: Content = "",
        role: str | None = None,
        highlight: bool = False,
        pruned: bool = False,
        arc: Content | None = None,
        step: int | None = None,
    ) -> None:
        if isinstance(node, str):
            node = Box(node, role=role, absent=pruned, highlight=highlight, pad=4, step=step)
        self.node: Element = element(node)
        self._children = [
            child if isinstance(child, Branch) else Branch(cast(Content, child))
            for child in flattened(children)
        ]
        self._label, self._role, self._step = label, role, step
        self._highlight, self._pruned = highlight, pruned
        self._arc = None if arc is None else annotation(arc)

    def _walk(self, depth: int = 0) -> Iterator[tuple["Branch", int]]:
        yield self, depth
        for child in self._children:
            yield from child._walk(depth + 1)


@dataclass
class _Packed:
    """A packed subtree: each node's sideways position, and the range that each level covers."""

    centers: dict[Branch, float]
    outline: list[Point]

    def shifted(self, by: float) -> "_Packed":
        centers = {branch: center + by for branch, center in self.centers.items()}
        return _Packed(centers, [(low + by, high + by) for low, high in self.outline])


class Tree(Element):
    """A `Branch` laid out level by level. `gap` parts neighbors, and `level_gap` levels."""

    _solid = False

    def __init__(
        self,
        root: Branch,
        *,
        direction: Literal["down", "right", "up", "left"] = "down",
        gap: float = 10,
        level_gap: float = 26,
        heads: Literal[0, 1] = 0,
        square: bool = False,
        grow: bool = False,
        step: int | None = None,
    ) -> None:
        if not isinstance(root, Branch):
            raise SourceError("a Tree needs a Branch", 'write Tree(Branch("root", "a", "b"))')
        self._side = _DIRECTIONS[one_of("direction", direction, _DIRECTIONS)]
        self._axis = axis = axis_of(self._side)
        self._branches, self._gap, self._level_gap = list(root._walk()), gap, level_gap
        self._levels = [0.0] * (max(depth for _, depth in self._branches) + 1)
        for branch, depth in self._branches:
            self._levels[depth] = max(self._levels[depth], branch.node._size[axis])
        packed = self._pack(root)
        self._packed = packed.shifted(-min(low for low, _ in packed.outline))
        self._breadth = max(high for _, high in self._packed.outline)
        length = sum(self._levels) + level_gap * (len(self._levels) - 1)
        super().__init__(oriented(axis, length, self._breadth), step)
        self._pivot = oriented(axis, length / 2, self._packed.centers[root])
        self._grow = grow
        self._arrows = [
            self._edge(parent, child, heads, square)
            for parent, _ in self._branches
            for child in parent._children
        ]

    def _pack(self, branch: Branch) -> _Packed:
        below = _Packed({}, [])
        for child in map(self._pack, branch._children):
            levels = zip(below.outline, child.outline, strict=False)
            child = child.shifted(max((a[1] + self._gap - b[0] for a, b in levels), default=0))
            merged = zip_longest(below.outline, child.outline)
            outline = [((a or b)[0], (b or a)[1]) for a, b in merged]
            below = _Packed(below.centers | child.centers, outline)
        if children := branch._children:
            below = below.shifted(-(below.centers[children[0]] + below.centers[children[-1]]) / 2)
        size, pivot = branch.node._size[1 - self._axis], branch.node._center()[1 - self._axis]
        return _Packed({branch: 0.0} | below.centers, [(-pivot, size - pivot), *below.outline])

    def _edge(self, parent: Branch, child: Branch, heads: Literal[0, 1], square: bool) -> Arrow:
        def end(node: Element, side: Side) -> End:
            return node if node._round and not square else Anchor(node, side)

        edge = Arrow(
            end(parent.node, self._side),
            end(child.node, OPPOSITE[self._side]),
            child._label,
            role=child._role if child._highlight else None,
            line="dotted" if child._pruned else "solid",
            width=THICK if child._highlight else NORMAL,
            heads=heads,
            bend=None if square else 0,
            step=child._step or self._step,
        )
        # Edges of one parent are a fan: they may overlap, and their labels go on its outer side.
        edge._fan_group = parent
        if square:
            slack = self._levels[dict(self._branches)[parent]] - parent.node._size[self._axis]
            is_centered = self._axis or parent.node._round
            edge._fork = self._level_gap * 0.4 + (slack / 2 if is_centered else slack)
        siblings = parent._children
        first_half = siblings.index(child) < (len(siblings) - 1) / 2
        edge._outward = oriented(self._axis, 0, -1 if first_half else 1) if siblings[1:] else None
        return edge

    def _arrange(self, rect: Rect, layout: Layout) -> Placements:
        axis, backward = self._axis, self._side in {"top", "left"}
        (start, end), (low, high) = rect.span(axis), rect.span(1 - axis)
        level_gap = (end - start - sum(self._levels)) / max(len(self._levels) - 1, 1)
        for branch, depth in self._branches:
            size = branch.node._size
            offset = sum(self._levels[:depth]) + depth * level_gap
            offset += (self._levels[depth] - size[axis]) / 2 if axis or branch.node._round else 0
            along = end - offset - size[axis] if backward else start + offset
            center = low + self._packed.centers[branch] * (high - low) / self._breadth
            across = center - branch.node._center()[1 - axis]
            yield branch.node, Rect(*oriented(axis, along, across), *size)
        for branch, _ in self._branches:
            if branch._arc and branch._children:
                tip = Rect(*self._arc(branch, layout)[-1])
                yield branch._arc, tip.beside(branch._arc._size, oriented(axis, 0, 1), 4)

    def _arc(self, branch: Branch, layout: Layout) -> list[Point]:
        """The arc across a node's edges that marks a maximum in a backup diagram."""
        node, axis = layout.rect(branch.node), self._axis
        hub = node.center
        if not branch.node._round:
            hub = oriented(axis, node.edge(self._side), hub[1 - axis])
        ahead = -1 if self._side in {"top", "left"} else 1
        ends = [layout.rect(branch._children[i].node).center for i in (0, -1)]
        first, last = (atan2(e[1 - axis] - hub[1 - axis], abs(e[axis] - hub[axis])) for e in ends)
        angles = (first - 0.12 + (last - first + 0.24) * n / 16 for n in range(17))
        radius = 9 + node.width / 2 * branch.node._round
        return [moved(hub, oriented(axis, ahead * cos(a), sin(a)), radius) for a in angles]

    def _draw(self, rect: Rect, layout: Layout) -> str:
        arcs = (self._arc(b, layout) for b, _ in self._branches if b._arc and b._children)
        return "".join(polyline(points, pen(None, colors(None).stroke)) for points in arcs)
