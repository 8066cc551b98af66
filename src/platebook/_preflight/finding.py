"""The input and the results of the checks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from platebook._base.diagnostics import Diagnostic, Location
from platebook._base.world import World
from platebook._document.book import Book
from platebook._document.figure import Figure, FigureSource
from platebook._document.nodes import Picture
from platebook._pdf.paginate import PlacedSection, Styles
from platebook._preflight.metrics import FigureMetrics
from platebook._text.geometry import Edges
from platebook._writers import Composition
from platebook._writers.fit import Placement


@dataclass(frozen=True)
class CheckInput:
    """One language of a book, with its figures and pages if it could be laid out."""

    book: Book
    original: Book
    """The edition in the book's first language."""
    world: World
    figures: Mapping[FigureSource, Figure] = field(default_factory=dict)
    metrics: Mapping[FigureSource, FigureMetrics] = field(default_factory=dict)
    composition: Composition | None = None
    sections: tuple[PlacedSection, ...] = ()
    styles: Styles = ()

    @property
    def placements(self) -> Mapping[Picture, Placement]:
        return self.composition.placements if self.composition else {}


class Issue(NamedTuple):
    """What one check found. `run_checks` adds its code and severity to make a `Finding`."""

    place: Location
    message: str
    hint: str
    plate: str = ""
    label: str = ""
    figure: FigureSource | None = None
    boxes: tuple[Edges, ...] = ()


@dataclass(frozen=True)
class Finding(Diagnostic):
    """A diagnostic of the preflight. A field that does not apply is empty."""

    plate: str = ""
    label: str = ""
    """The key of the label concerned, or its text if it has no key."""
    language: str = ""
    """Empty if every language that was checked has this fault."""
    figure: FigureSource | None = field(default=None, compare=False, repr=False)
    boxes: tuple[Edges, ...] = field(default=(), compare=False, repr=False)
    """Where in `figure` the fault is, for the preview to mark."""


def quoted(text: str, most: int = 60) -> str:
    text = " ".join(text.split())
    return f"“{text if len(text) <= most else text[: most - 1] + '…'}”"
