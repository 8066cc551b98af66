"""A small sketch of the central picture of each part, for the map of the field."""

import numpy as np
from methods.examples import toy_layers, toy_model

from drawing.pieces import Content, Options
from platebook import kit
from platebook.kit import Box, Branch, Circle, Column, Icon, Row, Tokens


def _canvas() -> kit.Canvas:
    return kit.Canvas((0, 1), (0, 1), width=84, height=44)


def _graph() -> kit.Canvas:
    canvas = _canvas()
    canvas.line([0, 0, 1], [1, 0, 0], width=0.6)
    return canvas


def attention() -> kit.Element:
    weights = toy_layers.block().weights
    return kit.Matrix(weights, role="policy", heat=True, format=None, cell=(13, 9))


def pretraining() -> kit.Element:
    graph, x = _graph(), np.linspace(0.04, 1, 40)
    for floor, pace in ((0.55, 14), (0.33, 7), (0.1, 4)):
        graph.line(x, floor + (1 - floor) * np.exp(-pace * x), role="negative", width=1.1)
    return graph


def decoding() -> kit.Element:
    chances = dict(reversed(toy_model.next_tokens().items()))
    look: Options = {"role": "policy", "format": ".1+f", "length": 42, "gap": 3, "highlight": [0]}
    return kit.Bars(list(chances.values()), list(chances), **look)


def efficiency() -> kit.Element:
    rows: list[list[Content]] = [
        [str(bits), kit.Tensor((3, bits), role="policy", cell=2.3, lines=False)]
        for bits in (32, 16, 8, 4)
    ]
    return kit.Grid(rows, gap=4, row_gap=1, align=["right", "left"])


def _answer(right: bool) -> kit.Element:
    return Box("391" if right else "381", role="positive" if right else "negative", pad=3)


def imitation() -> kit.Element:
    answer = Row(_answer(True), Icon("up", role="positive"), gap=4)
    return Column(Tokens(["17", "×", "23", "="]), answer, gap=6)


def judging() -> kit.Element:
    answers = [_answer(True), _answer(False)]
    scores = kit.Bars([1.2, 0.3], role="reward", format=".1+f", length=36, along=answers)
    return Row(Column(answers, gap=6), scores, gap=6)


def preferring() -> kit.Element:
    up, down = Icon("up", role="positive"), Icon("down", role="negative")
    return kit.Grid(
        [[up, None, None], [_answer(True), r"$\succ$", _answer(False)], [None, None, down]],
        gap=6,
        row_gap=2,
    )


def searching() -> kit.Element:
    def node(role: str | None = None) -> kit.Element:
        return Circle(size=8, role=role)

    best: Options = {"role": "positive", "highlight": True}
    found = Branch(node("positive"), node(), Branch(node("positive"), **best), node(), **best)
    others = [Branch(node(), node(), node("negative")) for _ in range(2)]
    return kit.Tree(Branch(node("data"), others[0], found, others[1]), gap=4, level_gap=10)


def acting() -> kit.Element:
    world = kit.GridWorld(3, 5, walls=[(1, 1), (1, 3)], roles={(0, 4): "reward"}, cell=15)
    world.path([(2, 0), (2, 2), (0, 2), (0, 4)], role="policy")
    return world


def valuing() -> kit.Element:
    steps = np.add.outer(np.arange(3), np.arange(5)[::-1])
    return kit.Matrix(0.7**steps, role="value", heat=True, format=None, cell=15)


def climbing() -> kit.Element:
    canvas, x = _canvas(), np.linspace(0, 1, 40)
    canvas.contours(x, x, -np.hypot(*np.meshgrid(x - 0.7, (x - 0.6) * 0.8)), 6, role="reward")
    stops = [(0.04, 0.1), (0.28, 0.22), (0.47, 0.5), (0.7, 0.6)]
    for index in range(3):
        canvas.arrow(stops[index], stops[index + 1], role="policy", line="dashed", width=1.3)
    return canvas


def meeting() -> kit.Element:
    world = kit.GridWorld(3, 5, roles={(1, 2): "reward"}, cell=15)
    world.path([(2, 0), (1, 0), (1, 1)], role="policy")
    world.path([(0, 4), (1, 4), (1, 3)], role="policy")
    return world
