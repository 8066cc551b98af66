"""What a canvas holds: marks in data coordinates, each able to draw itself in a viewport."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from platebook._text.geometry import Point, Rect, Side, arc, between, length
from platebook._text.palette import WHITE
from platebook.kit._axis import Axis, Floats
from platebook.kit._element import Element
from platebook.kit._label_placement import Candidate, along, around
from platebook.kit._svg import Line, Pen, arrow, circle, mix, pen, polygon, polyline, rectangle


@dataclass(frozen=True)
class Viewport:
    rect: Rect
    x: Axis
    y: Axis

    def points(self, x: ArrayLike, y: ArrayLike) -> list[Point]:
        across = self.rect.x + self.rect.width * np.atleast_1d(self.x._share(x))
        down = self.rect.bottom - self.rect.height * np.atleast_1d(self.y._share(y))
        return list(zip(across.tolist(), down.tolist(), strict=True))

    def visible(self, points: Sequence[Point]) -> list[list[Point]]:
        """The pieces of a polyline that lie inside. A point that is not finite makes a gap."""
        pieces: list[list[Point]] = []
        window = self.rect.grown(0.001)
        for start, end in pairwise(points):
            if np.isfinite(sum(start) + sum(end)) and (piece := window.clip(start, end)):
                if not pieces or length([pieces[-1][-1], piece[0]]) > 0.01:
                    pieces.append([piece[0]])
                pieces[-1].append(piece[1])
        return pieces

    def cropped(self, outline: list[Point]) -> list[Point]:
        """The part of a polygon that lies inside (Sutherland-Hodgman clipping)."""
        for axis in (0, 1):
            for bound, inward in zip(self.rect.span(axis), (1, -1), strict=True):
                kept = []
                for start, end in pairwise(outline + outline[:1]):
                    before, after = ((p[axis] - bound) * inward for p in (start, end))
                    kept += [start] if before >= 0 else []
                    if before * after < 0:
                        kept.append(between(start, end, before / (before - after)))
                outline = kept
        return outline


@dataclass(frozen=True, kw_only=True)
class PlotMark:
    """The base class of marks. Used directly, it is only a label at a point."""

    x: Floats
    y: Floats
    label: Element | None = None
    side: Side | Literal["center"] | None = None
    step: int | None = None
    background: bool = False
    """Whether it lies under the axes and other marks. Its label then goes near an edge."""

    def svg(self, view: Viewport) -> str:
        return ""

    def lines(self, view: Viewport) -> list[list[Point]]:
        """The lines that it draws, which labels must avoid."""
        return []

    def tints(self, view: Viewport) -> Iterator[tuple[Rect, str]]:
        """The areas that it colors, which labels must be legible on."""
        return iter(())

    def candidates(self, view: Viewport, size: Point) -> Iterator[Candidate]:
        point = Rect(*view.points(self.x, self.y)[-1])
        if self.side == "center":
            yield point.centered(size), 0
        else:
            yield from around(point.grown(1.5), size, self.side)


@dataclass(frozen=True, kw_only=True)
class Stroke(PlotMark):
    color: str
    width: float
    line: Line = "solid"
    heads: int = 0
    bend: float = 0
    preferred: float = 0.85
    weight: float = 3

    def lines(self, view: Viewport) -> list[list[Point]]:
        points = view.points(self.x, self.y)
        if self.heads or self.bend:
            return [arc(points[0], points[-1], self.bend)]
        return view.visible(points)

    def svg(self, view: Viewport) -> str:
        if self.heads:
            return arrow(self.lines(view)[0], self.color, self.width, self.line, self.heads)
        style = pen(None, self.color, self.width, self.line)
        return "".join(polyline(piece, style) for piece in self.lines(view))

    def candidates(self, view: Viewport, size: Point) -> Iterator[Candidate]:
        if pieces := self.lines(view):
            side = None if self.side == "center" else self.side
            yield from along(max(pieces, key=length), size, self.preferred, self.weight, side)
            if not self.heads and side in {None, "right"} and self.preferred > 0.8:
                past_the_end = Rect(*pieces[-1][-1]).beside(size, (1, 0), 3.5)
                if past_the_end.right < view.rect.right + 1:
                    yield past_the_end, -1


@dataclass(frozen=True, kw_only=True)
class Dots(PlotMark):
    style: Pen
    radius: float

    def _centers(self, view: Viewport) -> list[Point]:
        return list(filter(view.rect.grown(0.1).holds, view.points(self.x, self.y)))

    def lines(self, view: Viewport) -> list[list[Point]]:
        return [Rect(*center).grown(self.radius * 0.8).corners for center in self._centers(view)]

    def svg(self, view: Viewport) -> str:
        return "".join(circle(center, self.radius, self.style) for center in self._centers(view))

    def candidates(self, view: Viewport, size: Point) -> Iterator[Candidate]:
        side = None if self.side == "center" else self.side
        for center in self._centers(view)[-12:]:
            yield from around(Rect(*center).grown(self.radius), size, side)


@dataclass(frozen=True, kw_only=True)
class Area(PlotMark):
    style: Pen

    def _outline(self, view: Viewport) -> list[Point]:
        return view.cropped(view.points(self.x, self.y))

    def lines(self, view: Viewport) -> list[list[Point]]:
        outline = self._outline(view)
        return [outline + outline[:1]] if self.style["stroke"] else []

    def svg(self, view: Viewport) -> str:
        outline = self._outline(view)
        return polygon(outline, self.style) if outline else ""

    def tints(self, view: Viewport) -> Iterator[tuple[Rect, str]]:
        if self.style["fill"] != "none" and (outline := self._outline(view)):
            opacity = float(self.style.get("fill_opacity") or 1)
            yield Rect.through(*outline), mix(WHITE, str(self.style["fill"]), opacity)

    def candidates(self, view: Viewport, size: Point) -> Iterator[Candidate]:
        if not (outline := self._outline(view)):
            return
        box = Rect.through(*outline)
        slack = max(box.height - size[1] - 6, 0) / 2
        shifts = (-1, 1, -0.6, 0.6, -0.3, 0.3, 0) if self.background else (0, -0.5, 0.5, -1, 1)
        for rank, shift in enumerate(shifts):
            yield Rect(box.center[0], box.center[1] + shift * slack).centered(size), rank
        yield from ((rect, cost + 10) for rect, cost in around(box, size))


@dataclass(frozen=True, kw_only=True)
class Field(PlotMark):
    """Colored cells. `x` and `y` are their edges."""

    fills: list[list[str]]
    background: bool = True

    def svg(self, view: Viewport) -> str:
        return "".join(rectangle(cell, {"fill": fill}) for cell, fill in self.tints(view))

    def tints(self, view: Viewport) -> Iterator[tuple[Rect, str]]:
        xs = [x for x, _ in view.points(self.x, np.full(len(self.x), view.y.low))]
        ys = [y for _, y in view.points(np.full(len(self.y), view.x.low), self.y)]
        for row, (top, bottom) in zip(self.fills, pairwise(ys), strict=True):
            for fill, (left, right) in zip(row, pairwise(xs), strict=True):
                # Cells overlap a little, or viewers would show seams between them.
                cell = Rect.through((left, top), (right, bottom)).grown(0.2)
                if corners := view.cropped(cell.corners):
                    yield Rect.through(*corners), fill
