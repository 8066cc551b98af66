"""One attention head on the running example, following the last token's row."""

import numpy as np
from methods.algorithms.attention import attend
from methods.arrays import Floats
from methods.examples.toy_model import HIDDEN, PROMPT, W_K, W_Q, W_V

from platebook import kit
from platebook.kit import Arrow, Axis, Cell, Matrix, Note, Step

LAST, CAT = len(PROMPT) - 1, PROMPT.index("cat")
CELL, THIN = (25, 17), (19, 17)


def gaze(weights: Floats, labels: kit.Labels) -> kit.Canvas:
    """One row of weights as bars, standing over the columns of the matrix."""
    count = len(weights)
    canvas = kit.Canvas((-0.5, count - 0.5), (-0.25, 0.7), width=count * CELL[0], height=46, step=3)
    canvas.bars(range(count), weights, width=0.7)
    canvas.rule(y=0, line="solid")
    for at, token in enumerate(PROMPT):
        canvas.put(at, -0.17, token)
    canvas.put(CAT + 0.5, 0.5, labels["looks"], "right", role="policy")
    return canvas


def blend(values: Floats, weights: Floats, output: Floats) -> kit.Plot:
    """The values as points, each pulling on the output as hard as its weight."""
    axes = Axis("", -3, 4, ticks=[-2, 0, 2, 4]), Axis("", -1.6, 2.8, ticks=[-1, 0, 1, 2])
    plot = kit.Plot(*axes, width=196, height=82, step=4)
    for value, weight in zip(values, weights, strict=True):
        plot.line(*np.transpose([value, output]), role="policy", width=max(7 * weight, 0.5))
    for token, value, weight in zip(PROMPT, values, weights, strict=True):
        side = "top" if value[0] > output[0] or value[1] > 1 else "left"
        text = f"{token} [{weight:.2f}]{{.policy}}"
        plot.points(*value, text, role="data", size=6, label_side=side if value[1] else "bottom")
    plot.points(*output, role="policy", size=8, hollow=True)
    plot.put(4, -1.6, "$v_1$", "top")
    plot.put(-3, 2.5, "$v_2$", "right")
    return plot


def figure(labels: kit.Labels) -> kit.Figure:
    q, k, v = HIDDEN @ W_Q, HIDDEN @ W_K, HIDDEN @ W_V
    head = attend(q, k, v)
    square = {"mask": np.isinf(head.scores), "cell": CELL, "highlight": [LAST]}
    thin = {"role": "data", "cell": THIN}
    hidden = Matrix(HIDDEN, role="data", rows=PROMPT, cell=(15, 17), step=1)
    queries = Matrix(q, highlight=[LAST], step=1, **thin)
    keys = Matrix(k.T, role="data", columns=PROMPT, cell=CELL, highlight=[np.s_[:, CAT]], step=1)
    values = Matrix(v, rows=PROMPT, step=1, **thin)
    scores = Matrix(head.scores, format=".1f", step=2, **square)
    heat = {"role": "policy", "heat": True, "format": ".2f"}
    weights = Matrix(head.weights, step=3, **heat, **square)
    shares = gaze(head.weights[LAST], labels)
    plot = blend(v, head.weights[LAST], head.output[LAST])
    wide = {"cell": (28, 17), "highlight": [LAST], "step": 4}
    output = Matrix(head.output, role="data", format=".2f", rows=PROMPT, **wide)
    mix = kit.Group(kit.Row(plot, output, gap=44), Step(4, labels["mix"]), grow=True, step=4)
    headings = [Step(n, labels[key]) for n, key in enumerate(["project", "score", "weigh"], 1)]
    rows = [
        [Cell(headings[0], columns=2, align="left"), None, *headings[1:]],
        [None, None, keys, Cell(shares, valign="bottom")],
        [hidden, queries, scores, weights],
        [values, Cell(mix, columns=3)],
    ]
    landing = plot.at(*head.output[LAST] + [0.1, -0.15])
    names = {"queries": queries, "scores": scores, "values": values}
    return kit.Figure(
        kit.Grid(rows, gap=[34, 5, 44], row_gap=[4, 4, 23]),
        [Note(matrix, labels[name]) for name, matrix in names.items()],
        Note(output, labels["output"], "top"),
        Arrow(hidden, queries, r"$\policy{W_Q}$", step=1),
        Arrow(hidden.top, keys.left, labels["keys"], step=1),
        Arrow(hidden.bottom, values.top, r"$\policy{W_V}$", step=1),
        Arrow(scores, weights, "softmax", step=3),
        Arrow(weights, mix, labels["row"], role="policy", step=4),
        Arrow(values, mix, step=4),
        Arrow(landing, output.left.at(0.9), labels["blend"], bend=0, label_side="bottom", step=4),
        values={"width": k.shape[1], "cat": head.weights[LAST, CAT]}
        | {"score": head.scores[LAST, CAT]},
    )
