"""A figure as it is printed, and how to tell its author about its labels."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from platebook._base.diagnostics import Location
from platebook._document.book import Book, Plate
from platebook._document.figure import Figure, FigureSource
from platebook._document.nodes import Picture, find_all
from platebook._preflight.finding import Edition, Fault
from platebook._preflight.measures import Survey
from platebook._text.geometry import Edges
from platebook._writers.fit import Placement

_MOST_TOLD_APART = 6
_WORST_FEW = 3
_VALUE = re.compile(r"\{\{.*?\}\}")
_MARKUP = re.compile(r"</?\w+ ?/?>|\\[a-z]+(?=\{)|\\n|[\s*`${}\\]")


@dataclass(frozen=True)
class Instance:
    """One label that fails a check: in a sentence of its own, and as an item of a list."""

    label: str
    sentence: str
    item: str
    box: Edges | None = field(default=None, compare=False)


@dataclass(frozen=True)
class PrintedFigure:
    book: Book
    plate: Plate | None
    source: FigureSource
    figure: Figure
    placement: Placement
    survey: Survey

    @property
    def scale(self) -> float:
        return self.placement.scale

    def fault(self, message: str, hint: str, label: str = "") -> Fault:
        plate = self.plate.id if self.plate else ""
        return Fault(self.source.place, message, hint, plate, label, self.source)

    def tell(self, worst_first: Sequence[Instance], summary: str, hint: str) -> Iterator[Fault]:
        """A few faults in a book each go to their label's line. Others are told together."""
        found = list(dict.fromkeys(worst_first))
        if len(found) == 1 or (self.book.print_figures and len(found) <= _MOST_TOLD_APART):
            for instance in found:
                key, place = self._find(instance.label)
                boxes = tuple(one.box for one in worst_first if one == instance and one.box)
                yield self.fault(instance.sentence, hint, key)._replace(place=place, boxes=boxes)
        elif found:
            items = list(dict.fromkeys(instance.item for instance in found))
            examples = "; ".join(items[:_WORST_FEW]) + "; …" * (len(worst_first) > _WORST_FEW)
            key, _ = self._find(found[0].label)
            fault = self.fault(f"{len(worst_first)} {summary}: {examples}", hint, key)
            yield fault._replace(boxes=tuple(one.box for one in worst_first if one.box))

    def _find(self, text: str) -> tuple[str, Location]:
        """The key and line of the label that prints as `text`, or that has it as one line."""
        labels, printed = dict(self.source.labels or ()), _bare(text)
        keys = [key for key, typed in labels.items() if _prints_as(typed, printed)]
        if not keys and len(printed) > 1 and any(map(str.isalpha, printed)):
            keys = [key for key, typed in labels.items() if printed in _bare(typed)]
            keys = keys if len(keys) == 1 else []
        if keys and self.plate:
            return keys[0], self.plate.place_of(f"labels.{keys[0]}")
        return text, self.source.place


def printed_figures(edition: Edition) -> Iterator[PrintedFigure]:
    """The figures of its plates and chapters. The cover's is an ornament."""
    book = edition.book
    for entry in book.entries():
        for picture in find_all(Picture, entry.prose):
            source, plate = picture.source, entry if isinstance(entry, Plate) else None
            if source in edition.surveys and source and (at := edition.placements.get(picture)):
                figure, survey = edition.figures[source], edition.surveys[source]
                yield PrintedFigure(book, plate, source, figure, at, survey)


def _bare(text: str) -> str:
    return _MARKUP.sub("", text).replace("−", "-")


def _prints_as(typed: str, printed: str) -> bool:
    parts = [re.escape(_bare(part)) for part in _VALUE.split(typed)]
    return any(parts) and bool(re.fullmatch(".{1,16}?".join(parts), printed))
