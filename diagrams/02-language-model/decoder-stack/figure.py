"""One block opened along the residual stream of "it", and where the parameters are."""

from methods.arrays import Floats
from methods.examples.published_models import GPT2_SMALL, LLAMA2_7B, Decoder
from methods.examples.toy_layers import block
from methods.examples.toy_model import HIDDEN, PROMPT

from platebook import kit
from platebook.kit import Arrow, Box, Cell, Circle, Column, Matrix, Note, Row, Step

PIECES = ("embedding", "attention", "feed_forward", "output")


def vector(values: Floats, step: int, role: str | None = "data") -> Matrix:
    return Matrix(values, role=role, format=".2f", cell=(26, 18), step=step)


def shares(model: Decoder, names: list[str], labels: kit.Labels) -> kit.Element:
    parts = model.parts | {"embedding": model.parts["embedding"] + model.parts["positions"]}
    values = [parts[piece] / model.parameters for piece in PIECES]
    look = {"format": ".1%", "limits": (0, 0.66), "thickness": 8, "gap": 3, "length": 140}
    bars = kit.Bars(values, names, role="policy", **look)
    title = labels.fill("model", name=model.name, millions=model.parameters / 1e6)
    return Column(title, bars, gap=3, pivot=bars)


def figure(labels: kit.Labels) -> kit.Figure:
    found = block()
    stream = [vector(x[-1], n) for n, x in enumerate([HIDDEN, found.middle, found.output], 1)]
    updates = [vector(found.gathered[-1], 2, None), vector(found.computed[-1], 3, None)]
    norms = [
        Box(labels["norm"], role="policy", absent=True, pad=3, width=44, step=n) for n in (2, 3)
    ]
    sums = [Circle("$+$", size=15, step=n) for n in (2, 3)]
    heat = {"role": "policy", "heat": True, "cell": (23, 15)}
    gaze = Matrix(found.weights[-1], columns=PROMPT, format=".2f", **heat)
    units = Matrix(found.units[-1], format=".2f", **heat | {"cell": (22, 15)})
    layers = [
        Box(Step(2, labels["attend"]), gaze, role="policy", height=64, step=2),
        Box(Step(3, labels["feed"]), labels["units"], units, role="policy", height=64, step=3),
    ]
    rows = [
        [stream[0], norms[0], Cell(layers[0], rows=2)],
        [sums[0], updates[0]],
        [stream[1], norms[1], Cell(layers[1], rows=2)],
        [sums[1], updates[1]],
        [stream[2], Cell(kit.Text(labels["next"]), columns=2, align="left")],
    ]
    opened = kit.Group(kit.Grid(rows, gap=[16, 18], row_gap=[8, 7, 8, 8]), Step(1, labels["open"]))
    names = [labels["embedding"], *(labels.fill("block", n=n) for n in (1, 2)), "…"]
    names += [labels.fill("block", n="$n$"), labels["norm"], labels["output"]]
    stack = [
        kit.Text(name) if name == "…" else Box(name, role="policy", pad=4, highlight=at == 1)
        for at, name in enumerate(names)
    ]
    pieces = [labels[piece] for piece in PIECES]
    charts = Row(shares(GPT2_SMALL, pieces, labels), shares(LLAMA2_7B, [], labels), gap=30)
    count = kit.Group(charts, Step(4, labels["count"]), grow=True, step=4)
    line = [stream[0], sums[0], stream[1], sums[1], stream[2]]
    return kit.Figure(
        Column(Row(Column(stack, gap=15), opened, align="top", grow=True), count, gap=9),
        Arrow(stack[:-1], stack[1:]),
        Arrow(stack[1], opened, heads=0, line="dotted"),
        Arrow(line[:-1], line[1:], role="data", width=1.8, step=1),
        Arrow([*stream[:2], *norms, *layers, *updates], [*norms, *layers, *updates, *sums]),
        [Note(update, labels["update"], "top", gap=1) for update in updates],
        values={
            "layers": LLAMA2_7B.layers,
            "width": LLAMA2_7B.width,
            "inner": LLAMA2_7B.inner,
            "feed": LLAMA2_7B.parts["feed_forward"] / LLAMA2_7B.parameters,
        },
    )
