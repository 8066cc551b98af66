"""What an animation draws over a figure: flows, pulses, and copies that travel."""

from copy import deepcopy

from lxml import etree

from platebook._export.motion.parts import StepPart
from platebook._export.motion.tracks import INSTANT, Track
from platebook._figures.graphs.drawing import first_shape, matrix
from platebook._figures.svg.tree import Element, add, discard, floats, inherited, name_of, written
from platebook._text import geometry
from platebook._text.geometry import Point
from platebook._text.palette import palette

_GEOMETRY = ("x", "y", "width", "height", "rx", "ry", "cx", "cy", "r", "d", "points")
# Stroke widths, in points.
_TRAIL, _DOT, _HALO = 1.7, 6.0, 6.0
# Durations, in seconds.
_FADE, _GLOW_IN, _GLOW_OUT = 0.2, 0.15, 0.6


def flow(
    part: StepPart, effects: Element, start: float, seconds: float, weight: float
) -> list[Track]:
    """A dot runs along the route and draws a line behind it."""
    length = geometry.length(part.route)
    color = _color(first_shape(part.element), palette().muted)
    weight *= 0.6 if part.is_curve else 1
    way = "M" + "L".join(written(round(x, 1), round(y, 1)) for x, y in part.route)
    group = add(effects, "g", fill="none", stroke=color, stroke_linejoin="round")
    tracks = [shown := Track.opacity([group], 0)]
    shown.change(start, INSTANT, 1)
    shown.change(start + seconds, _FADE, 0)
    # Both the trail and the dot are a single dash that slides along the route.
    for dash, width, cap in ((length, _TRAIL, "butt"), (0.1, _DOT, "round")):
        dashes = written(dash, 2 * length + _DOT)
        line = add(group, "path", d=way, stroke_dasharray=dashes, stroke_width=width * weight)
        line.set("stroke-linecap", cap)
        tracks.append(offset := Track([line], "stroke-dashoffset", [(0, (dash,))]))
        offset.change(start, seconds, dash - length + 0.2)
    return tracks


def pulse(part: StepPart, effects: Element, start: float) -> list[Track]:
    """The outline of a node or a group glows once."""
    shape = first_shape(part.element)
    place = matrix(shape)
    if part.kind not in {"node", "group"} or shape is part.element or not any(place[:4]):
        return []
    outline = {name: value for name in _GEOMETRY if (value := shape.get(name))}
    pen = {"fill": "none", "stroke": _color(shape, palette().roles["accent"].stroke)}
    halo = add(effects, name_of(shape), transform=f"matrix({written(*place)})", **outline, **pen)
    halo.set("stroke-width", written(_HALO / max(map(abs, place[:4]))))
    glow = Track.opacity([halo], 0)
    glow.change(start, _GLOW_IN, 0.35)
    glow.change(start + _GLOW_IN, _GLOW_OUT, 0)
    return [glow]


def moving_copy(old: StepPart, new: StepPart, root: Element) -> tuple[Element, Point]:
    """Adds a copy of `old` as a new layer. Returns it, and the shift that takes it to `new`."""
    copy = deepcopy(old.element)
    # Copy its ancestors too, to keep their styles and transforms.
    for holder in list(old.element.iterancestors())[:-1]:
        outer = etree.Element(holder.tag, {str(k): str(v) for k, v in holder.items()})
        outer.append(copy)
        copy = outer
    for element in copy.iter("{*}*"):
        discard(element, "id")
    (layer := add(root, "g")).append(copy)
    match floats(new.element.get("data-shift")):
        case [x, y]:
            return layer, matrix(new.element).transformVector((x, y))
    (x0, y0), (x1, y1) = old.box.center, new.box.center
    return layer, (x1 - x0, y1 - y0)


def _color(shape: Element, otherwise: str) -> str:
    color = inherited(shape, "stroke", "none")
    return otherwise if color in {"none", palette().rule} or color.startswith("url") else color
