"""Eight weights drop into eight codes: alone, with an outlier, and in two groups."""

import numpy as np
from drawing.code_ruler import ruler
from drawing.pieces import aside, headed
from methods.algorithms.quantization import quantize, rounding_error
from methods.arrays import Floats
from methods.examples.sample_data import spiky_weights

from platebook import kit
from platebook.kit import Axis, Column, Row, Step, Text

BITS, SEEDS, SHARE, FACTOR, OVERHEAD = 3, 20, 0.01, 10, 32
PLAIN = np.array([-0.6, 0.33, 0.8, -0.13, 0.47, -0.35, 0.06, 0.65])
SPIKED = np.r_[PLAIN[:-1], 3.6]
SIZES = [8, 32, 128, 512, 2048]
WIDE, LEFT, UNIT = 476, -0.92, 476 / 4.84  # Steps 2 and 3 share one scale of points per unit.


def fit(weights: Floats, scale: float, zero: int, labels: kit.Labels) -> Text:
    error = rounding_error(weights, BITS, len(weights))
    return Text(labels.fill("fit", scale=scale, zero=zero, error=error))


def close_up(labels: kit.Labels) -> Column:
    canvas, scale, zero = ruler(PLAIN, BITS, (-0.85, 0.91), WIDE, detailed=True)
    for height, name in [(48, "weight"), (7, "code"), (-7, "level")]:
        canvas.put(-0.86, height, labels[name], "right")
    code = quantize(PLAIN, BITS)[0][1]
    one = {"w": PLAIN[1], "s": scale, "z": zero, "q": code, "back": scale * (code - zero)}
    title = Row(Step(1, labels["step_1"]), fit(PLAIN, scale, zero, labels), grow=True)
    return Column(title, canvas, labels.fill("worked", **one), gap=[4, 5], step=1)


def stretched(step: int, weights: Floats, labels: kit.Labels) -> Column:
    canvas, scale, zero = ruler(weights, BITS, (LEFT, LEFT + WIDE / UNIT), WIDE)
    canvas.put(2.1, 22, aside(labels[f"remark_{step}"]))
    title = Row(Step(step, labels[f"step_{step}"]), fit(weights, scale, zero, labels), grow=True)
    return Column(title, canvas, gap=5, step=step)


def experiment(labels: kit.Labels) -> kit.Plot:
    ticks = {g: f"{g} ({4 + OVERHEAD / g:.3g})" for g in SIZES}
    x = Axis(labels["group"], 6.5, 2600, log=True, ticks=ticks)
    plot = kit.Plot(x, Axis(labels["error"], 0, 0.8, ticks=[0, 0.4, 0.8]), width=220, height=48)
    for name, factor, role, at in [
        ("spiky", FACTOR, "negative", 0.6),
        ("smooth", 1, "frozen", 0.9),
    ]:
        draws = [spiky_weights(seed, SHARE, factor) for seed in range(SEEDS)]
        errors = np.mean([[rounding_error(w, 4, g) for g in SIZES] for w in draws], axis=0)
        plot.line(SIZES, errors, labels[name], role=role, label_at=at, label_side="top")
        plot.points(SIZES, errors, role=role, size=3.5)
    return plot


def figure(labels: kit.Labels) -> kit.Figure:
    calm, spoiled = SPIKED.reshape(2, -1)
    canvas, scale, zero = ruler(calm, BITS, (LEFT, 1), (1 - LEFT) * UNIT)
    other = Column(canvas, aside(labels["calm"]), fit(calm, scale, zero, labels), gap=5, step=3)
    last = Row(
        other, headed(4, labels["step_4"], experiment(labels), gap=2), align="top", grow=True
    )
    rows = [close_up(labels), stretched(2, SPIKED, labels), stretched(3, spoiled, labels), last]
    cases = [(PLAIN, 8), (SPIKED, 8)]
    return kit.Figure(
        Column(rows, gap=[13, 11, 9], align="left"),
        values={"bits": BITS, "seeds": SEEDS, "factor": FACTOR, "percent": 100 * SHARE}
        | {f"error_{n}": rounding_error(w, BITS, g) for n, (w, g) in enumerate(cases, 1)},
    )
