from itertools import pairwise

from methods.environments.gridworld import run_episode
from methods.examples.maze_returns import GOAL, MAZE


def test_walls_and_edges_stop_a_move_and_still_cost():
    assert MAZE.move((1, 0), "R") == MAZE.move((1, 0), "L") == (-1, (1, 0))
    assert MAZE.move((0, 2), "R") == (10, (0, 3))


def test_an_episode_is_a_chain_that_ends_at_the_goal():
    episode = run_episode(MAZE, (2, 0), dict.fromkeys("URDL", 0.25), seed=1)
    assert all(a.next_state == b.state for a, b in pairwise(episode))
    assert episode[-1].next_state == GOAL
    assert sum(turn.reward for turn in episode) == 11 - len(episode)
