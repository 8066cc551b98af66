"""Three uneven micro-batches whose gradients add up to that of the whole batch."""

from itertools import pairwise

import numpy as np
from methods.algorithms.parallelism import accumulate, mean_of_means

from platebook import kit
from platebook.kit import Arrow, Axis, Column, Matrix, Note, Plot, Step

GRADIENTS = np.array([[3, 1], [5, -1], [2, 2], [6, 0], [4, 3], [1, 2], [3, 5], [-8, 4]], float)
BATCHES, TOKENS = np.split(GRADIENTS, [4, 7]), len(GRADIENTS)
BUFFER, WRONG = accumulate(BATCHES), mean_of_means(BATCHES)


def path(labels: kit.Labels) -> Plot:
    x = Axis(r"$\partial L / \partial \theta_1$", -0.8, 3.4, ticks=[0, 1, 2, 3])
    y = Axis(r"$\partial L / \partial \theta_2$", -0.2, 3, ticks=[0, 1, 2, 3])
    plot = Plot(x, y, width=210, height=126)
    for n, (start, end) in enumerate(pairwise(BUFFER), 1):
        plot.arrow(tuple(start), tuple(end), f"$g_{n}$", role="negative", line="dashed")
    plot.arrow((0, 0), tuple(BUFFER[-1]), role="negative", width=1.8)
    plot.put(*BUFFER[-1] + [0, 0.08], labels["whole"], "top", role="negative")
    plot.arrow((0, 0), tuple(WRONG), role="frozen", line="dotted")
    plot.put(*WRONG, labels["wrong"], "right", role="frozen")
    return plot


def memory(labels: kit.Labels) -> Plot:
    x = Axis(labels["time"], 0, TOKENS, ticks=[])
    plot = Plot(x, Axis(labels["held"], 0, 9, ticks=[0, 4, 8]), width=210, height=126)
    plot.line([0, TOKENS / 3, TOKENS], [0, TOKENS, 0], role="frozen", line="dotted")
    plot.put(TOKENS / 3 + 0.4, TOKENS, labels["at_once"], "right", role="frozen")
    start = 0
    for n, size in enumerate(map(len, BATCHES), 1):
        plot.polygon(start + size * np.array([0, 1 / 3, 1]), [0, size, 0], role="data")
        plot.put(start + size * 0.4, 0.4, str(n), role="data")
        start += size
    return plot


def figure(labels: kit.Labels) -> kit.Figure:
    parts = [Matrix(batch.T, role="negative", cell=(20, 15)) for batch in BATCHES]
    look = {"role": "negative", "format": ".2f", "vertical": True, "cell": (30, 15)}
    sums = [Matrix(total, **look) for total in BUFFER]
    update = kit.Box(labels["update"], role="policy")
    rows = [
        [Step(1, labels["split"], width=70), None, *parts, None],
        [Step(2, labels["add"], width=70), *sums, update],
    ]
    flow = kit.Grid(rows, gap=12, row_gap=28, align=["left", *["center"] * 5], grow=True)
    headings = [Step(3, labels["same"]), Step(4, labels["less"])]
    plots = kit.Grid([headings, [path(labels), memory(labels)]], row_gap=6, align="left", grow=True)
    dashed = {"role": "negative", "line": "dashed"}
    shares = [labels.fill("share", n=n, tokens=TOKENS) for n in range(1, len(parts) + 1)]
    return kit.Figure(
        Column(flow, plots, gap=20),
        [Note(part, labels.fill("micro", n=n), "top") for n, part in enumerate(parts, 1)],
        [Arrow(*ends, **dashed) for ends in zip(parts, sums[1:], shares, strict=True)],
        Arrow(sums, [*sums[1:], update], **dashed),
        values={"tokens": TOKENS, "largest": max(map(len, BATCHES))}
        | {"x": BUFFER[-1, 0], "y": BUFFER[-1, 1], "wrong_x": WRONG[0], "wrong_y": WRONG[1]},
    )
