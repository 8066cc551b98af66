"""Checks of the pages as they were laid out."""

import math
from collections.abc import Iterator
from dataclasses import replace

from platebook._base.diagnostics import Report, counted
from platebook._document.book import Plate
from platebook._document.nodes import anchor_name
from platebook._pdf.pages import PageLayout
from platebook._pdf.paginate import PlacedSection, lay_out
from platebook._preflight.finding import Edition, Fault
from platebook._writers.fit import Frame

_LEAST_FILLED = 0.5
_LINE_OF_TEXT = 14
_ENDLESS_PAGE = "<style>@page { margin-bottom: -20000pt !important }</style></head>"


def overflow(edition: Edition) -> Iterator[Fault]:
    for plate, run, frame in _plate_pages(edition):
        if len(run.layout.pages) > 1 or run.layout.pages[0].ink[1] < frame.margins[2] - 1:
            excess = max(math.ceil(frame.margins[2] - _in_one_piece(run, edition).ink[1]), 1)
            lines = counted(math.ceil(excess / _LINE_OF_TEXT), "line")
            hint = f"cut {lines} of text, or {excess} pt from the figure"
            if placement := edition.placements.get(plate.picture):
                hint += f", which is {placement.height:.0f} pt high"
            message = f"this plate overflows its page by {excess} pt"
            yield Fault(plate.place, message, hint, plate.id)


def emptiness(edition: Edition) -> Iterator[Fault]:
    """Only in a book: a collection's figures were not drawn for a page."""
    for plate, run, frame in _plate_pages(edition) if edition.book.print_figures else ():
        filled = 1 - (run.layout.pages[0].ink[1] - frame.margins[2]) / frame.height
        is_whole = plate.picture.source in edition.figures and len(run.layout.pages) == 1
        if is_whole and filled < _LEAST_FILLED:
            message = f"this plate fills only {math.floor(100 * filled)}% of its page"
            more = math.ceil((_LEAST_FILLED - filled) * frame.height)
            yield Fault(plate.place, message, f"add at least {more} pt of figure or text", plate.id)


def off_paper(edition: Edition) -> Iterator[Fault]:
    plates = {anchor_name(plate.id): plate.id for plate in edition.book.plates}
    for run in edition.runs:
        for message, hint in run.off_paper():
            yield Fault(run.section.place, message, hint, plates.get(run.section.id, ""))


def _plate_pages(edition: Edition) -> Iterator[tuple[Plate, PlacedSection, Frame]]:
    runs = {run.section.id: run for run in edition.runs}
    for plate in edition.book.plates:
        if (run := runs.get(anchor_name(plate.id))) and edition.composition:
            yield plate, run, edition.composition.frames.nearest(run.layout.pages[0].width)


def _in_one_piece(run: PlacedSection, edition: Edition) -> PageLayout:
    """The plate on a page with no end. Page breaks move whole blocks, which hides the excess."""
    pages = {
        anchor: label
        for other in edition.runs
        for label, leaf in zip(other.labels, other.layout.pages, strict=True)
        for anchor, _ in leaf.anchors
    }
    html = run.section.with_pages(pages).replace("</head>", _ENDLESS_PAGE, 1)
    quiet = replace(edition.world, report=Report())
    return (lay_out([(run.section, html)], edition.styles, quiet) or [run.layout])[0].pages[0]
