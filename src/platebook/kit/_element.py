"""The base class of a figure's elements, and the layout that records where each one went."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from numbers import Integral

from platebook._base.diagnostics import SourceError
from platebook._text.geometry import Point, Rect, Side
from platebook._text.palette import WHITE
from platebook.kit._errors import Flaw, caller
from platebook.kit._svg import tag

Placements = Iterable[tuple["Element", Rect]]


@dataclass(frozen=True)
class Anchor:
    """A side of an element, such as `box.left`, where an arrow starts or ends."""

    _element: "Element"
    _side: Side
    _fraction: float | None = None

    def at(self, fraction: float) -> "Anchor":
        """One point of this side, from 0 at its left or top end to 1 at the other."""
        if not 0 <= fraction <= 1:
            raise SourceError(f"{fraction} is not a fraction of a side", "use 0 to 1")
        return replace(self, _fraction=fraction)


class Element:
    """Anything that takes up room in a figure. Arrows and notes refer to the object itself."""

    _kind: str | None = None
    """Its data-kind in the SVG."""
    _solid = True
    """Whether arrows and labels must keep off it."""
    _round = False
    _deferred = False
    """Whether its children are arranged last, because they line up with other elements."""
    _grow = False
    _size_group: tuple[str | None, str | None] = (None, None)
    """Elements with the same first name share a width in a column, and those with the same second
    name share a height in a row.
    """
    _background: str | None = None
    """The color that it puts behind text."""
    _margins = (0.0, 0.0, 0.0, 0.0)
    """The room for headers and axes at the left, top, right and bottom. The rest is its core."""
    _baseline: float | None = None
    _pivot: Point | None = None
    """The point that rows and columns line up, if that is not the middle of its core."""
    _arrows: Iterable[object] = ()
    """The arrows that it brings into the figure, such as the edges of a tree."""

    def __init__(self, size: Point, step: int | None = None) -> None:
        self._size = (float(size[0]), float(size[1]))
        self._step = checked_step(step)
        self._origin = caller()

    @property
    def left(self) -> Anchor:
        return Anchor(self, "left")

    @property
    def right(self) -> Anchor:
        return Anchor(self, "right")

    @property
    def top(self) -> Anchor:
        return Anchor(self, "top")

    @property
    def bottom(self) -> Anchor:
        return Anchor(self, "bottom")

    def _set_core(self, core: Point, margins: tuple[float, float, float, float]) -> None:
        left, top, right, bottom = self._margins = margins
        self._size = (left + core[0] + right, top + core[1] + bottom)

    def _center(self) -> Point:
        """The point that rows and columns line up."""
        return self._pivot or Rect(0, 0, *self._size).inset(*self._margins).center

    def _arrange(self, rect: Rect, layout: "Layout") -> Placements:
        """Its children, each with the rectangle that it gets when this element is at `rect`."""
        return ()

    def _draw(self, rect: Rect, layout: "Layout") -> str:
        """The SVG of the element itself, which is drawn under its children."""
        return ""


class Part(Element):
    """A place inside an element: cells of a matrix, a bar, a point of a plot."""

    def __init__(self, owner: Element, locate: Callable[["Layout"], Rect]) -> None:
        super().__init__((0, 0))
        self._owner, self._locate = owner, locate


class Layout:
    """One layout of a figure. Elements hold no position, so they can be laid out again."""

    def __init__(self) -> None:
        self.rects: dict[Element, Rect] = {}
        self.parents: dict[Element, Element | None] = {}
        self.children: dict[Element | None, list[Element]] = {None: []}
        self.flaws: list[Flaw] = []
        self.tints: list[tuple[Rect, str]] = []
        """The colors under labels that lie on something other than a box or a group."""
        self.marks: dict[object, dict[str, str]] = {}
        """Extra SVG attributes of some elements and arrows, which animations read."""
        self._ids: dict[Element, str] = {}
        self._deferred: list[Element] = []

    def place(self, element: Element, rect: Rect, parent: Element | None = None) -> None:
        name = type(element).__name__
        if isinstance(element, Part):
            raise element._origin.error("a part of an element cannot be placed", "point at it")
        if element in self.rects:
            message = f"this {name} is placed twice in the figure"
            raise element._origin.error(message, "make a new one for each place")
        self.rects[element], self.parents[element], self.children[element] = rect, parent, []
        self.children[parent].append(element)
        self._ids[element] = f"{name.strip('_').lower()}-{len(self.rects)}"
        if element._deferred:
            self._deferred.append(element)
        else:
            self._fill(element)

    def arrange_deferred(self) -> None:
        while self._deferred:
            self._fill(self._deferred.pop(0))

    def _fill(self, element: Element) -> None:
        for child, rect in element._arrange(self.rects[element], self):
            self.place(child, rect, element)

    def rect(self, element: Element) -> Rect:
        if isinstance(element, Part):
            return element._locate(self)
        if element not in self.rects:
            message = f"this {type(element).__name__} is referred to, but is not in the figure"
            raise element._origin.error(message, "put it in a Row, a Column or a Grid")
        return self.rects[element]

    def core(self, element: Element) -> Rect:
        """The rectangle of an element without its headers and axes."""
        return self.rect(element).inset(*element._margins)

    def id(self, element: Element) -> str:
        return self._ids[element._owner if isinstance(element, Part) else element]

    def lineage(self, element: Element) -> list[Element]:
        """The element, then everything that holds it, outward."""
        holder = element._owner if isinstance(element, Part) else self.parents[element]
        return [element, *(self.lineage(holder) if holder else ())]

    def solids(
        self, opened: Iterable[Element] = (), within: Element | None = None
    ) -> Iterator[Element]:
        """The outermost solid elements, looking inside those that are `opened`."""
        for child in self.children[within]:
            if child._solid and child not in opened:
                yield child
            else:
                yield from self.solids(opened, child)

    def ground(self, rect: Rect) -> str:
        """The color behind the middle of `rect`."""
        center = rect.center
        grounds = [(r, e._background) for e, r in self.rects.items() if e._background] + self.tints
        under = [(r.width * r.height, color) for r, color in grounds if r.holds(center)]
        return min(under)[1] if under else WHITE

    def svg(self, element: Element) -> str:
        inside = element._draw(self.rects[element], self)
        inside += "".join(map(self.svg, self.children[element]))
        marks = {"data_kind": element._kind, "data_step": element._step}
        return tag("g", inside, id=self.id(element), **marks, **self.marks.get(element, {}))


def checked_step(step: int | None) -> int | None:
    if step is not None and (not isinstance(step, Integral) or int(step) < 1):
        raise SourceError(f"{step!r} is not a step", "number steps from 1")
    return step


def flattened(items: Iterable[object]) -> Iterator[object]:
    """The items of nested lists, tuples and generators, without None."""
    for item in items:
        if isinstance(item, Iterable) and not isinstance(item, str | Element):
            yield from flattened(item)
        elif item is not None:
            yield item
