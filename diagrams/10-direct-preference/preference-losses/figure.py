"""One pair under four losses: each loss's shape, and where training on it leads."""

from functools import partial

import numpy as np
from drawing.pair_curves import ROLES, pair_curves
from methods.algorithms.dpo import dpo_loss
from methods.algorithms.dpo_variants import ipo_loss, rrhf_loss, simpo_loss
from methods.examples.preference_pair import CHOSEN, FORK, LENGTH, REJECTED, train

from platebook import kit
from platebook.kit import Axis, Box, Cell, Plot, Row, Step, Text, number

BETA, SIMPO_BETA, TARGET, RATE, STEPS, WIDTH = 0.5, 2.0, 1.0, 0.05, 400, 92
START, CITIES = (
    np.array([CHOSEN.policy, REJECTED.policy]),
    [CHOSEN.tokens[FORK], REJECTED.tokens[FORK]],
)
REFERENCE = np.sum([CHOSEN.reference, REJECTED.reference], axis=1)
SCORES = {"u": lambda sums: sums - REFERENCE, "v": lambda sums: np.divide(sums, LENGTH)}
GAPS = {name: np.subtract(*score(START.sum(axis=1))) for name, score in SCORES.items()}
AXES = {"u": (-1.5, 4.5, [0, 1, 2, 3, 4]), "v": (-0.6, 1.2, [-0.5, 0, 0.5, 1])}
SIMPO = partial(simpo_loss, beta=SIMPO_BETA, target=TARGET)
METHODS = {  # the score that it reads, its loss, the formula, and the top of its plot
    "DPO": ("u", lambda u: dpo_loss(BETA * u), r"-\log\sigma(\beta\,\Delta u)", 1.5),
    "IPO": ("u", partial(ipo_loss, beta=BETA), r"(\Delta u - 1/(2\beta))^2", 6),
    "SimPO": ("v", SIMPO, r"-\log\sigma(\beta\,\Delta v - m_0)", 3),
    "RRHF": ("v", rrhf_loss, r"\max(0, -\Delta v)", 0.6),
}


def scoring(labels: kit.Labels, name: str) -> Cell:
    chosen, rejected = (
        Box(f"{city} **{number(score, '+.2f')}**", role=role, pad=4)
        for city, score, role in zip(CITIES, SCORES[name](START.sum(axis=1)), ROLES, strict=True)
    )
    gap = Text(rf"$\Delta {name}$ = **{number(GAPS[name], '+.2f')}**", role="reward")
    pair = Row(chosen, "−", rejected, gap, gap=[4, 4, 10])
    content = kit.Column(labels[f"{name}_score"], pair, gap=6)
    return Cell(kit.Group(content, Text(labels[name], bold=True), grow=True), columns=2)


def column(labels: kit.Labels, step: int, method: str) -> list:
    """The loss, with an arrow toward its lowest point; then the training itself."""
    name, loss, formula, top = METHODS[method]
    logs = train(lambda *sums: loss(np.subtract(*SCORES[name](sums))), START, RATE, STEPS)
    (low, high, ticks), gap = AXES[name], GAPS[name]
    x = Axis(labels[f"{name}_axis"], low, high, ticks=ticks)
    y = Axis(f"$L = {formula}$", -0.06 * top, top, ticks=[0, top], format=".1f")
    plot, gaps = Plot(x, y, width=WIDTH, height=68), np.linspace(low, high, 181)
    plot.line(gaps, loss(gaps), role="negative")
    plot.points(gap, loss(gap), role="reward", size=6)
    goal, above = gaps[np.argmin(loss(gaps).round(9))], loss(gap) + 0.15 * top
    if abs(goal - gap) > 0.1:
        plot.arrow((gap, above), (goal, above), role="policy", line="dashed")
    if goal < high:
        plot.line(goal, [-0.06 * top, above + 0.12 * top], role="policy", width=0.5)
    curves = pair_curves(
        np.exp(logs[..., FORK]), CITIES, labels["steps"], labels["chance"], WIDTH, 92
    )
    return [Step(step, labels[method]), plot, curves]


def figure(labels: kit.Labels) -> kit.Figure:
    heads = [scoring(labels, "u"), None, scoring(labels, "v"), None]
    columns = [column(labels, step, method) for step, method in enumerate(METHODS, 1)]
    rows = [heads, *map(list, zip(*columns, strict=True))]
    return kit.Figure(
        kit.Grid(rows, align="left", equal=True, gap=8, row_gap=[11, 5, 8]),
        values=GAPS | {"beta": BETA, "simpo": SIMPO_BETA, "target": TARGET, "ipo": 1 / (2 * BETA)},
    )
