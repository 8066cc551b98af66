"""What a figure paints, in order. Lengths are points from its top left corner, at natural size."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from platebook._preflight.polygons import Points, box_of
from platebook._text.geometry import Rect
from platebook._text.palette import contrast_ratio

Color = tuple[float, float, float, float]
"""Red, green, blue and opacity, from 0 to 1."""
WHITE: Color = (1, 1, 1, 1)
SMALLEST_PICTURE = 16
"""A raster of fewer pixels a side is a fill, not a picture."""


@dataclass(frozen=True, eq=False)
class Owner:
    """An SVG group with a `data-kind`, such as a node, a badge or a connector."""

    kind: str
    id: str
    ends: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Painted:
    order: int
    owners: tuple[Owner, ...] = ()
    """From the outermost inward."""
    parent: object = None
    """The parent element, used only to tell which things are siblings."""

    @property
    def owner(self) -> Owner | None:
        return self.owners[-1] if self.owners else None


@dataclass(frozen=True, eq=False, kw_only=True)
class SceneShape(Painted):
    lines: tuple[Points, ...]
    fill: Color | None
    stroke: Color | None
    width: float
    is_rectangle: bool = False
    has_arrowhead: bool = False

    @cached_property
    def points(self) -> Points:
        return np.concatenate(self.lines)

    @cached_property
    def box(self) -> Rect:
        return box_of(self.points)

    @property
    def is_opaque(self) -> bool:
        return self.fill is not None and self.fill[3] > 0.75


@dataclass(frozen=True, eq=False, kw_only=True)
class TextRun(Painted):
    """A formula, or text of one style on one baseline."""

    text: str
    size: float
    color: Color | None
    """None if it has no one color, as with a gradient or an outline."""
    glyphs: Points
    """The four corners of each glyph's ink. Empty if the text follows a path or runs downward."""
    baseline: Points
    """Its start and its end."""
    spaces: Points = field(default_factory=lambda: np.zeros((0, 4, 2)))
    """The gaps between its words, where no line should pass either."""
    is_formula: bool = False
    group: str = ""
    """The id of its label, if the drawing says which runs belong together."""


@dataclass(frozen=True, eq=False)
class SceneLabel:
    runs: tuple[TextRun, ...]
    text: str
    size: float
    """The smallest size in it, sub- and superscripts aside."""

    @property
    def first(self) -> TextRun:
        return self.runs[0]

    @cached_property
    def glyphs(self) -> Points:
        return np.concatenate([run.glyphs for run in self.runs])

    @cached_property
    def box(self) -> Rect:
        return box_of(self.glyphs)

    def shapes_above(self, shapes: list[SceneShape]) -> list[SceneShape]:
        """The opaque shapes that are painted after this label and overlap its box."""
        later = (shape for shape in shapes if shape.order > self.runs[-1].order)
        return [shape for shape in later if shape.is_opaque and shape.box.overlaps(self.box)]


@dataclass
class FigureScene:
    shapes: list[SceneShape] = field(default_factory=list)
    runs: list[TextRun] = field(default_factory=list)
    resolutions: list[float] = field(default_factory=list)
    """The resolution of each raster image, in pixels per inch."""
    badges: list[str] = field(default_factory=list)


def contrast(ink: Color, background: Color) -> float:
    """The WCAG contrast ratio, after blending translucent ink with the background."""
    seen = tuple(i * ink[3] + g * (1 - ink[3]) for i, g in zip(ink, background, strict=True))
    return contrast_ratio(seen[:3], background[:3])


def hex_of(color: Color) -> str:
    return "#" + bytes(round(255 * channel) for channel in color[:3]).hex().upper()
