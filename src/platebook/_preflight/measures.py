"""What a survey found in one figure, as plain data. Lengths are points at its natural size."""

from dataclasses import dataclass

from platebook._text.geometry import Edges, Point


@dataclass(frozen=True)
class Lettering:
    text: str
    size: float
    contrast: float | None = None
    colors: str = ""
    """Such as "#999999 on #FFFFFF"."""
    is_visible: bool = True
    """False if it has the color of its ground."""
    box: Edges | None = None
    """From the figure's top left corner."""


@dataclass(frozen=True)
class Clash:
    code: str
    label: str
    other: str
    """What the label runs into."""
    amount: float
    at: Point
    """From the figure's top left corner."""


@dataclass(frozen=True)
class Survey:
    labels: tuple[Lettering, ...] = ()
    strokes: tuple[tuple[float, str], ...] = ()
    """The width and color of each visible line."""
    resolutions: tuple[float, ...] = ()
    badges: tuple[str, ...] = ()
    clashes: tuple[Clash, ...] = ()
