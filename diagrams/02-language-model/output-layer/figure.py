"""The last hidden state becomes logits, and then the probabilities that part 3 decodes from."""

import numpy as np
from methods.examples import published_models, toy_layers, toy_model

from platebook import kit
from platebook.kit import Arrow, Axis, Bars, Column, Matrix, Note, Row, Step

ROWS, CHANCES = toy_layers.output_rows(), toy_layers.predict()
NAMES, WEIGHTS = list(ROWS), np.array(list(ROWS.values()))
LOGITS, BEST = WEIGHTS @ toy_layers.FINAL, NAMES.index("was")


def curve(labels: kit.Labels) -> kit.Plot:
    """Each logit lifted onto the exponential."""
    axes = (
        Axis(labels["logit"], -8, 2.8, ticks=[-8, -6, -4, -2, 0, 2]),
        Axis("$e^z$", 0, 12, ticks=[0, 2, 8, 10]),
    )
    plot = kit.Plot(*axes, width=245, height=78, step=3)
    z = np.linspace(-8, 2.5, 80)
    plot.line(z, np.exp(z), role="frozen", width=1)
    for name, logit in zip(NAMES, LOGITS, strict=True):
        power, side = np.exp(logit), "left" if logit > 0 else "top"
        if logit > 0:
            plot.line([logit, logit], [0, power], role="policy", line="dotted", width=0.6)
        plot.points(logit, power, name, role="policy", label_side=side)
    return plot


def figure(labels: kit.Labels) -> kit.Figure:
    final = toy_layers.block().output.round()
    states = Matrix(final, role="data", rows=toy_model.PROMPT, highlight=[4], cell=(28, 19), step=1)
    cells = [[kit.number(x, ".2f" if x % 1 else "") for x in row] for row in WEIGHTS]
    weights = Matrix(cells, role="policy", rows=NAMES, highlight=[BEST], cell=(28, 19), step=2)
    look = {"vertical": True, "format": ".2f", "highlight": [BEST], "cell": (34, 19)}
    logits, powers = Matrix(LOGITS, step=2, **look), Matrix(np.exp(LOGITS), step=3, **look)
    lanes = [powers[n] for n in range(len(NAMES))]
    bars = Bars(
        list(CHANCES.values()), NAMES, role="policy", format=".2f", along=lanes, length=80, step=4
    )
    total = np.exp(LOGITS).sum()
    pairs = zip(map(kit.number, toy_layers.FINAL), cells[BEST], strict=True)
    terms = " + ".join(f"({h} × {w})" for h, w in pairs)
    lift = Column(curve(labels), kit.Space(0, 12), gap=0)
    rows = [
        [Step(1, labels["last"]), Step(3, labels["lift"])],
        [kit.Cell(states, valign="top"), kit.Cell(lift, valign="top")],
        [weights, Row(logits, powers, bars, gap=[56, 46])],
    ]
    grid = kit.Grid(rows, gap=46, row_gap=[6, 14], grow=True)
    worked = kit.Text(labels.fill("worked", terms=terms, logit=LOGITS[BEST]))
    frame = kit.Frame(bars, pad=(3, 2))
    return kit.Figure(
        Column(grid, worked, gap=24),
        frame,
        Arrow(states, weights, Step(2, labels["match"]), label_side="right", step=2),
        Arrow([weights, logits], [logits, powers], [r"$\cdot\,\data{h}$", Step(3, "exp")]),
        Arrow(powers, frame, f"÷ {total:.0f}", step=4),
        Note(states[4], r"$\data{h}$", "right", gap=6),
        Note(weights, labels["weights"]),
        Note(logits, labels["logits"]),
        Note(powers, labels.fill("sum", total=total)),
        Note(frame, labels["chances"]),
        Note(frame, Step(4, labels["share"]), "top", gap=5),
        values={
            "gap": LOGITS[BEST] - LOGITS[NAMES.index("could")],
            "vocabulary": published_models.LLAMA2_7B.vocabulary,
        }
        | {name: CHANCES[name] for name in ("was", "had", "could")},
    )
