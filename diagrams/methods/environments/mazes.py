"""The gridworlds that the plates use, and Sutton and Barto's cliff walk."""

from dataclasses import dataclass

from methods.environments.gridworld import MOVES, Gridworld
from methods.environments.mdp import State

# A goal, a pit, a wall, and a wind that blows down the page.
WINDY_GRID = Gridworld(4, 4, 0.9, exits={(0, 3): 10, (2, 2): -10}, walls=((1, 1),), wind={"D": 0.2})


# A maze of two long walls, in which only the goal pays.
DYNA_START, DYNA_GOAL = (3, 0), (0, 7)
DYNA_MAZE = Gridworld(4, 8, 0.95, {DYNA_GOAL: 1}, ((1, 2), (2, 2), (3, 2), (0, 5), (1, 5), (2, 5)))


@dataclass(frozen=True)
class CliffWalk:
    """A move costs 1. Stepping off the cliff costs 100, and leads back to the start."""

    rows: int = 4
    columns: int = 12
    fall_reward: float = -100

    @property
    def start(self) -> State:
        return self.rows - 1, 0

    @property
    def goal(self) -> State:
        return self.rows - 1, self.columns - 1

    @property
    def cliff(self) -> list[State]:
        return [(self.rows - 1, column) for column in range(1, self.columns - 1)]

    def step(self, state: State, action: str) -> tuple[float, State]:
        row, column = state[0] + MOVES[action][0], state[1] + MOVES[action][1]
        if not (0 <= row < self.rows and 0 <= column < self.columns):
            return -1, state
        if row == self.rows - 1 and 0 < column < self.columns - 1:
            return self.fall_reward, self.start
        return -1, (row, column)
