"""A picture becomes nine vectors, which stand in line with the prompt's five."""

import numpy as np
from methods.arrays import Floats
from methods.examples.image_tokens import PATCH, PICTURE, SIDE, WIDTH, encode, patches, project
from methods.examples.published_models import LLAMA2_7B
from methods.examples.toy_layers import IDS, embed
from methods.examples.toy_model import PROMPT

from platebook import kit
from platebook.kit import Arrow, Box, Cell, Row, Step, Text

PITCH, SIZE, COUNT = 28, 4, (SIDE // PATCH) ** 2
PIECES = patches(PICTURE, SIZE)


def tile(pixels: Floats, dot: float = (PITCH - 4) / SIZE) -> kit.Canvas:
    side = len(pixels)
    canvas = kit.Canvas((0, side), (0, side), width=side * dot, height=side * dot, step=1)
    canvas.box((0, side), (0, side), role="data")
    for y, row in enumerate(pixels[::-1]):
        for run in np.flatnonzero(np.diff(row, prepend=0, append=0)).reshape(-1, 2):
            canvas.line(run, y + 0.5, role="data", width=dot + 0.2)
    return canvas


def vectors(rows: Floats, step: int) -> list[kit.Element]:
    look = {
        "heat": True,
        "limits": (rows.min(), 2 * rows.max() - rows.min()),
        "format": None,
        "cell": (14, 9),
    }
    return [kit.Matrix(row, vertical=True, role="data", step=step, **look) for row in rows]


def figure(labels: kit.Labels) -> kit.Figure:
    picture = tile(PICTURE, 6)
    cut = kit.Grid([[tile(p) for p in row] for row in np.split(PIECES, 3)], gap=3, row_gap=3)
    tiles, words = [tile(piece) for piece in PIECES], kit.Tokens(PROMPT, width=PITCH - 2, gap=2)
    features = vectors(encode(PIECES), 2)
    seen, read = vectors(project(encode(PIECES)), 3), vectors(embed(IDS), 4)
    wide, narrow = len(PIECES) * PITCH, len(PROMPT) * PITCH
    encoder = Box(labels["encoder"], role="frozen", frozen=True, width=wide, pad=5, step=2)
    projector = Box(labels["projector"], role="policy", width=wide, pad=5, step=3)
    table = Box(labels["table"], role="policy", width=narrow, pad=5, step=4)
    model = Box(
        labels.fill("model", count=len(PIECES)),
        role="policy",
        width=wide + narrow + 6,
        pad=7,
        step=4,
    )
    answer = kit.Tokens(["was"], role="policy", width=PITCH - 2, step=4)
    facts = {"side": SIDE, "patch": PATCH, "count": COUNT, "narrow": WIDTH, "wide": LLAMA2_7B.width}
    sizes = kit.Group(Text(labels.fill("sizes", **facts), align="left"), "LLaVA-1.5 7B", pad=7)
    line = Row(tiles, gap=4)
    rows = [
        [picture, cut, sizes],
        [None, line],
        [Step(2, labels["encode"]), encoder],
        [None, Row(features, gap=PITCH - 14), Cell(words, valign="bottom")],
        [Step(3, labels["project"]), projector, table],
        [None, Row(seen, gap=PITCH - 14), Row(read, gap=PITCH - 14)],
        [Step(4, labels["join"]), Cell(model, columns=2)],
        [None, None, Cell(Row(labels["next"], answer, gap=6), align="right")],
    ]
    gaps = [20] + [13] * 6
    flows = [(tiles, encoder, features), (features, projector, seen), (list(words), table, read)]
    return kit.Figure(
        kit.Grid(rows, gap=[4, 6], row_gap=gaps, align=["left", "center", "center"]),
        Arrow([picture, cut], [cut, line], [Step(1, labels["cut"]), labels["patches"]], step=1),
        [Arrow(part, box) for parts, box, _ in flows for part in parts],
        [Arrow(box, part) for _, box, parts in flows for part in parts],
        [Arrow(part, model, step=4) for part in seen + read],
        Arrow(model, answer, step=4),
        values=facts | {"cache": LLAMA2_7B.cache_bytes(COUNT) // 2**20, "pixels": len(PICTURE)},
    )
