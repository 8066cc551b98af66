"""One budget's trade-off, the valleys of several, and what the two sets of constants advise."""

import numpy as np
from methods.algorithms.scaling_law import compute
from methods.examples.published_models import CHINCHILLA, GOPHER, PRINTED, REFIT

from platebook import kit
from platebook.kit import Axis, Column, Plot, Step

SIZES, POWER, LARGE = np.geomspace(1e7, 1e12, 120), 21, compute(*CHINCHILLA)
BUDGET = 10.0**POWER


def trade(labels: kit.Labels) -> Plot:
    x = Axis(labels["size"], 1e7, 1e12, log=True)
    plot = Plot(x, Axis(labels["excess"], 0, 2, ticks=[0, 1, 2]), height=120, step=1)
    small, brief = REFIT.terms(BUDGET, SIZES)
    best = REFIT.best_size(BUDGET)
    plot.line(SIZES, small, role="policy", width=1)
    plot.line(SIZES, brief, role="data", width=1)
    plot.line(SIZES, small + brief, role="negative", width=1.8)
    plot.points(
        best, sum(REFIT.terms(BUDGET, best)), labels["sum"], role="negative", label_side="top"
    )
    plot.put(1.1e7, 0.4, labels["small"], "right", role="policy")
    plot.put(1e12, 0.42, labels["brief"], "left", role="data")
    return plot


def valleys(labels: kit.Labels) -> Plot:
    x = Axis(labels["size"], 1e7, 1e12, log=True)
    plot = Plot(x, Axis(labels["loss"], 1.75, 3.5, ticks=[2, 2.5, 3, 3.5]), height=120, step=2)
    budgets = 10.0 ** np.arange(19, 24)
    for power, budget in enumerate(budgets, 19):
        sizes = REFIT.best_size(budget) * np.geomspace(1 / 14, 14, 40)
        losses = REFIT.loss(budget, sizes)
        plot.line(sizes, losses, role="negative", width=1.8 if power == POWER else 1)
        plot.put(sizes[-1], losses[-1], f"$10^{{{power}}}$", "right", role="negative")
    best = REFIT.best_size(budgets)
    plot.line(best, REFIT.loss(budgets, best), line="dotted", width=1)
    plot.points(best, REFIT.loss(budgets, best), role="negative")
    plot.put(1e12, 3.3, labels["budgets"], "left", role="negative")
    return plot


def advice(labels: kit.Labels) -> Plot:
    budgets, ticks = np.geomspace(1e19, 1e25, 30), [1e19, 1e21, 1e23, 1e25]
    x = Axis(labels["compute"], 1e19, 1e25, log=True, ticks=ticks)
    plot = Plot(x, Axis(labels["ratio"], 0, 125, ticks=[0, 20, 60, 100]), height=98, step=3)
    printed = PRINTED.tokens_per_parameter(budgets)
    plot.line(budgets, printed, labels["printed"], role="frozen", label_side="top")
    refit = REFIT.tokens_per_parameter(budgets)
    plot.line(budgets, refit, labels["refit"], role="data", label_at=0.3, label_side="bottom")
    ratio = CHINCHILLA[1] / CHINCHILLA[0]
    plot.points(LARGE, ratio, "Chinchilla", role="policy", label_side="top")
    return plot


def areas(labels: kit.Labels) -> Plot:
    x = Axis(labels["tokens"], 0, 1500, ticks=[0, 300, 1400], format=",d")
    plot = Plot(x, Axis(labels["billions"], 0, 300, ticks=[0, 70, 280]), height=98, step=4)
    for (size, tokens), role in ((GOPHER, "frozen"), (CHINCHILLA, "policy")):
        plot.band([0, tokens / 1e9], 0, size / 1e9, role=role)
        plot.line(np.array([0, tokens, tokens]) / 1e9, np.array([size, size, 0]) / 1e9, role=role)
    losses = [REFIT.loss(compute(*model), model[0]) for model in (GOPHER, CHINCHILLA)]
    plot.put(320, 240, labels.fill("gopher", loss=losses[0]), "right", role="frozen")
    plot.put(850, 35, labels.fill("chinchilla", loss=losses[1]), role="policy")
    return plot


def figure(labels: kit.Labels) -> kit.Figure:
    plots = [draw(labels) for draw in (trade, valleys, advice, areas)]
    heads = [Step(n, labels.fill(f"head_{n}", power=POWER)) for n in range(1, 5)]
    cells = [
        Column(head, plot, gap=5, align="left") for head, plot in zip(heads, plots, strict=True)
    ]
    return kit.Figure(
        kit.Grid([cells[:2], cells[2:]], equal=True, gap=22, row_gap=12),
        values=vars(REFIT)
        | {"best": REFIT.best_size(BUDGET) / 1e9, "printed": PRINTED.tokens_per_parameter(LARGE)}
        | {"refit": REFIT.tokens_per_parameter(LARGE)}
        | {"growth": REFIT.best_size(10 * BUDGET) / REFIT.best_size(BUDGET)},
    )
