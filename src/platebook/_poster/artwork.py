"""What a poster shows, before it is laid out and prepared for a printer."""

from collections.abc import Mapping
from dataclasses import dataclass

from platebook._base.diagnostics import Location
from platebook._document.figure import Figure, FigureSource
from platebook._document.metadata import Metadata
from platebook._document.section import Section
from platebook._pdf.pages import SectionLayout
from platebook._pdf.paginate import Styles
from platebook._text.geometry import Edges

READABLE = 7
"""The size in points below which a poster's text earns a warning."""


@dataclass(frozen=True)
class Band:
    """A flat background. Wherever it touches the sheet's edge, printing runs it into the bleed."""

    box: Edges
    """Left, bottom, right and top, in points from the sheet's lower left corner."""
    color: str
    """As `#rrggbb`."""


@dataclass(frozen=True, kw_only=True)
class Artwork:
    metadata: Metadata
    """Its `name` is the stem of the files, and its `imprint` is what an archive copy attaches."""
    section: Section
    """One page. The HTML's own `@page` rule gives the trim size, with the paper either way up."""
    styles: Styles
    smallest_text: float | None
    """In points as printed, sub- and superscripts aside. None if there is no text."""
    bands: tuple[Band, ...] = ()
    """Printing paints these under the page, in order, so the HTML need not."""
    figures: Mapping[FigureSource, Figure]
    """Those that its author supplied."""
    undescribed: tuple[Location, ...] = ()
    """Where a figure has no alt text, without which the PDF does not claim PDF/UA."""
    wording: tuple[str, ...] = ()
    """What it says that its book does not, for release notes. Version and date aside."""
    settings: tuple[str, ...] = ()
    """Likewise, what shapes it without being read."""
    laid_out: SectionLayout | None = None
    """The page, if making the artwork took laying it out."""
