"""Two sublayers with the norm on the stream and on the branch, and both stacks before training."""

from itertools import pairwise

import numpy as np
from methods.examples.deep_gradients import untrained_stack

from platebook import kit
from platebook.kit import Arrow, Axis, Box, Circle, Step

STACKS = {"post": untrained_stack(False), "pre": untrained_stack(True)}
DEPTH, SEEDS = STACKS["pre"][0].shape
GRADIENTS = r"$\nabla_h L$", r"$\nabla L$"


def lane(pre: bool, labels: kit.Labels) -> tuple[list[list[kit.Element | None]], list[Arrow]]:
    """Three rows of a grid: the branches, the stream, and the gradient on its way back."""

    def norm(present: bool) -> Box | None:
        return Box(labels["norm"], highlight=True, height=18, pad=3) if present else None

    branches, stream, arrows = [None], [Box("$h$", role="data", height=18, pad=3)], []
    for name in ("attention", "network"):
        fork, plus = Circle(solid=True, size=4), Circle("$+$", size=14)
        before, layer = norm(pre), Box(labels[name], role="policy", height=18, pad=3)
        last = stream[-1] or stream[-2]
        branches += [None, before, layer, None, None]
        stream += [fork, None, None, plus, norm(not pre or name == "network")]
        arrows += [Arrow(last, fork, heads=0, width=1.5)]
        arrows += [Arrow(a, b, width=1.5) for a, b in [(fork, plus), (plus, stream[-1])] if b]
        arrows += [Arrow(fork.top, (before or layer).left), Arrow(layer.right, plus.top)]
        arrows += [Arrow(before, layer)] if pre else []
    loss, end, start = (kit.Text(text, role="negative") for text in ("$L$", *GRADIENTS))
    marks = [kit.Text("×", role="negative") if isinstance(a, Box) else None for a in stream[1:]]
    back = [end, *marks, start]
    arrows += [Arrow(stream[-1], loss, width=1.5)]
    arrows += [Arrow(b, a, role="negative", line="dashed") for a, b in pairwise(filter(None, back))]
    return [branches, [*stream, loss], back], arrows


def measured(which: int, name: str, labels: kit.Labels) -> kit.Plot:
    x = Axis(labels["depth"], 0, DEPTH, ticks=[1, 16, 32, 48])
    y = Axis(labels[name], 0, 6.8, ticks=[0, 3, 6])
    plot = kit.Plot(x, y, width=205, height=88, step=3 + which)
    depths = np.arange(1, DEPTH + 1)
    for kind, role in (("post", "frozen"), ("pre", "policy")):
        runs = STACKS[kind][which]
        plot.band(depths, *np.percentile(runs, [10, 90], axis=1), role=role)
        plot.line(depths, runs.mean(axis=1), role=role)
        plot.put(34, np.percentile(runs[30:40], 90), labels[f"{kind}_short"], "top", role=role)
    return plot


def figure(labels: kit.Labels) -> kit.Figure:
    (post, first), (pre, second) = lane(False, labels), lane(True, labels)
    heads = [Step(3, labels["grows"]), Step(4, labels["shrinks"])]
    plots = [measured(0, "size", labels), measured(1, "gradient", labels)]
    lower = kit.Grid([heads, plots], align="left", row_gap=5, grow=True)
    titles = [
        [kit.Cell(Step(n, labels[k]), columns=12, align="left")] for n, k in enumerate(STACKS, 1)
    ]
    rows = [titles[0], *post, titles[1], *pre]
    lanes = kit.Grid(
        rows,
        gap=[10, 10, 12, 4, 12, 10, 10, 12, 4, 12, 14],
        row_gap=[6, 13, 5, 12, 6, 13, 5],
        match=False,
        grow=True,
    )
    last = {kind: stack[1][-1].mean() for kind, stack in STACKS.items()}
    return kit.Figure(
        kit.Column(lanes, lower, gap=14, align="left"),
        first + second,
        values={"depth": DEPTH, "seeds": SEEDS, "size": STACKS["pre"][0][-1].mean()}
        | {"ratio": last["post"] / last["pre"]},
    )
