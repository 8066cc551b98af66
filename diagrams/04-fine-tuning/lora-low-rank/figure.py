"""A rank-2 update of a small matrix, then the same idea at the size of a real layer."""

import numpy as np
from methods.algorithms.lora import Adapter, trained_parameters

from platebook import kit
from platebook.kit import Axis, Cell, Matrix, Note, Row, Step, Text

B = np.array([[1, 0, 2, 0, 1, 2, 0, 1], [0, 1, 1, 2, 0, 0, 1, 2]], float).T
A = np.array([[1, 0, 2, 1, 0, 2, 0, 1], [0, 2, 0, 0, 1, 1, 2, 0]], float)
W = np.random.default_rng(3).integers(-2, 3, (8, 8)).astype(float)
ROW, COLUMN, CELL, SIDE = 2, 5, 15.5, 96
WIDTH, RANK, DRAWN_RANK = 4096, 8, 64


def share(rank: int) -> float:
    return 100 * trained_parameters(WIDTH, WIDTH, rank) / WIDTH**2


def to_scale(labels: kit.Labels) -> kit.Canvas:
    """A real layer and its two factors, with true proportions."""
    sliver = DRAWN_RANK / WIDTH
    canvas = kit.Canvas((0, 2.36), (0, 1.06), width=2.36 * SIDE, height=1.06 * SIDE, step=4)
    canvas.box((0.01, 1.01), (0.01, 1.01), labels.fill("real", width=WIDTH), role="frozen")
    canvas.put(1.15, 0.51, Text("$+$", size=12))
    canvas.box((1.3, 1.3 + sliver), (0.01, 1.01), role="policy")
    canvas.box((1.35, 2.35), (1.035, 1.035 + sliver), role="policy")
    canvas.put(1.32, 0.51, "$B$", "right", role="policy")
    canvas.put(1.85, 1.03, "$A$", "bottom", role="policy")
    canvas.put(1.9, 0.51, labels.fill("slivers", rank=DRAWN_RANK, share=share(DRAWN_RANK)))
    return canvas


def cost(labels: kit.Labels) -> kit.Plot:
    ranks = [1, RANK, DRAWN_RANK, WIDTH // 2]
    counts = [trained_parameters(WIDTH, WIDTH, rank) for rank in ranks]
    x = Axis(labels["rank"], 1, WIDTH, log=True, ticks=ranks, format="d")
    y = Axis("", 5e3, 1e8, log=True, ticks={10**n: f"$10^{n}$" for n in range(4, 9)})
    plot = kit.Plot(x, y, width=190, height=82, step=5)
    plot.line([1, WIDTH], WIDTH**2, labels["full"], role="frozen", label_at=0.25, label_side="top")
    plot.line(ranks, counts, labels["lora"], role="policy", label_at=0.4, label_side="top")
    for rank, count in zip(ranks[1:], counts[1:], strict=True):
        plot.points(rank, count, f"{round(share(rank), 1):g}%", role="policy", label_side="bottom")
    return plot


def figure(labels: kit.Labels) -> kit.Figure:
    adapter, at = Adapter(B, A), (ROW, COLUMN)
    square = {"highlight": [at], "cell": CELL, "heat": True}
    shaded = {"format": None, "limits": (W.min() - 1, 12), **square}
    frozen = Matrix(W, role="frozen", step=1, **shaded)
    b = Matrix(B, role="policy", highlight=[ROW], cell=CELL, step=2)
    a = Matrix(A, role="policy", highlight=[np.s_[:, COLUMN]], cell=CELL, step=2)
    update = Matrix(adapter.update, role="policy", step=2, **square)
    merged = Matrix(adapter.merged(W), role="policy", step=3, **shaded)
    locked = Row(kit.Icon("lock"), Text("$W$", size=11), gap=3)
    names = [Cell(name, valign="bottom") for name in (locked, Text(r"$W + \policy{BA}$", size=11))]
    titles = [Step(n, labels[f"step_{n}"]) for n in range(1, 6)]
    rows = [
        [titles[0], None, None, titles[1], None, titles[2]],
        [names[0], None, None, a, None, names[1]],
        [frozen, Text("$+$", size=12), b, update, Text("$=$", size=12), merged],
    ]
    panels = [titles[3:], [to_scale(labels), cost(labels)]]
    product = "{:g} × {:g} + {:g} × {:g}".format(*np.c_[B[ROW], A[:, COLUMN]].flat)
    old, change = kit.number(W[at]), kit.number(adapter.update[at])
    count = trained_parameters(WIDTH, WIDTH, RANK)
    return kit.Figure(
        kit.Column(
            kit.Grid(rows, gap=[12, 12, 4, 12, 12], row_gap=[8, 4], grow=True),
            kit.Grid(panels, gap=30, row_gap=7, align="left", valign="top", grow=True),
            gap=32,
        ),
        Note(a, Text("$A$", role="policy", size=11), "right"),
        Note(b, Text("$B$", role="policy", size=11), "top"),
        Note(frozen, labels.fill("entry", value=old)),
        Note(update, labels.fill("product", sum=product, value=change)),
        Note(merged, f"{old} + {change} = **{kit.number(adapter.merged(W)[at])}**"),
        values={"small": A.size + B.size, "entries": W.size, "toy_rank": len(A), "width": WIDTH}
        | {"rank": RANK, "count": f"{count:,}", "full": f"{WIDTH**2:,}", "side": len(W)},
    )
