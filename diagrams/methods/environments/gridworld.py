"""A grid of cells with walls, exits and wind, as moves to take or as a model to solve."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from methods.arrays import Floats
from methods.environments.mdp import MDP, State, Transition

MOVES = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}


ACTIONS = tuple(MOVES)


@dataclass(frozen=True)
class Gridworld:
    """Cells are `(row, column)`, and numbered row by row. Walls and edges stop a move."""

    rows: int
    columns: int
    discount: float
    exits: Mapping[State, float] = field(default_factory=dict)
    """Terminal cells, with the reward for entering each."""
    walls: tuple[State, ...] = ()
    step_reward: float = 0
    bump_reward: float = 0
    """Added to the step reward when a move is stopped."""
    jumps: Mapping[State, tuple[float, State]] = field(default_factory=dict)
    """Cells where every action has the same reward and destination."""
    wind: Mapping[str, float] = field(default_factory=dict)
    """Moves that happen in place of the chosen one, with their probabilities."""

    @property
    def cells(self) -> list[State]:
        return list(product(range(self.rows), range(self.columns)))

    @property
    def open_cells(self) -> list[State]:
        """The cells where the agent acts."""
        return [cell for cell in self.cells if cell not in (*self.walls, *self.exits)]

    def index(self, cell: State) -> int:
        return self.cells.index(cell)

    def move(self, cell: State, direction: str) -> tuple[float, State]:
        """The reward and the next cell, leaving the wind aside."""
        if cell in self.jumps:
            return self.jumps[cell]
        row, column = cell[0] + MOVES[direction][0], cell[1] + MOVES[direction][1]
        if (row, column) in self.walls or not (0 <= row < self.rows and 0 <= column < self.columns):
            return self.step_reward + self.bump_reward, cell
        return self.exits.get((row, column), self.step_reward), (row, column)

    def outcomes(self, cell: State, action: str) -> list[tuple[float, float, State]]:
        """Each probability, reward and next cell, the intended move first."""
        chances = {action: 1.0 - sum(self.wind.values())}
        for direction, chance in self.wind.items():
            chances[direction] = chances.get(direction, 0) + chance
        return [(chance, *self.move(cell, direction)) for direction, chance in chances.items()]

    def mdp(self) -> MDP:
        shape = (len(self.cells), len(ACTIONS))
        transitions, rewards = np.zeros((*shape, shape[0])), np.zeros(shape)
        for cell, (a, action) in product(self.open_cells, enumerate(ACTIONS)):
            for chance, reward, reached in self.outcomes(cell, action):
                transitions[self.index(cell), a, self.index(reached)] += chance
                rewards[self.index(cell), a] += chance * reward
        return MDP(transitions, rewards, self.discount)

    def arrows(self, policy: Floats) -> dict[State, str]:
        """The letters of the actions that a policy may take in each open cell."""
        taken = {cell: np.flatnonzero(policy[self.index(cell)]) for cell in self.open_cells}
        return {cell: "".join(ACTIONS[a] for a in actions) for cell, actions in taken.items()}


def run_episode(
    maze: Gridworld, start: State, policy: Mapping[str, float], seed: int
) -> list[Transition]:
    """Act until an exit, drawing each action with the probability that `policy` gives it."""
    rng = np.random.default_rng(seed)
    episode, state = [], start
    while state not in maze.exits:
        action = str(rng.choice(list(policy), p=list(policy.values())))
        reward, next_state = maze.move(state, action)
        episode.append(Transition(state, action, reward, next_state))
        state = next_state
    return episode
