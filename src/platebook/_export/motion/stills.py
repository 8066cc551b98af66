"""A figure as it stands at the end of each step, for slides."""

from dataclasses import replace
from pathlib import Path

from platebook._document.figure import Figure
from platebook._export.motion.animation import empty_svg, place
from platebook._export.motion.parts import split_into_layers
from platebook._export.motion.schedule import Scheduler
from platebook._figures.svg.render import render_pdf
from platebook._figures.svg.tree import remove, serialize

_PAST = 0.6  # Earlier steps are dimmed less than in an animation, to be legible on a projector.


def step_figures(figure: Figure, fonts: Path) -> list[Figure]:
    """A figure for each step, all of the original's size. Empty if it marks no steps."""
    root = empty_svg(figure.width, figure.height)
    split = split_into_layers(place(figure, root, 0, 0, 1))
    schedule = Scheduler(split, root, past=_PAST)
    intervals = [schedule.add_step(n + 1) for n in range(split.steps if split.numbered else 0)]
    remove(schedule.effects)
    figures = []
    for interval in intervals:
        for track in schedule.tracks:
            track.show(interval.end)
        figures.append(replace(figure, pdf=render_pdf(serialize(root), fonts), svg=None))
    return figures
