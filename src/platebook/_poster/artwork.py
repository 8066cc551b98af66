"""The finished design of a poster, before bleed, crop marks or tiling are applied."""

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
    """`write_poster` paints these under the page, in order, so the HTML need not."""
    figures: Mapping[FigureSource, Figure]
    """The figures that the author supplied, as opposed to those that Platebook drew."""
    missing_alt: tuple[Location, ...] = ()
    """Where a figure has no alt text. The PDF claims PDF/UA only if there is none."""
    diff_text: tuple[str, ...] = ()
    """The text that is not also in the book, without version and date. Releases compare it."""
    diff_settings: tuple[str, ...] = ()
    """Colors and other settings that change the look but not the text. Releases compare them
    too."""
    laid_out: SectionLayout | None = None
    """The page, if it was already laid out while the artwork was made."""
