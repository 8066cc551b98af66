"""A toy MuZero model: a search in hidden states, and the unroll that trains it on a real game."""

import numpy as np
from drawing.hidden_states import corridor, readout, vector
from drawing.pieces import aside, chip
from methods.algorithms.muzero import unroll
from methods.examples import muzero_corridor as muzero

from platebook import kit
from platebook.kit import Arrow, Cell, Step, Text

EARLY, UPDATES, WAYS = 20, 2000, ("left", "right")


def search(labels: kit.Labels) -> tuple[kit.Element, list]:
    weights, plans = muzero.train(UPDATES, seed=0), list(np.ndindex(2, 2))
    found = {plan: muzero.plan_value(weights, 0, plan) for plan in [(), (0,), (1,), *plans]}
    nodes = {plan: vector(hidden, 2 if plan else 1) for plan, (hidden, _) in found.items()}
    returns, board = [found[plan][1] for plan in plans], corridor(0)
    top, leaves = int(np.argmax(returns)), [nodes[plan] for plan in plans]
    look = {"role": "value", "roles": {top: "positive"}, "highlight": [top], "length": 76}
    bars = kit.Bars(returns, format=".2f", along=leaves, step=3, **look)
    heads = [Cell(Step(n, labels[f"head_{n}"]), columns=2, align="left") for n in (1, 2)]
    middle = [Cell(nodes[0,], rows=2), None, Cell(nodes[1,], rows=2)]
    columns = [[heads[0], Cell(board, rows=4)], [None, Cell(nodes[()], rows=4)]]
    columns += [[heads[1], *middle], [None, *leaves]]
    columns += [[Cell(Step(3, labels["head_3"]), align="left"), Cell(bars, rows=4)]]
    extras = [Arrow(board, nodes[()], "repr", step=1), kit.Note(board, labels["seen"])]
    extras += [Arrow(leaves, list(bars), ["pred"] * 4, step=3)]
    extras += [kit.Note(nodes[()], labels["hidden"], "top")]
    for plan in list(nodes)[1:]:
        look = {"role": "positive", "width": 1.8} if plan == plans[top][: len(plan)] else {}
        ends, side = (nodes[plan[:-1]].right, nodes[plan].left), ("top", "bottom")[plan[-1]]
        extras.append(Arrow(*ends, labels[WAYS[plan[-1]]], bend=0, label_side=side, step=2, **look))
    return kit.Grid(columns, by="column", gap=[34, 48, 44, 34], row_gap=[12, 18, 18, 18]), extras


def lesson(labels: kit.Labels) -> tuple[kit.Element, list]:
    """States and the moves between them take turns, a column to each."""
    game = np.array([0]), np.ones((muzero.UNROLL, 1), int)
    cells, targets = muzero.play(*game)
    states, predicted = unroll(muzero.train(EARLY, seed=0), *game)
    keys, sides = ("model", "said", "targets", "game"), ((predicted, False), (targets, True))
    columns, arrows = [[Text(labels[key], step=4) for key in keys]], []
    for k, state in enumerate(states[:, 0]):
        if k:
            paid = [readout(4, target=t, reward=of.rewards[k - 1, 0]) for of, t in sides]
            columns.append([chip("dyn", role="policy", pad=3, step=4), *paid, None])
        read = [readout(4, target=t, value=o.values[k, 0], policy=o.right[k, 0]) for o, t in sides]
        columns.append([vector(state, 4), *read, corridor(int(cells[k, 0]))])
    model, said, true, boards = map(list, zip(*columns[1:], strict=True))
    boards, names = boards[::2], ["" if n % 2 else "pred" for n in range(len(model))]
    arrows += [Arrow(model[:-1], model[1:], step=4)]
    arrows += [Arrow(model, said, names, label_side="right", step=4)]
    arrows += [Arrow(true, said, role="negative", line="dashed", step=4)]
    arrows += [Arrow(boards[:-1], boards[1:], [labels["right"]] * 3, label_side="bottom", step=4)]
    arrows += [kit.Note(dyn, labels["right"], "top", gap=1, step=4) for dyn in model[1::2]]
    look = {"gap": 8, "row_gap": [20, 18, 9], "align": ["left", *["center"] * len(model)]}
    return kit.Grid(columns, by="column", grow=True, **look), arrows


def figure(labels: kit.Labels) -> kit.Figure:
    (plan, planning), (train, training) = search(labels), lesson(labels)
    head = kit.Row(Step(4, labels["head_4"]), aside(labels["absent"], step=4), gap=8)
    values = {"early": EARLY, "updates": UPDATES, "gamma": muzero.CORRIDOR.discount}
    values["temperature"] = muzero.TEMPERATURE
    content = kit.Column(kit.Group(plan, grow=True), head, train, gap=[14, 17], align="left")
    return kit.Figure(content, planning, training, values=values)
