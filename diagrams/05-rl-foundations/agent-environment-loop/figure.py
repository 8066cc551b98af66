"""One turn of the loop between an agent and a maze, above the episode that it belongs to."""

import numpy as np
from drawing.grids import WAYS
from methods.environments.mdp import State
from methods.examples.maze_returns import EXAMPLE, GOAL, MAZE, POLICY, square

from platebook import kit
from platebook.kit import Arrow, Group, Row, Step, Text, Tokens

NOW = 2


def maze(labels: kit.Labels, move: list[State]) -> kit.GridWorld:
    shape = MAZE.rows, MAZE.columns
    free = [cell for cell in np.ndindex(shape) if cell not in MAZE.walls]
    marks = {cell: Text(square(cell), role="frozen") for cell in free}
    marks[GOAL] = Text(labels["goal"], role="reward", bold=True)
    roles = dict.fromkeys(move, "data") | {GOAL: "reward"}
    world = kit.GridWorld(*shape, walls=MAZE.walls, marks=marks, roles=roles, cell=47)
    world.path(move, step=3)
    return world


def figure(labels: kit.Labels) -> kit.Figure:
    state, action, reward, next_state = EXAMPLE[NOW]
    here, there = square(state), square(next_state)
    ways = {key: labels[way] for key, way in WAYS.items()}

    look = {"length": 100, "thickness": 16, "highlight": [list(POLICY).index(action)]}
    chances = kit.Bars(list(POLICY.values()), list(ways.values()), vertical=True, gap=9, **look)
    policy = kit.Column(chances, labels.fill("policy", state=here), gap=5, step=2)
    agent = Group(policy, labels["agent"], role="policy", pad=9)
    title = Step(3, labels["environment"])
    environment = Group(maze(labels, [state, next_state]), title, role="frozen", pad=9, step=1)

    turns = [
        Tokens(texts, roles=["data", "policy", "reward"], width=26)
        for t, (s, a, r, _) in enumerate(EXAMPLE)
        for texts in [(f"$s_{t}$\n{square(s)}", f"$a_{t}$\n{ways[a]}", f"$r_{t}$\n{r:+}")]
    ]
    end = Tokens([f"$s_{len(EXAMPLE)}$\n{square(GOAL)}"], width=26)
    strip = Row(turns, end, gap=4, grow=True)
    record = Group(strip, Step(5, labels["repeat"]), style="plain", step=5)

    seen = Step(1, labels.fill("state", state=here))
    chosen = Step(2, labels.fill("action", action=ways[action]))
    paid = Step(4, labels.fill("reward", reward=reward, state=there))
    total, prize = sum(turn.reward for turn in EXAMPLE), EXAMPLE[-1].reward
    values = {"state": here, "next_state": there, "chance": POLICY[action], "reward": reward}
    return kit.Figure(
        kit.Column(Row(agent, environment, grow=True, align="stretch"), record, gap=28),
        Arrow(environment.left.at(0.24), agent, seen, role="data", width=1.2, step=1),
        Arrow(agent.right.at(0.54), environment, chosen, role="policy", width=1.2, step=2),
        Arrow(environment.left.at(0.84), agent, paid, role="reward", width=1.2, step=4),
        brace := kit.Brace([*turns[NOW], turns[NOW + 1][0]], labels.fill("shown", now=NOW), step=5),
        kit.Beat(3, environment),
        [kit.Beat(5, token) for turn in [*turns, end] for token in turn],
        kit.Beat(5, brace),
        values=values | {"prize": prize, "moves": len(EXAMPLE), "total": total},
    )
