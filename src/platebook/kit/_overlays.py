"""Overlays that attach to placed elements and take no room: notes, braces and frames."""

from collections.abc import Iterable
from typing import Literal

from platebook._base.diagnostics import SourceError
from platebook._text.formula import numbers
from platebook._text.geometry import NORMALS, OPPOSITE, Point, Rect, Side, axis_of, oriented
from platebook.kit._arrows import Arrow
from platebook.kit._element import Anchor, Element, Layout, Part, Placements, flattened
from platebook.kit._errors import one_of
from platebook.kit._groups import Backdrop, Style
from platebook.kit._svg import colors, pen, tag
from platebook.kit._text import Content, annotation

Targets = Element | Iterable[Element]

_BRACE_DEPTH = 6


class Overlay(Element):
    """An element whose place follows from that of its targets."""

    _solid = False
    _targets: list[Element]

    def _set_targets(self, targets: Targets) -> None:
        found = list(flattened([targets]))
        self._targets = [target for target in found if isinstance(target, Element)]
        if not found or len(found) != len(self._targets):
            message = f"a {type(self).__name__} attaches to an element or a list of elements"
            raise SourceError(message, "keep the element in a variable, and pass that")

    def _attach(self, layout: Layout) -> None:
        raise NotImplementedError

    def _extent(self, layout: Layout, side: Side) -> Rect:
        """The rectangle of the targets. Along `side` it leaves out their headers and axes."""
        axis = axis_of(side)
        outer = Rect.around(map(layout.rect, self._targets)).span(axis)
        core = Rect.around(map(layout.core, self._targets)).span(1 - axis)
        return Rect.through(oriented(axis, outer[0], core[0]), oriented(axis, outer[1], core[1]))


class Note(Overlay):
    """Text or any element beside a target. With `pointer` it is a call-out, with a thin line."""

    def __init__(
        self,
        target: Targets,
        content: Content,
        side: Side | Literal["corner"] = "bottom",
        *,
        role: str | None = None,
        gap: float | None = None,
        pointer: bool = False,
        step: int | None = None,
    ) -> None:
        self._content = annotation(content, role)
        super().__init__(self._content._size, step)
        self._set_targets(target)
        self._side = one_of("side", side, (*NORMALS, "corner"))
        self._gap = (14 if pointer else 3) if gap is None else gap
        if pointer and self._side != "corner":
            start = Anchor(self._content, OPPOSITE[self._side])
            self._arrows = [Arrow(start, self._targets, role=role, heads=0, width=0.6, step=step)]

    def _attach(self, layout: Layout) -> None:
        if self._side == "corner":
            around = Rect.around(map(layout.rect, self._targets))
            layout.place(self, Rect(around.x - 1, around.y - 1).centered(self._size))
        else:
            extent = self._extent(layout, self._side)
            layout.place(self, extent.beside(self._size, NORMALS[self._side], self._gap))

    def _arrange(self, rect: Rect, layout: Layout) -> Placements:
        yield self._content, rect


class Brace(Overlay):
    """A curly brace along one side of its targets, with a label at its tip."""

    _solid = True

    def __init__(
        self,
        targets: Targets,
        label: Content = "",
        side: Side = "bottom",
        *,
        role: str | None = None,
        gap: float = 3,
        step: int | None = None,
    ) -> None:
        super().__init__((0, 0), step)
        self._set_targets(targets)
        self._label = annotation(label, role) if label else None
        self._side, self._gap = one_of("side", side, NORMALS), gap
        self._color = colors(role).stroke

    def _band(self, layout: Layout) -> Rect:
        extent, axis = self._extent(layout, self._side), axis_of(self._side)
        size = oriented(axis, _BRACE_DEPTH, extent.width if axis else extent.height)
        return extent.beside(size, NORMALS[self._side], self._gap)

    def _attach(self, layout: Layout) -> None:
        band = self._band(layout)
        layout.place(self, Rect.around([band, *(rect for _, rect in self._labeled(band))]))

    def _labeled(self, band: Rect) -> Placements:
        if self._label:
            yield self._label, band.beside(self._label._size, NORMALS[self._side], 2)

    def _arrange(self, rect: Rect, layout: Layout) -> Placements:
        return self._labeled(self._band(layout))

    def _draw(self, rect: Rect, layout: Layout) -> str:
        band, axis = self._band(layout), axis_of(self._side)
        foot, tip = band.edge(OPPOSITE[self._side]), band.edge(self._side)
        spine, middle = band.center[axis], band.center[1 - axis]
        data = ""
        for end in band.span(1 - axis):
            curl = max(-4, min(4, (middle - end) / 2))
            stops = [(foot, end), (spine, end), (spine, end + curl)]
            stops += [(spine, middle - curl), (spine, middle), (tip, middle)]
            data += "M{}Q{} {}L{}Q{} {}".format(*(numbers(oriented(axis, *s), 2) for s in stops))
        return tag("path", d=data, **pen(None, self._color, 0.75))


class Frame(Backdrop, Overlay):
    """A tint or an outline around elements that are already placed, such as part of a grid."""

    def __init__(
        self,
        targets: Targets,
        title: Content = "",
        *,
        role: str | None = None,
        style: Style = "filled",
        pad: float | Point = 5,
        step: int | None = None,
    ) -> None:
        self._set_targets(targets)
        # A tint would be hidden behind the cells of a matrix, or would hide them.
        self._on_top = any(isinstance(target, Part) for target in self._targets)
        style = "solid" if self._on_top and style == "filled" else style
        self._pads = pad if isinstance(pad, tuple) else (pad, pad)
        super().__init__(title, role, style, min(self._pads), step)

    def _attach(self, layout: Layout) -> None:
        rect = Rect.around(map(layout.rect, self._targets)).grown(*self._pads)
        lack = max(self._title_width + 2 * self._pad - rect.width, 0) / 2
        rect = rect.inset(-lack, -self._headroom, -lack, 0)
        if self._on_top:
            return layout.place(self, rect)
        lineages = [layout.lineage(target)[1:] for target in self._targets]
        holder = next((e for e in lineages[0] if all(e in other for other in lineages)), None)
        layout.place(self, rect, holder)
        # Draw it behind its siblings, but in front of the tint of the group that holds them.
        siblings = layout.children[holder]
        return siblings.insert(int(type(siblings[0]) is Backdrop), siblings.pop())
