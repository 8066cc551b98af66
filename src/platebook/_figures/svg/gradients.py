"""Restate a radial gradient as one that grows from a point and does not repeat.

Typst ignores `fr` and, in a radial gradient, `spreadMethod`.
"""

import math
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import accumulate

from platebook._figures.svg.geometry import bounds, parse_transform
from platebook._figures.svg.tree import Drawing, Element, discard, floats, length, tag, url_target
from platebook._figures.svg.units import percentage_bases
from platebook._text.geometry import Rect, magnification

_MOST_STOPS = 1000
# A stroke lies partly outside its shape's box.
_AROUND_UNIT_BOX = Rect(0, 0, 1, 1).grown(0.5)


@dataclass(frozen=True)
class _Cone:
    """The circles of a gradient: the focal one at 0, and the outer one at 1."""

    focus: complex
    focal_radius: float
    center: complex
    radius: float

    def circle(self, at: float) -> tuple[complex, float]:
        center = self.focus + at * (self.center - self.focus)
        return center, self.focal_radius + at * (self.radius - self.focal_radius)

    @property
    def apex(self) -> float:
        """Where the circle is a point."""
        return self.focal_radius / (self.focal_radius - self.radius)


def simplify_radial_gradients(drawing: Drawing) -> None:
    for gradient in drawing.all("radialGradient"):
        repeats = gradient.get("spreadMethod") in {"reflect", "repeat"}
        stops = gradient.findall(tag("stop"))
        if len(stops) < 2 or not (repeats or "fr" in gradient.attrib):
            continue
        if (cone := _cone(gradient, drawing.root)) is None:
            continue
        apex, end = cone.apex, float(cone.apex <= 0)
        periods = range(1)
        if repeats:
            most = max(_MOST_STOPS // len(stops) // 2, 1)
            end = apex + math.copysign(min(_reach(cone, gradient, drawing), most), end - apex)
            periods = range(math.floor(min(apex, end)), math.ceil(max(apex, end)))
        placed = [((at - apex) / (end - apex), stop) for at, stop in _stops(gradient, periods)]
        gradient[:] = [_stop_at(stop, at) for at, stop in placed[:: 1 if end > apex else -1]]
        (focus, _), (center, radius) = cone.circle(apex), cone.circle(end)
        geometry = (focus.real, focus.imag, center.real, center.imag, radius)
        for name, value in zip(("fx", "fy", "cx", "cy", "r"), geometry, strict=True):
            gradient.set(name, f"{value:.9g}")
        discard(gradient, "fr", "spreadMethod")


def _cone(gradient: Element, root: Element) -> _Cone | None:
    size = floats(root.get("viewBox"))[2:] if _in_user_space(gradient) else (1, 1)
    whole = percentage_bases(*size)

    def read(name: str, default: str) -> float:
        return length(gradient.get(name), length(default, whole=whole[name]), whole=whole[name])

    x, y, radius, inner = read("cx", "50%"), read("cy", "50%"), read("r", "50%"), read("fr", "0")
    if radius <= 0:
        return None
    inner = max(inner, 0) * (0.98 if math.isclose(inner, radius) else 1)
    return _Cone(complex(read("fx", str(x)), read("fy", str(y))), inner, complex(x, y), radius)


def _in_user_space(gradient: Element) -> bool:
    return gradient.get("gradientUnits") == "userSpaceOnUse"


def _reach(cone: _Cone, gradient: Element, drawing: Drawing) -> float:
    """How many repeats, counted from the apex, cover everything that the gradient paints."""
    growth = abs(cone.radius - cone.focal_radius) - abs(cone.center - cone.focus)
    matrix = parse_transform(gradient.get("gradientTransform", ""))
    if growth <= 0 or not magnification(matrix):
        return math.inf
    painted = [corner for box in _painted(gradient, drawing) for corner in box.corners]
    corners = [complex(*point) for point in matrix.inverse().transformPoints(painted)]
    return 1 + max(abs(corner - cone.circle(cone.apex)[0]) for corner in corners) / growth


def _painted(gradient: Element, drawing: Drawing) -> Iterator[Rect]:
    if not _in_user_space(gradient):
        yield _AROUND_UNIT_BOX
        return
    yield Rect(*floats(drawing.root.get("viewBox")))
    ids, id_ = drawing.ids(), gradient.get("id", "")
    for element in drawing.root.iter():
        paints = (url_target(element.get("fill")), url_target(element.get("stroke")))
        if id_ in paints and (box := bounds(element, ids)):
            yield box


def _stops(gradient: Element, periods: range) -> Iterator[tuple[float, Element]]:
    stops = gradient.findall(tag("stop"))
    offsets = (min(max(length(stop.get("offset"), whole=1), 0), 1) for stop in stops)
    forward = [(0, stops[0]), *zip(accumulate(offsets, max), stops, strict=True), (1, stops[-1])]
    backward = [(1 - at, stop) for at, stop in reversed(forward)]
    for period in periods:
        mirrored = period % 2 and gradient.get("spreadMethod") == "reflect"
        yield from ((period + at, stop) for at, stop in (backward if mirrored else forward))


def _stop_at(stop: Element, offset: float) -> Element:
    copy = deepcopy(stop)
    discard(copy, "id")
    copy.set("offset", f"{min(max(offset, 0), 1):.6f}")
    return copy
