from itertools import product

import numpy as np
import pytest
from methods.environments.gridworld import MOVES
from methods.environments.mdp import Transition
from methods.examples import maze_returns as maze


def test_the_example_is_a_shortest_path():
    visited = [maze.square(turn.state) for turn in maze.EXAMPLE]
    assert visited == ["A1", "B1", "C1", "C2", "C3"]
    assert maze.likelihood(maze.EXAMPLE) == pytest.approx(0.5**3 * 0.3**2)


def test_the_chances_of_all_walks_of_one_length_sum_to_one():
    walks = product([Transition(maze.START, action, 0, maze.START) for action in MOVES], repeat=3)
    assert sum(map(maze.likelihood, walks)) == pytest.approx(1)


def test_break_even_matches_the_geometric_series():
    even = maze.break_even([-1] * 4 + [1] * 20)
    assert 0 < even < 1
    assert 1 - even**4 == pytest.approx(even**4 * (1 - even**20))


def test_sampled_returns_average_to_the_exact_value():
    episodes = maze.sample_episodes((2, 1), 1000)
    returns = np.array([maze.running_return(episode)[-1] for episode in episodes])
    assert returns == pytest.approx([20 * 0.9 ** (len(episode) - 1) - 10 for episode in episodes])
    assert abs(returns.mean() - maze.exact_values()[0][2, 1]) < 3 * returns.std() / 1000**0.5


def test_q_and_v_give_each_other():
    v, q = maze.exact_values()
    for cell in maze.MAZE.open_cells:
        outcomes = [maze.MAZE.move(cell, action) for action in MOVES]
        assert q[cell] == pytest.approx([reward + 0.9 * v[ahead] for reward, ahead in outcomes])
        assert q[cell] @ [maze.POLICY[action] for action in MOVES] == pytest.approx(v[cell])
