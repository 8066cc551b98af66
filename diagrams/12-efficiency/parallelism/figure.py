"""One two-layer product split three ways, a pipeline's idle time, and ZeRO's stages."""

import numpy as np
from drawing.memory_bars import memory_bars
from drawing.partial_matrix import partial_matrix
from methods.algorithms.parallelism import Product, pipeline, splits, zero_gigabytes
from methods.examples.published_models import LLAMA2_7B

from platebook import kit
from platebook.kit import Column, Step

X, W1, W2 = np.array([[[1, 2], [3, 1]], [[1, 0], [1, 2]], [[2, 1], [0, 1]]], float)
STAGES, BATCHES, DEVICES = 4, 5, 8
NAMES = {
    "data": [("X", "Y")] * 2,
    "tensor": [("X", "Y_1"), ("X", "Y_2")],
    "pipeline": [("X", "H"), ("H", "Y")],
}


def device(number: int, held: Product, ends: tuple[str, str]) -> kit.Box:
    roles = ["data", "policy", "policy", "data"]
    x, first, second, y = (
        partial_matrix(part, ~np.isnan(part), role, cell=(14, 16))
        for part, role in zip(held, roles, strict=True)
    )
    rows = [[f"${ends[0]}$", "$W_1$", "$W_2$", None, f"${ends[1]}$"], [x, first, second, "→", y]]
    return kit.Box(f"GPU {number}", kit.Grid(rows, gap=[6, 6, 3, 3], row_gap=2), pad=5)


def bubble(labels: kit.Labels) -> kit.Canvas:
    ticks = STAGES + BATCHES - 1
    canvas = kit.Canvas((-1.7, ticks), (-STAGES - 0.9, 0), width=175, height=94)
    canvas.box((0, ticks), (-STAGES, 0), line="dotted")
    for tick, at, batch in pipeline(STAGES, BATCHES):
        canvas.box((tick, tick + 1), (-at - 1, -at), role="policy")
        canvas.put(tick + 0.5, -at - 0.5, str(batch + 1), role="policy")
    for at in range(STAGES):
        canvas.put(0, -at - 0.5, f"GPU {at + 1}", "left")
    canvas.put(1.1, 0.6 - STAGES, labels["idle"])
    canvas.put(ticks - 1.1, -0.6, labels["idle"])
    canvas.put(ticks / 2, -STAGES - 0.55, labels["time"])
    return canvas


def figure(labels: kit.Labels) -> kit.Figure:
    columns, arrows = [], []
    for n, (name, shares) in enumerate(splits(X, W1, W2).items(), 1):
        boxes = list(map(device, (1, 2), shares, NAMES[name]))
        columns.append([Step(n, labels[name]), *boxes])
        look = {"role": "negative", "line": "dashed"} if name == "data" else {}
        heads = 1 if name == "pipeline" else 2
        arrows.append(kit.Arrow(*boxes, labels[f"{name}_sends"], heads=heads, **look))
    memory = [zero_gigabytes(LLAMA2_7B.parameters, DEVICES, stage) for stage in range(4)]
    names = [labels["plain"], "ZeRO-1", "ZeRO-2", "ZeRO-3"]
    bars, legend = memory_bars(memory, names, labels)
    below = [
        [Step(4, labels["bubble"]), Step(5, labels.fill("zero", n=DEVICES))],
        [bubble(labels), Column(bars, legend, gap=8)],
    ]
    top = kit.Grid(columns, by="column", gap=12, row_gap=[6, 34], align="left", grow=True)
    ticks = STAGES + BATCHES - 1
    return kit.Figure(
        Column(top, kit.Grid(below, gap=26, row_gap=7, align="left", grow=True), gap=18),
        arrows,
        values={"ticks": ticks, "idle": ticks - BATCHES},
    )
