"""Top-p cuts the running total downward, at a fixed probability."""

from drawing.truncation import ROWS, truncation
from methods.algorithms.top_p import top_p

from platebook import kit

P = 0.9


def knife(running: kit.Canvas) -> None:
    running.line([P, P], [0.5, 0.4 - ROWS], role="negative", width=1.3)
    running.put(P, 1.2 - ROWS, f"$p = {P}$", "left", role="negative")


def figure(labels: kit.Labels) -> kit.Figure:
    return truncation(labels, lambda chances: top_p(chances, P), knife, p=P)
