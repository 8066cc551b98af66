import numpy as np
import pytest
from methods.environments.mazes import WINDY_GRID, CliffWalk

WORLD, MDP = WINDY_GRID, WINDY_GRID.mdp()


WALK = CliffWalk()


def test_the_wind_takes_its_share_of_every_move():
    assert WORLD.outcomes((1, 3), "U") == [(0.8, 10, (0, 3)), (0.2, 0, (2, 3))]
    assert WORLD.outcomes((1, 2), "D") == [(1, -10, (2, 2))]
    acts = np.array([cell in WORLD.open_cells for cell in WORLD.cells], float)
    assert MDP.transitions.sum(axis=2) == pytest.approx(np.outer(acts, np.ones(4)))


def test_a_fall_costs_a_hundred_and_leads_back_to_the_start():
    assert WALK.step((2, 5), "D") == WALK.step(WALK.start, "R") == (-100, WALK.start)
    assert WALK.step((2, 11), "D") == (-1, WALK.goal)
    assert WALK.step((0, 0), "U") == (-1, (0, 0))
