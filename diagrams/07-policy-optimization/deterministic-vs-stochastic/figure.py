"""Four kinds of policy steer from one state: where each goes, and whether it has a slope."""

import numpy as np
from methods.arrays import Floats
from methods.examples import steering
from methods.examples.steering import TOP, TURNS

from platebook import kit
from platebook.kit import Axis, Cell, Plot, Step, Text

MEAN, SPREAD, DRAWS, REACH = -25, 20, 16, 0.94
ANGLES, LIFTS = np.linspace(-90, 90, 181), np.linspace(-2, 5, 281)


def polar(angles: Floats | float, radius: Floats | float) -> Floats:
    return radius * np.array([np.sin(np.radians(angles)), np.cos(np.radians(angles))])


def compass(labels: kit.Labels) -> kit.Canvas:
    """The state, and around it a rim that is as thick as each direction's reward."""
    canvas = kit.Canvas((-1.05, 1.2), (-0.32, 1.36), width=158, height=118)
    rim = polar(ANGLES, 1 + 0.3 * steering.reward(ANGLES) / TOP)
    canvas.polygon(*np.c_[rim, polar(ANGLES[::-1], 1)], role="reward")
    canvas.put(*polar(14, 1.125), labels["rim"], role="reward")
    return canvas


def discrete(labels: kit.Labels, *, stochastic: bool) -> kit.Canvas:
    canvas = compass(labels)
    for turn, chance in zip(TURNS, steering.chances(0, stochastic=stochastic), strict=True):
        style = {"role": "policy", "width": 0.5 + 3 * chance} if chance else {"line": "dotted"}
        canvas.arrow((0, 0), tuple(polar(turn, REACH)), **style)
        beside = polar(turn + (-17 if turn < 0 else 17), 0.66)
        canvas.put(*beside, kit.number(chance, ".0+%"), role="policy" if chance else None)
    return finish(canvas, labels["softmax" if stochastic else "largest"])


def continuous(labels: kit.Labels, spread: float) -> kit.Canvas:
    canvas = compass(labels)
    for angle in np.unique(np.random.default_rng(0).normal(MEAN, spread, DRAWS)):
        canvas.arrow(
            (0, 0), tuple(polar(angle, REACH)), role="policy", width=0.55 if spread else 3.5
        )
    return finish(canvas, labels.fill("gaussian" if spread else "point", mean=MEAN, spread=spread))


def finish(canvas: kit.Canvas, rule: str) -> kit.Canvas:
    canvas.put(0, 0, kit.Circle("$s$", role="data", size=15))
    canvas.put(0, -0.24, Text(rule))
    return canvas


def slope(across: Axis, x: Floats, curves: list[Floats], now: float, labels: kit.Labels) -> Plot:
    """Expected reward against the network's output, with a dot where each policy stands."""
    plot = Plot(across, Axis(labels["reward"], 0, 10.5, ticks=[0, 4, 8]), height=88, step=3)
    for curve, role, width in zip(curves, ("frozen", "reward"), (1.1, 1.9), strict=True):
        plot.line(x, curve, role=role, width=width)
        plot.points(now, np.interp(now, x, curve), role=role, size=5.5)
    return plot


def figure(labels: kit.Labels) -> kit.Figure:
    curves = [steering.discrete_values(LIFTS, stochastic=kind) for kind in (False, True)]
    jump = slope(Axis(labels["logit"], -2, 5, ticks=[-2, 0, 2, 4]), LIFTS, curves, 0, labels)
    curves = [steering.continuous_values(ANGLES, spread) for spread in (0, SPREAD)]
    hill = slope(Axis(labels["mean"], -90, 90, ticks=[-90, 0, 90]), ANGLES, curves, MEAN, labels)
    for plot, sharp, smooth in ((jump, (3.3, 8.8), (-0.3, 5.3)), (hill, (35, 9), (36, 3.6))):
        plot.put(*sharp, labels["sharp"], role="frozen")
        plot.put(*smooth, labels["smooth"], role="reward")
    jump.put(1.9, 1.3, labels["flat"], "right", role="frozen")
    names = [Text(labels[name], bold=True, size=9.5) for name in ("discrete", "continuous")]
    rows = [
        [Step(n, labels[name]) for n, name in enumerate(("one", "many", "slope"), 1)],
        [Cell(names[0], columns=3, align="left")],
        [discrete(labels, stochastic=False), discrete(labels, stochastic=True), jump],
        [Cell(names[1], columns=3, align="left")],
        [continuous(labels, 0), continuous(labels, SPREAD), hill],
    ]
    return kit.Figure(
        kit.Grid(rows, gap=8, row_gap=[12, 4, 16, 4], align="left", valign="top"),
        values={"draws": DRAWS, "best": steering.BEST},
    )
