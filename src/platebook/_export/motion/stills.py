"""A figure as it stands at the end of each step, for slides."""

from dataclasses import replace
from pathlib import Path

from platebook._document.figure import Figure
from platebook._export.motion.board import empty_board, place
from platebook._export.motion.cast import cast_of
from platebook._export.motion.play import Play
from platebook._figures.svg.render import render_pdf
from platebook._figures.svg.tree import remove, serialize

_PAST = 0.6  # An audience must still be able to read it, through a projector.


def step_figures(figure: Figure, fonts: Path) -> list[Figure]:
    """One for each step, all of the figure's own size. Empty if it marks no steps."""
    board = empty_board(figure.width, figure.height)
    cast = cast_of(place(figure, board, 0, 0, 1))
    play = Play(cast, board, past=_PAST)
    scenes = [play.scene(step) for step in range(1, cast.steps + 1)] if cast.numbered else []
    remove(play.sparks)
    figures = []
    for scene in scenes:
        for track in play.tracks:
            track.show(scene.end)
        figures.append(replace(figure, pdf=render_pdf(serialize(board), fonts), svg=None))
    return figures
