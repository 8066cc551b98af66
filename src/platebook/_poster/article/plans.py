"""Ways to share a sheet between text and a main figure, judged from one measurement of the text.

Lengths are in the points of a book's page, whose text is 10 pt. A plan's zoom enlarges them all.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from platebook._document.figure import Figure
from platebook._poster.artwork import READABLE
from platebook._poster.frame import PosterFrame

TEXT_SIZE, NOTE_SIZE, COLUMN, GAP = 10, 8.5, 240, 22
# Limits of the text size on A0. Smaller sheets are read from closer, so the lower limit shrinks
# only with the square root of the paper's scale.
_LARGEST, _LARGEST_IN_COLUMNS, _SMALLEST = 48, 64, 14
_STEP = 0.98
_LEAST_FIGURE_SHARE = 1 / 4
_SHORTEST_COLUMN = 55

Arrangement = Literal["stacked", "beside", "columns"]


@dataclass(frozen=True)
class Heights:
    """The heights of the text when set in one column: before the main figure, around it (its
    heading and caption), and after it."""

    before: float
    around: float
    after: float
    column: float
    """The narrowest column width that holds the tables, listings and equations."""


@dataclass(frozen=True)
class Plan:
    frame: PosterFrame
    galley: Heights
    figure: Figure | None
    arrangement: Arrangement
    zoom: float
    columns_beside: int = 0

    @property
    def width(self) -> float:
        return self.frame.measure / self.zoom

    @property
    def height(self) -> float:
        return self.frame.room / self.zoom

    @property
    def text_width(self) -> float:
        return self.columns_beside * (self.galley.column + GAP) or self.width

    def columns(self, height: float) -> int:
        """The number of columns for text that is `height` long in one. Short text gets fewer."""
        most = self.columns_beside or (self.width + GAP) // (self.galley.column + GAP)
        wanted = height // _SHORTEST_COLUMN if self.figure else math.ceil(height / self.height)
        return int(max(min(most, wanted), 1))

    def column_width(self, height: float) -> float:
        return (self.text_width + GAP) / self.columns(height) - GAP

    @property
    def estimate(self) -> float:
        """Estimate the text's height. Short lines do not gain from a wider column, hence the
        0.6."""
        before, after = self.galley.before, self.galley.after
        return sum(
            height / self.columns(height) * (COLUMN / self.column_width(height)) ** 0.6
            for height in ((before, after) if self.arrangement == "stacked" else (before + after,))
        )

    def figure_scale(self, text_height: float) -> float:
        assert self.figure
        across, down = self.width, self.height - self.galley.around
        if self.arrangement == "beside":
            across -= self.text_width + GAP
        else:
            down -= text_height
        return min(across / self.figure.width, max(down, 1) / self.figure.height)

    @property
    def text_room(self) -> float:
        """The most height that the text may take."""
        if self.figure is None:
            return self.height
        widest = self.width * self.figure.height / self.figure.width
        left = self.height - self.galley.around - min(widest, _LEAST_FIGURE_SHARE * self.height)
        return self.height if self.arrangement == "beside" and left > 0 else left

    @property
    def is_possible(self) -> bool:
        if self.arrangement == "beside":
            is_wide_enough = self.text_width + GAP <= (1 - _LEAST_FIGURE_SHARE) * self.width
        else:
            is_wide_enough = self.width >= self.galley.column
        return is_wide_enough and self.text_room > 0

    @property
    def score(self) -> float:
        """Higher is better. Large text counts for more than a large figure, unless the figure's
        labels become smaller than the notes."""
        if self.figure is None:
            return self.zoom
        scale = self.figure_scale(self.estimate)
        lag = min(scale * (self.figure.text_size or math.inf) / NOTE_SIZE, 1)
        return self.zoom**3 * scale * lag**2

    @property
    def least_zoom(self) -> float:
        return max(_SMALLEST * math.sqrt(self.frame.unit) / TEXT_SIZE, READABLE / NOTE_SIZE)

    def smaller(self, share: float) -> "Plan | None":
        zoom = max(self.zoom * min(share, _STEP), self.least_zoom)
        return replace(self, zoom=zoom) if zoom < self.zoom else None


def plans(frames: list[PosterFrame], galley: Heights, figure: Figure | None) -> Iterator[Plan]:
    """Every possible arrangement in every frame, at every text size."""
    for frame in frames:
        largest = (_LARGEST if figure else _LARGEST_IN_COLUMNS) * frame.unit / TEXT_SIZE
        first = Plan(frame, galley, figure, "stacked" if figure else "columns", largest)
        plan: Plan | None = replace(first, zoom=max(largest, first.least_zoom))
        while plan:
            counts = range(1, int(plan.width // galley.column) + 1) if figure else ()
            beside = [replace(plan, arrangement="beside", columns_beside=n) for n in counts]
            yield from (each for each in (plan, *beside) if each.is_possible)
            plan = plan.smaller(_STEP)
