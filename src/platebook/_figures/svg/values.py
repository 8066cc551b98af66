"""CSS values to the plain ones that SVG attributes take."""

import math
import operator
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import tinycss2
from tinycss2 import color4

from platebook._figures.svg.tree import DEFAULT_FONT_SIZE, length, written

_MAX_VARIABLE_DEPTH = 16
_MAX_VALUE_CHARACTERS = 10_000
_DYNAMIC = re.compile(r"var\(|light-dark\(", re.IGNORECASE)
_HEX = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}")
_PAINT_WORDS = {"none": "none", "currentcolor": "currentColor", "transparent": "transparent"}
_FONT = re.compile(
    r"(?P<before>(?:(?:[a-z-]+|[1-9]00)\s+){0,4}?)"
    r"(?P<size>[\d.]+(?:[a-z]+|%)|(?:calc|min|max|clamp)\(.*\)|(?:x+-)?(?:small|large)|medium)"
    r"(?:\s*/\s*(?P<leading>\S+))?\s+(?P<family>.+)",
    re.DOTALL,
)
_SIZES = {
    **{"xx-small": "9", "x-small": "10", "small": "13", "medium": "16", "large": "18"},
    **{"x-large": "24", "xx-large": "32", "xxx-large": "48", "smaller": "83%", "larger": "120%"},
}
_WEIGHTS = {"normal": 400, "bold": 700, "bolder": 700, "lighter": 400}
_OKLAB_TO_CONES = ((0.396338, 0.215804), (-0.105561, -0.063854), (-0.089484, -1.291486))
_CONES_TO_RGB = (
    (4.076742, -3.307712, 0.230970),
    (-1.268438, 2.609757, -0.341319),
    (-0.004196, -0.703419, 1.707615),
)
SIDES = ("top", "right", "bottom", "left")
MARGINS_AND_PADDING = {f"{box}-{side}" for box in ("margin", "padding") for side in SIDES}


class _UnresolvedError(Exception):
    """A variable is undefined, circular or huge, which makes its declaration invalid."""


def substitute(value: str, variables: Mapping[str, str]) -> str | None:
    """`value` with each var() filled in, and the light side of each light-dark()."""
    try:
        return _substitute(value, variables, {}, 0)
    except (_UnresolvedError, RecursionError):
        return None


def _substitute(value: str, variables: Mapping[str, str], done: dict[str, str], depth: int) -> str:
    if not _DYNAMIC.search(value):
        return value.strip()
    if depth > _MAX_VARIABLE_DEPTH:
        raise _UnresolvedError
    if value not in done:
        tokens = tinycss2.parse_component_value_list(value, skip_comments=True)
        done[value] = "".join(_token(token, variables, done, depth + 1) for token in tokens).strip()
    if len(done[value]) > _MAX_VALUE_CHARACTERS:
        raise _UnresolvedError
    return done[value]


def _token(token: Any, variables: Mapping[str, str], done: dict[str, str], depth: int) -> str:
    if token.type != "function":
        return "" if token.type == "error" else str(token.serialize())
    parts = token.arguments
    comma = next((i for i, part in enumerate(parts) if part == ","), len(parts))
    first, rest = serialized(parts[:comma]), serialized(parts[comma + 1 :])
    if token.lower_name == "light-dark":
        return _substitute(first, variables, done, depth)
    if token.lower_name != "var":
        return f"{token.name}({_substitute(serialized(parts), variables, done, depth)})"
    if not (chosen := variables.get(first, rest)):
        raise _UnresolvedError
    return _substitute(chosen, variables, done, depth)


def serialized(tokens: list[Any]) -> str:
    try:
        return str(tinycss2.serialize(tokens)).strip()
    except (TypeError, RecursionError):
        return ""


@lru_cache(maxsize=4096)
def paint(value: str) -> str | None:
    """A color in the notation that every renderer reads, or None if `value` is not a paint."""
    if _HEX.fullmatch(value) or value.startswith(("url(", "context-")):
        return value
    if value.lower() in _PAINT_WORDS:
        return _PAINT_WORDS[value.lower()]
    try:
        color = color4.parse_color(value.partition(" icc-color")[0])
        if not isinstance(color, color4.Color):
            return None
        channels = (round(255 * min(max(part or 0, 0), 1)) for part in _srgb(color))
        red, green, blue = channels
    except (NotImplementedError, ValueError, ArithmeticError, RecursionError):
        return None
    if color.alpha < 1:
        return f"rgba({red},{green},{blue},{written(color.alpha)})"
    return value if value.isalpha() and value.islower() else f"#{red:02x}{green:02x}{blue:02x}"


def _srgb(color: Any) -> tuple[float, ...]:
    if color.space == "display-p3":  # Figma writes it. Its white and its curve are sRGB's.
        return tuple(color.coordinates)
    if color.space not in {"oklab", "oklch"}:
        return tuple(color.to("srgb").coordinates)
    lightness, a, b = (part or 0 for part in color.coordinates)
    if color.space == "oklch":
        a, b = a * math.cos(math.radians(b)), a * math.sin(math.radians(b))
    cones = [(lightness + p * a + q * b) ** 3 for p, q in _OKLAB_TO_CONES]
    linear = (sum(map(operator.mul, row, cones)) for row in _CONES_TO_RGB)
    return tuple(12.92 * v if v < 0.0031308 else 1.055 * v ** (1 / 2.4) - 0.055 for v in linear)


def longhands(name: str, value: str) -> Iterator[tuple[str, str]]:
    if name == "font":
        yield from _font(value)
    elif name == "marker":
        yield from ((f"marker-{end}", value) for end in ("start", "mid", "end"))
    elif name in {"margin", "padding"} and (sides := value.split()):
        sides = [*sides, sides[1]] if len(sides) == 3 else sides * 4
        yield from ((f"{name}-{side}", size) for side, size in zip(SIDES, sides, strict=False))
    else:
        aliases = {"background": "background-color", "text-decoration-line": "text-decoration"}
        yield aliases.get(name, name), value


def _font(value: str) -> Iterator[tuple[str, str]]:
    if found := _FONT.fullmatch(value):
        words = found["before"].split()
        weights = [word for word in words if word.isdigit() or word.startswith("bold")]
        yield "font-style", "italic" if {"italic", "oblique"} & set(words) else "normal"
        yield "font-weight", weights[0] if weights else "400"
        yield "font-size", found["size"]
        yield "line-height", found["leading"] or "normal"
        yield "font-family", found["family"]


def absolute_size(value: str, parent: float) -> float | None:
    size = length(_SIZES.get(value, value), -1, em=parent, whole=parent or DEFAULT_FONT_SIZE)
    return size if size >= 0 else None


def weight(value: str) -> int:
    return _WEIGHTS.get(value) or round(length(value, 400))
