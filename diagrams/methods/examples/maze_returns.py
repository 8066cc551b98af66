"""Episodes, returns and values in the maze that introduces reinforcement learning."""

from collections.abc import Sequence
from math import prod

import numpy as np

from methods.algorithms import dynamic_programming, returns
from methods.arrays import Floats
from methods.environments.gridworld import ACTIONS, Gridworld, run_episode
from methods.environments.mdp import State, Transition

START, GOAL, DISCOUNT = (2, 0), (0, 3), 0.9
MAZE = Gridworld(3, 4, DISCOUNT, {GOAL: 10}, walls=((1, 1),), step_reward=-1)
POLICY = {"U": 0.3, "R": 0.5, "D": 0.1, "L": 0.1}
"""The same in every state."""
EXAMPLE = run_episode(MAZE, START, POLICY, seed=23)


def square(state: State) -> str:
    """A square's name, as on a chessboard."""
    return f"{'ABCD'[state[1]]}{MAZE.rows - state[0]}"


def likelihood(episode: Sequence[Transition]) -> float:
    """The maze and its start are deterministic, so only the policy's draws count."""
    return prod(POLICY[turn.action] for turn in episode)


def break_even(rewards: Sequence[float]) -> float:
    """The discount at which early costs and later gains cancel."""
    roots = np.polynomial.Polynomial(rewards).roots()
    (root,) = [z.real for z in map(complex, roots) if abs(z.imag) < 1e-9 and 0 < z.real < 1]
    return float(root)


def sample_episodes(start: State, count: int) -> list[list[Transition]]:
    return [run_episode(MAZE, start, POLICY, seed) for seed in range(count)]


def running_return(episode: Sequence[Transition]) -> Floats:
    """The discounted sum after 0, 1, 2, ... moves. The last is the episode's return."""
    return np.cumsum([0, *returns.discounted([turn.reward for turn in episode], DISCOUNT)])


def exact_values() -> tuple[Floats, Floats]:
    """The policy's state values `[row, column]` and action values `[row, column, action]`."""
    mdp, shape = MAZE.mdp(), (MAZE.rows, MAZE.columns)
    policy = np.tile([POLICY[action] for action in ACTIONS], (len(MAZE.cells), 1))
    values = dynamic_programming.evaluate(mdp, policy)
    return values.reshape(shape), dynamic_programming.action_values(mdp, values).reshape(*shape, -1)
