"""Colors by role, and the few SVG shapes that everything is drawn from."""

from collections.abc import Sequence
from functools import cache
from html import escape
from math import dist
from typing import Literal

from platebook._base.diagnostics import SourceError
from platebook._text.formula import numbers
from platebook._text.geometry import Point, Rect, heading, length, moved, shortened, walk
from platebook._text.palette import WHITE, Role, contrast_ratio, palette
from platebook.kit._errors import one_of

Line = Literal["solid", "dashed", "dotted"]
Pen = dict[str, str | float | None]

THIN, NORMAL, THICK = 0.5, 0.85, 1.6
MIN_CONTRAST = 4.6  # A little above 4.5, which rounding must not undercut.
DASHES = {"solid": None, "dashed": "3.6 2.4", "dotted": "0.6 2.2"}


def colors(role: str | None) -> Role:
    """The colors of a role. Without one, they are gray on white."""
    roles = palette().roles
    return Role("", palette().muted, WHITE) if role is None else roles[one_of("role", role, roles)]


def text_color(role: str | None) -> str:
    return palette().ink if role is None else colors(role).stroke


def checked_width(width: float) -> float:
    if width < THIN:
        raise SourceError(f"a line of {width:g} pt is too thin", f"use {THIN} pt or more")
    return width


def mix(start: str, end: str, amount: float) -> str:
    pairs = zip(bytes.fromhex(start[1:]), bytes.fromhex(end[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * amount) for a, b in pairs).hex().upper()


def contrast(first: str, second: str) -> float:
    return contrast_ratio(_channels(first), _channels(second))


@cache
def legible(color: str, ground: str) -> str:
    """`color`, darkened as far as it must be to be read on `ground`; white on a dark ground."""
    if contrast(WHITE, ground) >= 4.55:
        return color if contrast(color, ground) >= MIN_CONTRAST else WHITE
    shades = (mix(color, "#000000", step / 20) for step in range(20))
    return next((s for s in shades if contrast(s, ground) >= MIN_CONTRAST), "#000000")


def _channels(color: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(color[1:])]


def tag(name: str, content: str = "", /, **attributes: str | float | None) -> str:
    """An SVG element. Underscores in names become hyphens, and None leaves an attribute out."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(v) if isinstance(v, str) else numbers((v,), 2)}"'
        for key, v in attributes.items()
        if v is not None
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def pen(
    fill: str | None, stroke: str | None = None, width: float = NORMAL, line: Line = "solid"
) -> Pen:
    return {
        "fill": fill or "none",
        "stroke": stroke,
        "stroke_width": width if stroke else None,
        "stroke_dasharray": DASHES[line],
        "stroke_linecap": "round" if line == "dotted" else None,
    }


def rectangle(rect: Rect, style: Pen, radius: float = 0) -> str:
    size = {"width": rect.width, "height": rect.height}
    return tag("rect", x=rect.x, y=rect.y, **size, rx=radius or None, **style)


def circle(center: Point, radius: float, style: Pen) -> str:
    return tag("circle", cx=center[0], cy=center[1], r=radius, **style)


def polygon(points: Sequence[Point], style: Pen) -> str:
    return tag("path", d=_path(points) + "Z", **style)


def polyline(points: Sequence[Point], style: Pen, radius: float = 0) -> str:
    return tag("path", d=_path(points, radius), **style)


def arrow(
    points: Sequence[Point],
    color: str,
    width: float = NORMAL,
    line: Line = "solid",
    heads: int = 1,
    radius: float = 0,
) -> str:
    """The shaft, then a head at its end, then one at its start."""
    size = min(3.8 + 1.7 * width, length(points) * 0.6)
    shaft, tips = list(points), ""
    for end in range(2):
        if end < heads:
            tip, base = shaft[-1], walk(shaft[::-1], size)[0]
            x, y = heading(base, tip)
            wings = [moved(base, (y, -x), side * size * 0.38) for side in (1, -1)]
            tips += polygon([tip, *wings], pen(color))
            shaft = shortened(shaft, size - 0.6)
        shaft.reverse()
    return polyline(shaft, pen(None, color, width, line), radius) + tips


def _path(points: Sequence[Point], radius: float = 0) -> str:
    data = f"M{numbers(points[0], 2)}"
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        if cut := min(radius, dist(before, corner) / 2, dist(corner, after) / 2):
            enter, leave = (moved(corner, heading(corner, to), cut) for to in (before, after))
            data += f"L{numbers(enter, 2)}Q{numbers((*corner, *leave), 2)}"
        else:
            data += f"L{numbers(corner, 2)}"
    return f"{data}L{numbers(points[-1], 2)}"
