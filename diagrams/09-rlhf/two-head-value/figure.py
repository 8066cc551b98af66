"""Two heads on one hidden state, and two maps of what moving that state does to each."""

import numpy as np
from drawing.rlhf_answer import spell, vocabulary
from methods.examples import rlhf_ppo as ppo
from methods.examples.shared_trunk import Heads

from platebook import kit
from platebook.kit import Arrow, Axis, Box, Cell, Column, Matrix, Step

HIDDEN, POSITION = np.array([1.0, 0.5]), 1
SKETCH = Heads(np.array([[1.5, -0.5], [-0.9, 1.05], [-0.6, -0.55]]), np.array([1.15, 0.4]))
ACROSS, UP = np.linspace(0.35, 1.35, 40), np.linspace(0.1, 0.8, 28)


def forward(labels: kit.Labels, heads: Heads, first: str) -> tuple[kit.Grid, list]:
    chances, value = heads.read(HIDDEN)
    text = kit.Row(labels["question"], kit.Tokens([first]), gap=4, step=1)
    layers = kit.Network((3, 4, 4, 2), role="policy", width=48, height=28)
    trunk = Box(labels["trunk"], layers, role="policy", width=84, step=1)
    state = Matrix(HIDDEN, vertical=True, format=".2+f", role="data", cell=(30, 18), step=1)
    cells, bar = {"format": "+.2f", "cell": (32, 15)}, {"format": ".2f", "length": 50, "gap": 4}
    words = Matrix(heads.words, role="policy", step=2, **cells)
    scalar = Matrix(heads.value, role="value", step=3, **cells)
    odds = kit.Bars(chances, vocabulary(labels)[POSITION].tolist(), step=2, **bar)
    worth = kit.Bars([value], ["$V$"], role="value", step=3, **bar)
    stem = Cell(Column(text, trunk, gap=12, pivot=trunk), rows=2)
    rows = [[stem, Cell(state, rows=2), words, odds], [None, None, scalar, worth]]
    names = [(state, "$h$"), (words, labels["words_head"]), (scalar, labels["value_head"])]
    return kit.Grid(rows, gap=[26, 40, 46], row_gap=26, grow=True), [
        [kit.Note(part, Step(n, name), "top") for n, (part, name) in enumerate(names, 1)],
        Arrow([text, trunk], [trunk, state], step=1),
        Arrow(state.right, [words.left, scalar.left], step=2),
        Arrow(words, odds, "softmax", step=2),
        Arrow(scalar, worth, step=3),
        Arrow(worth.bottom, trunk.bottom, labels["loss"], role="value", line="dashed", step=4),
    ]


def output_map(labels: kit.Labels, output, moved: np.ndarray, role: str, step: int) -> kit.Plot:
    """One head's output over the plane of hidden states, with the value loss's move on it."""
    x = Axis("$h_1$", ACROSS[0], ACROSS[-1], ticks=[0.5, 1])
    plot = kit.Plot(x, Axis("$h_2$", UP[0], UP[-1], ticks=[0.2, 0.6]), width=200, height=140)
    surface = np.array([[output(np.array([a, b])) for a in ACROSS] for b in UP])
    pale = (surface.min(), surface.min() + 3 * np.ptp(surface))
    plot.heat(ACROSS, UP, surface, role=role, limits=pale)
    plot.contours(ACROSS, UP, surface, 8, role=role)
    plot.arrow(
        HIDDEN, moved + 0.05 * (HIDDEN - moved), role="value", line="dashed", width=1.5, step=step
    )
    for point, key, side in [(HIDDEN, "before", "right"), (moved, "after", "left")]:
        plot.points(*point, role="data", size=6, hollow=key == "before", step=step)
        tag = Box(labels.fill(key, output=output(point)), pad=3, step=step)
        plot.put(point[0] + (0.015 if side == "right" else -0.015), point[1], tag, side)
    return plot


def figure(labels: kit.Labels) -> kit.Figure:
    run = ppo.example()
    value, target = run.first.values[POSITION], run.first.targets[POSITION]
    heads = SKETCH.tuned(HIDDEN, run.models[0].policy[POSITION], value)
    moved = heads.refit(HIDDEN, target)
    network, extras = forward(labels, heads, spell(labels, run.first.answers)[0])

    def chance(hidden: np.ndarray) -> float:
        return heads.read(hidden)[0][0]

    maps = [
        [Step(4, labels["pull"]), output_map(labels, heads.value.dot, moved, "value", 4)],
        [Step(5, labels["drag"]), output_map(labels, chance, moved, "policy", 5)],
    ]
    below = kit.Grid(maps, by="column", row_gap=4, align="left", grow=True)
    return kit.Figure(
        Column(network, below, gap=42),
        extras,
        values={"value": value, "target": target, "before": chance(HIDDEN), "after": chance(moved)},
    )
