"""The measurements of one figure, as plain data to cache. Lengths are points at natural size."""

from dataclasses import dataclass

from platebook._text.geometry import Edges, Point


@dataclass(frozen=True)
class MeasuredLabel:
    text: str
    size: float
    contrast: float | None = None
    colors: str = ""
    """Such as "#999999 on #FFFFFF"."""
    is_visible: bool = True
    """False if it has the color of its background."""
    box: Edges | None = None
    """From the figure's top left corner."""


@dataclass(frozen=True)
class Clash:
    """A label, line or box that runs into something else, by `amount` points."""

    code: str
    label: str
    other: str
    """What the label runs into."""
    amount: float
    at: Point
    """From the figure's top left corner."""


@dataclass(frozen=True)
class FigureMetrics:
    labels: tuple[MeasuredLabel, ...] = ()
    strokes: tuple[tuple[float, str], ...] = ()
    """The width and color of each visible line."""
    resolutions: tuple[float, ...] = ()
    badges: tuple[str, ...] = ()
    clashes: tuple[Clash, ...] = ()
