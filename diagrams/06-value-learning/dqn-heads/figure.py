"""Two ways to get every action's value, what each costs, and how one move trains the second."""

import numpy as np
from drawing.catch_screen import actions, network, screen
from methods.environments import catch
from methods.examples import dqn_on_catch as dqn

from platebook import kit
from platebook.kit import Arrow, Axis, Box, Cell, Grid, Matrix, Step

MOST_ACTIONS, SHOWN_UNITS = 18, 4


def cost(labels: kit.Labels) -> kit.Plot:
    trunk, output = dqn.atari_multiplications()
    counts = np.arange(1, MOST_ACTIONS + 1)
    each, once = counts * (trunk + output) / 1e6, (trunk + counts * output) / 1e6
    across = Axis(labels["count"], 0, 21, ticks=[1, 6, 12, MOST_ACTIONS])
    plot = kit.Plot(across, Axis(labels["work"], 0, 180, ticks=[0, 50, 100, 150]), height=72)
    for work, role in ((each, "frozen"), (once, "value")):
        plot.points(counts, work, role=role, size=3.6)
        plot.put(MOST_ACTIONS + 0.2, work[-1] + 6, f"**{work[-1]:.0f}**", "right", role=role)
    plot.put(8, 132, labels["each"], role="frozen")
    plot.put(14, 30, labels["once"], role="value")
    return plot


def lesson(labels: kit.Labels, move: catch.Transition) -> Grid:
    """One transition's error, and its gradient on the weights of the busiest hidden units."""
    early = dqn.train(dqn.SEEDS[0])[dqn.EARLY]
    wanted = dqn.targets(early.target, [move])
    errors = np.eye(3)[move.action] * (early.online.values(move.state) - wanted)
    hidden = early.online.hidden(catch.frames(move.state).ravel())
    units = np.sort(hidden.argsort()[-SHOWN_UNITS:])
    slopes = dqn.gradient(early.online, [move], wanted).head[units].T
    cells, taken = {"format": ".2f", "cell": (31, 18)}, [(move.action, "negative")]
    missed = Matrix(errors, vertical=True, rows=actions(labels), roles=taken, **cells)
    rows = [
        [None, labels["hidden"]],
        [None, Matrix(hidden[units], role="value", **cells)],
        [missed, Matrix(slopes, roles=taken, **cells)],
        [labels["error"], labels["slope"]],
    ]
    return Grid(rows, gap=10, row_gap=[3, 9, 3])


def figure(labels: kit.Labels) -> kit.Figure:
    move, names = dqn.play(dqn.trained())[1], actions(labels)
    values = [kit.number(value, "+.2f") for value in dqn.trained().values(move.state)]
    chips = [Box(name, role="policy", pad=3, width=30) for name in names]
    inputs = [kit.Row(screen(move.state, 6.4), "+", chip, gap=4) for chip in chips]
    passes = [network(outputs=1) for _ in names]
    singles = [Box(f"**{value}**", role="value", pad=4, height=20) for value in values]
    slow = Grid([inputs, passes, singles], by="column", gap=16, row_gap=7)

    state, trunk = screen(move.state, 8), network(labels["trunk"], "$h(s)$", outputs=4, pad=7)
    outputs = zip(names, values, strict=True)
    heads = [Box(f"{name} **{value}**", role="value", pad=4, height=20) for name, value in outputs]
    columns = [[Cell(state, rows=3)], [Cell(trunk, rows=3)], heads]
    fast = Grid(columns, by="column", gap=[18, 28], row_gap=25.4)

    parts = {"slow": slow, "fast": fast, "cost": cost(labels), "lesson": lesson(labels, move)}
    panels = [
        kit.Group(part, Step(n, labels[name]), step=n, grow=True)
        for n, (name, part) in enumerate(parts.items(), 1)
    ]
    return kit.Figure(
        Grid([panels[:2], panels[2:]], gap=10, row_gap=10, equal=True, valign="stretch"),
        Arrow(inputs + passes, passes + singles, step=1),
        Arrow(state, trunk, step=2),
        Arrow(trunk.right, [head.left for head in heads], step=2),
        values={"most": MOST_ACTIONS},
    )
