"""Free drawing in data coordinates, with labels that find their own place."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from platebook._base.diagnostics import SourceError
from platebook._text.geometry import NORMALS, Point, Rect, Side
from platebook._text.palette import WHITE
from platebook.kit._axis import Axis, Floats
from platebook.kit._element import Element, Layout, Part, Placements, checked_step
from platebook.kit._errors import Flaw, one_of
from platebook.kit._heat import Heat
from platebook.kit._label_placement import Obstacles
from platebook.kit._marks import Area, Dots, Field, PlotMark, Stroke, Viewport
from platebook.kit._svg import DASHES, Line, checked_width, colors, contrast, mix, pen, tag
from platebook.kit._text import Content, annotation

AxisParts = tuple[list[tuple[Element, Rect]], list[list[Point]]]
"""The labels of axes with their places, and the lines of those axes."""

_CURVE = 1.4
_NARROWEST = 60


class Canvas(Element):
    """An area with its own coordinates, y upward. Without a `width` it takes what room there is."""

    def __init__(
        self,
        x: Point | Axis,
        y: Point | Axis,
        *,
        width: float | None = None,
        height: float = 120,
        step: int | None = None,
    ) -> None:
        super().__init__((width or _NARROWEST, height), step)
        self._x, self._y = (a if isinstance(a, Axis) else Axis("", *a) for a in (x, y))
        self._grow = width is None
        self._marks: list[PlotMark] = []

    def at(self, x: float, y: float) -> Element:
        """A point for arrows, notes and braces to refer to."""
        return Part(self, lambda layout: Rect(*self._view(layout).points(x, y)[0]).grown(1))

    def put(
        self,
        x: float,
        y: float,
        content: Content,
        side: Side | Literal["center"] | None = "center",
        *,
        role: str | None = None,
    ) -> None:
        """Text or any element at a point, or on one side of it. None picks a clear side."""
        side = side and one_of("side", side, (*NORMALS, "center"))
        if not np.isfinite([x, y]).all():
            raise SourceError(f"({x}, {y}) is not a point", "give two finite numbers")
        self._marks.append(PlotMark(**_data(x, y), label=annotation(content, role), side=side))

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        label: Content = "",
        *,
        role: str | None = None,
        line: Line = "solid",
        width: float = _CURVE,
        steps: bool = False,
        label_at: float | None = None,
        label_side: Side | None = None,
        step: int | None = None,
    ) -> None:
        """A curve. With `steps`, each value holds until the next x."""
        data = _data(x, y)
        if steps:
            data = {"x": data["x"].repeat(2)[1:], "y": data["y"].repeat(2)[:-1]}
        preferred, weight = (0.85, 3) if label_at is None else (label_at, 60)
        common = _common(label, role, step, label_side) | _stroke(role, line, width)
        self._marks.append(Stroke(**data, **common, preferred=preferred, weight=weight))

    def points(
        self,
        x: ArrayLike,
        y: ArrayLike,
        label: Content = "",
        *,
        role: str | None = None,
        hollow: bool = False,
        size: float = 4.5,
        label_side: Side | None = None,
        step: int | None = None,
    ) -> None:
        color = colors(role).stroke
        style = pen(WHITE, color, 1) if hollow else pen(color)
        common = _common(label, role, step, label_side)
        self._marks.append(Dots(**_data(x, y), **common, style=style, radius=size / 2))

    def arrow(
        self,
        start: Point,
        end: Point,
        label: Content = "",
        *,
        role: str | None = None,
        line: Line = "solid",
        width: float = 1,
        heads: Literal[0, 1, 2] = 1,
        bend: float = 0,
        label_side: Side | None = None,
        step: int | None = None,
    ) -> None:
        data = _data([start[0], end[0]], [start[1], end[1]])
        common = _common(label, role, step, label_side) | _stroke(role, line, width)
        stroke = Stroke(**data, **common, heads=heads, bend=bend, preferred=0.5, weight=6)
        self._marks.append(stroke)

    def rule(
        self,
        *,
        x: float | None = None,
        y: float | None = None,
        label: Content = "",
        role: str | None = None,
        line: Line = "dotted",
        step: int | None = None,
    ) -> None:
        """A reference line across the whole area, at an `x` or at a `y`."""
        if (x is None) == (y is None):
            raise SourceError("a rule needs either x or y", "write rule(x=1) or rule(y=0)")
        xs, ys = ([a.low, a.high] if v is None else v for a, v in ((self._x, x), (self._y, y)))
        self.line(xs, ys, label, role=role, line=line, width=0.75, step=step)

    def span(
        self,
        *,
        x: Point | None = None,
        y: Point | None = None,
        label: Content = "",
        role: str | None = None,
        step: int | None = None,
    ) -> None:
        """A shaded range of x, of y, or of both, behind everything else."""
        data = _box(x or (self._x.low, self._x.high), y or (self._y.low, self._y.high))
        style = pen(mix(colors(role or "quiet").fill, WHITE, 0.25))
        self._marks.append(Area(**data, **_common(label, role, step), style=style, background=True))

    def box(
        self,
        x: Point,
        y: Point,
        label: Content = "",
        *,
        role: str | None = None,
        line: Line = "solid",
        step: int | None = None,
    ) -> None:
        """A rectangle over two ranges, such as one job in a schedule."""
        corners = _box(x, y)
        self.polygon(corners["x"], corners["y"], label, role=role, line=line, step=step)

    def polygon(
        self,
        x: ArrayLike,
        y: ArrayLike,
        label: Content = "",
        *,
        role: str | None = None,
        line: Line = "solid",
        step: int | None = None,
    ) -> None:
        """A closed shape: filled if its line is solid, and empty otherwise."""
        fill = colors(role).fill if one_of("line", line, DASHES) == "solid" else None
        style = pen(fill, colors(role).stroke, 0.75, line)
        self._marks.append(Area(**_data(x, y), **_common(label, role, step), style=style))

    def band(
        self,
        x: ArrayLike,
        low: ArrayLike,
        high: ArrayLike,
        label: Content = "",
        *,
        role: str | None = None,
        step: int | None = None,
    ) -> None:
        """The translucent area between two curves."""
        under, over = _data(x, low), _data(x, high)
        data = {key: np.r_[under[key], over[key][::-1]] for key in under}
        style = pen(colors(role).stroke) | {"fill_opacity": 0.15}
        self._marks.append(Area(**data, **_common(label, role, step), style=style))

    def bars(
        self,
        x: ArrayLike,
        y: ArrayLike,
        *,
        role: str | None = "accent",
        width: float | None = None,
        step: int | None = None,
    ) -> None:
        """Bars from zero, centered on each x. `width` is in the units of x."""
        data = _data(x, y)
        half = (width or 0.8 * min(np.diff(np.unique(data["x"])), default=1)) / 2
        for center, height in zip(data["x"], data["y"], strict=True):
            if height:
                self.box((center - half, center + half), (0, height), role=role, step=step)

    def contours(
        self,
        x: ArrayLike,
        y: ArrayLike,
        z: ArrayLike,
        levels: int | Sequence[float] = 8,
        *,
        role: str | None = None,
        step: int | None = None,
    ) -> None:
        """Level lines of `z[row, column]`, where rows follow `y` and columns follow `x`."""
        from contourpy import contour_generator

        xs, ys, zs = _surface(x, y, z)
        if isinstance(levels, int):
            levels = np.linspace(np.nanmin(zs), np.nanmax(zs), levels + 2)[1:-1].tolist()
        tracer = contour_generator(xs, ys, zs, line_type="Separate")
        color = mix(colors(role).stroke, WHITE, 0.4)
        for points in (np.asarray(found) for level in levels for found in tracer.lines(level)):
            self._marks.append(Stroke(**_data(*points.T), color=color, width=0.6, step=step))

    def heat(
        self,
        x: ArrayLike,
        y: ArrayLike,
        z: ArrayLike,
        *,
        role: str | None = None,
        limits: Point | None = None,
        step: int | None = None,
    ) -> None:
        """A field of color, one cell for each `z[row, column]`, pale enough to write on."""
        xs, ys, zs = _surface(x, y, z)
        shade = Heat.of(zs, role, limits, 0.5)
        fills = [[shade.color(value) for value in row] for row in zs]
        self._marks.append(Field(x=_edges(xs), y=_edges(ys), fills=fills, step=step))

    def _view(self, layout: Layout) -> Viewport:
        return Viewport(layout.core(self), self._x, self._y)

    def _axis_parts(self, view: Viewport) -> AxisParts:
        return [], []

    def _room(self, view: Viewport) -> Rect:
        """The area that labels should stay inside."""
        return view.rect

    def _arrange(self, rect: Rect, layout: Layout) -> Placements:
        view = self._view(layout)
        fixed, axes = self._axis_parts(view)
        yield from fixed
        lines = [line for mark in self._marks for line in mark.lines(view)]
        obstacles = Obstacles((place for _, place in fixed), lines + axes, self._room(view))
        tints = [tint for mark in self._marks for tint in mark.tints(view)]
        obstacles.tints = [r for m in self._marks if isinstance(m, Area) for r, _ in m.tints(view)]
        # Labels that have no choice of place go first.
        for mark in sorted(self._marks, key=lambda m: (type(m) is not PlotMark, not m.side)):
            if mark.label is None:
                continue
            origin = mark.label._origin
            spot = min(mark.candidates(view, mark.label._size), key=obstacles.cost, default=None)
            if spot is None:
                hint = "widen the axes, or choose another label_side"
                raise origin.error("there is nothing in view to put this label on", hint)
            if type(mark) is not PlotMark and obstacles.clashes(spot[0]):
                hint = "shorten it, enlarge the plot, or place it with put()"
                layout.flaws.append(Flaw("no clear place for this label", hint, origin, "label"))
            obstacles.add(spot[0])
            if under := [color for area, color in tints if area.shared_area(spot[0])]:
                darkest = max(under, key=lambda color: contrast(color, WHITE))
                layout.tints.append((spot[0].grown(0.1), darkest))
            yield mark.label, spot[0]

    def _layer(self, view: Viewport, layout: Layout, background: bool) -> str:
        def stepped(mark: PlotMark) -> str:
            label = layout.id(mark.label) if mark.label else ""
            return tag("g", mark.svg(view), data_step=mark.step, data_mark=label)

        return "".join(
            stepped(mark) if mark.step else mark.svg(view)
            for mark in self._marks
            if mark.background == background
        )

    def _draw(self, rect: Rect, layout: Layout) -> str:
        view = self._view(layout)
        behind, before = (self._layer(view, layout, background) for background in (True, False))
        return behind + self._axes(view, layout) + before

    def _axes(self, view: Viewport, layout: Layout) -> str:
        return ""


def _data(x: ArrayLike, y: ArrayLike) -> dict[str, Any]:
    xs, ys = np.atleast_1d(np.array(x, float), np.array(y, float))
    if max(xs.ndim, ys.ndim) > 1 or (len(xs) != len(ys) and 1 not in {len(xs), len(ys)}):
        message = f"x has the shape {xs.shape}, but y has {ys.shape}"
        raise SourceError(message, "give two flat lists of one length")
    return dict(zip("xy", np.broadcast_arrays(xs, ys), strict=True))


def _box(x: Point, y: Point) -> dict[str, Any]:
    return _data([x[0], x[1], x[1], x[0]], [y[0], y[0], y[1], y[1]])


def _common(
    label: Content, role: str | None, step: int | None, side: Side | None = None
) -> dict[str, Any]:
    placed = annotation(label, role) if label else None
    if placed and isinstance(label, str):
        placed._step = step
    side = side and one_of("side", side, NORMALS)
    return {"label": placed, "step": checked_step(step), "side": side}


def _stroke(role: str | None, line: Line, width: float) -> dict[str, Any]:
    checked_width(width)
    return {"color": colors(role).stroke, "line": one_of("line", line, DASHES), "width": width}


def _surface(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> tuple[Floats, Floats, Floats]:
    xs, ys, zs = (np.array(values, float) for values in (x, y, z))
    if zs.shape != (*ys.shape, *xs.shape) or zs.ndim != 2 or min(zs.shape) < 2:
        message = f"z has the shape {zs.shape}, but y and x have {ys.shape} and {xs.shape}"
        raise SourceError(message, "give flat x and y, and a row of z for each y")
    return xs, ys, zs


def _edges(centers: Floats) -> Floats:
    middles = (centers[1:] + centers[:-1]) / 2
    return np.concatenate([[2 * centers[0] - middles[0]], middles, [2 * centers[-1] - middles[-1]]])
