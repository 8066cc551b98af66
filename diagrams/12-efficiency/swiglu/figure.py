"""One token through a gated feed-forward network, the gate's curve, and the weights' budget."""

import numpy as np
from methods.algorithms.swiglu import inner_width, silu, swiglu
from methods.examples import published_models, toy_layers, toy_model
from methods.probability import sigmoid

from platebook import kit
from platebook.kit import Arrow, Axis, Cell, Column, Matrix, Note, Row, Step, Tensor

H = toy_model.HIDDEN[toy_model.PROMPT.index("cat")]
RUN, SHUT, WIDTH = swiglu(H, *toy_layers.SWIGLU_WEIGHTS), 2, published_models.LLAMA2_7B.width
STAGES = ["project", "open", "multiply", "down"]
GATE, UP, DOWN = (rf"$\policy{{W_\text{{{name}}}}}$" for name in ("gate", "up", "down"))


def vector(values: np.ndarray, step: int, form: str = "g", **look: object) -> Matrix:
    marked = [SHUT] * (len(values) > len(H))
    look = {"role": "data", "cell": (27, 13), "vertical": True, "highlight": marked, **look}
    return Matrix(values, format=form, step=step, **look)


def curve(labels: kit.Labels) -> kit.Plot:
    z = np.linspace(-4, 3.3, 120)
    x = Axis("$z$", -4, 3.4, ticks=[-4, -2, 0, 2])
    y = Axis(labels["gate"], -0.6, 3.3, ticks=[0, 1, 2, 3])
    plot = kit.Plot(x, y, width=205, height=92, step=2)
    plot.line(z, np.maximum(z, 0), role="frozen", line="dotted", width=1)
    plot.line(z, sigmoid(z), width=0.7)
    plot.put(2.6, 0.65, r"sigmoid $\sigma$")
    plot.line(z, silu(z), role="policy")
    plot.points(RUN.logits, RUN.gate, role="data")
    plot.put(0.7, 1.6, "ReLU", role="frozen")
    plot.put(2.7, 1.75, "SiLU", role="policy")
    return plot


def budget(labels: kit.Labels) -> kit.Element:
    def block(name: str, inner: float) -> Tensor:
        return Tensor((1, inner), name=name, role="policy", cell=26)

    plain = [block(name, 4) for name in (UP, DOWN)]
    gated = [block(name, 8 / 3) for name in (GATE, UP, DOWN)]
    rows = [labels["plain"], Row(plain, gap=4), labels["gated"], Row(gated, gap=2)]
    return Column(rows, gap=[4, 16, 4], align="left", step=4)


def figure(labels: kit.Labels) -> kit.Figure:
    hidden, logits, content = vector(H, 1), vector(RUN.logits, 1), vector(RUN.content, 1)
    gate = vector(RUN.gate, 2, ".2f", role="policy", heat=True, limits=(0, 4))
    units, output = vector(RUN.units, 3, ".2f"), vector(RUN.output, 4, ".2f")
    times = kit.Circle(r"$\times$", step=3)
    tall = [Cell(each, rows=2) for each in (hidden, times, units, output)]
    project, opening, multiply, down = (Step(n, labels[key]) for n, key in enumerate(STAGES, 1))
    steps = [Cell(project, columns=2), None, opening, Cell(multiply, columns=2), None, down]
    rows = [steps, [tall[0], logits, gate, *tall[1:]], [None, content]]
    flow = kit.Grid(rows, gap=[80, 44, 26, 30, 44], row_gap=[8, 8], grow=True)
    heads = [kit.Text(labels[key], bold=True) for key in ("curve", "budget")]
    lower = kit.Grid(
        [heads, [curve(labels), budget(labels)]], align="left", valign="top", row_gap=5, grow=True
    )
    return kit.Figure(
        Column(flow, lower, gap=10),
        Arrow(hidden, [logits, content], [GATE, UP], step=1),
        Arrow(logits, gate, "SiLU", step=2),
        Arrow(gate.right, times.top, labels["gate"], step=3),
        Arrow(content.right, times.bottom, labels["content"], step=3),
        Arrow(times, units, step=3),
        Arrow(units, output, DOWN, step=4),
        Note(hidden, labels["hidden"]),
        Note(units, labels["units"]),
        Note(output, labels["output"]),
        values={"blocked": RUN.content[SHUT], "width": WIDTH, "inner": inner_width(WIDTH)},
    )
