"""Games of two agents with two actions each: coordination, matching pennies and a dilemma."""

import numpy as np

from methods.arrays import Floats

# Payoffs are indexed [agent, agent 1's action, agent 2's action].
GAMES = {
    "cooperative": np.array([[[2, 0], [0, 1]], [[2, 0], [0, 1]]], float),
    "competitive": np.array([[[1, -1], [-1, 1]], [[-1, 1], [1, -1]]], float),
    "mixed": np.array([[[2, 0], [3, 1]], [[2, 3], [0, 1]]], float),
}


def action_values(game: Floats, chances: Floats) -> Floats:
    """The values `[agent, action]`, given each agent's chance of playing its first action."""
    first, second = np.stack([chances, 1 - chances], axis=1)
    return np.array([game[0] @ second, first @ game[1]])


def equilibria(game: Floats) -> list[tuple[int, int]]:
    """The pairs of actions from which neither agent gains by switching alone."""
    stable = (game[0] == game[0].max(axis=0)) & (game[1] == game[1].max(axis=1, keepdims=True))
    return [(int(row), int(column)) for row, column in np.argwhere(stable)]
