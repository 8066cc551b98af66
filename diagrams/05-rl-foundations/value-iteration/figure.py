"""Value spreading from the goal, the error after each sweep, and the policy at the end."""

import numpy as np
from drawing.grids import draw_grid
from methods.algorithms.dynamic_programming import action_values, greedy_policy, value_iteration
from methods.environments.mazes import WINDY_GRID

from platebook import kit
from platebook.kit import Arrow, Axis, Step, Text

WORLD, CELL, EARLY, SHOWN = WINDY_GRID, 26, 4, 20
MDP = WORLD.mdp()


def figure(labels: kit.Labels) -> kit.Figure:
    sweeps = np.array(value_iteration(MDP))
    policies = [greedy_policy(action_values(MDP, values)) for values in sweeps]
    settled = 1 + max(k for k, p in enumerate(policies) if not np.array_equal(p, policies[-1]))
    k = np.arange(SHOWN + 1)
    errors = np.abs(sweeps[k] - sweeps[-1]).max(axis=1)

    early, names = [], []
    for n in range(1, EARLY + 1):
        reached = [WORLD.cells[s] for s in np.flatnonzero((sweeps[n] > 0) & (sweeps[n - 1] <= 0))]
        early.append(
            draw_grid(WORLD, values=sweeps[n], highlight=reached, cell=CELL, step=min(n, 2))
        )
        name = labels.fill("sweep", k=n) + rf" $\critic{{V_{n}}}$"
        names.append(Step(n, name) if n <= 2 else Text(name, bold=True))
    final = draw_grid(WORLD, values=sweeps[-1], cell=CELL, step=3)
    moves = draw_grid(WORLD, policy=policies[-1], cell=CELL, step=4)

    decades = {level: f"{level:g}" for level in (0.001, 0.1, 10)}
    error = Axis(labels["error"], 1e-4, 30, log=True, ticks=decades)
    plot = kit.Plot(
        Axis(labels["sweeps"], 0, SHOWN), error, height=4 * CELL - 20, width=195, step=3
    )
    bound = errors[0] * MDP.discount**k
    plot.line(k, bound, labels["bound"], role="frozen", line="dashed", width=1, label_side="top")
    plot.line(k, errors, role="value")
    plot.points(k, errors, role="value", size=3)
    plot.points(settled, errors[settled], role="policy", size=6)
    plot.line([settled] * 2, [errors[settled], 0.02], role="policy", width=0.6)
    plot.put(settled, 0.02, labels["settled"], "bottom", role="policy")

    heads = [
        Step(3, labels["shrinks"]),
        None,
        Text(labels["limit"], bold=True),
        Step(4, labels["greedy"]),
    ]
    heads[0] = kit.Cell(heads[0], columns=2)
    rows = [names, early, heads, [kit.Cell(plot, columns=2), None, final, moves]]
    return kit.Figure(
        kit.Grid(rows, gap=20, row_gap=[7, 34, 7], align="left", valign="top"),
        Arrow(early[:-1], early[1:], role="value", line="dashed", step=2),
        Arrow(final, moves, step=4),
        values={"first": sweeps[1].max(), "gamma": MDP.discount, "settled": settled}
        | {"error": errors[settled]},
    )
