"""Top-k cuts the running total across, at a fixed rank."""

from drawing.truncation import truncation
from methods.algorithms.top_p import top_k

from platebook import kit

K = 5


def knife(running: kit.Canvas) -> None:
    running.line([0, 1.2], 0.5 - K, role="negative", width=1.3)
    running.put(0.01, -0.2 - K, f"$k = {K}$", "right", role="negative")


def figure(labels: kit.Labels) -> kit.Figure:
    return truncation(labels, lambda chances: top_k(chances, K), knife, k=K)
