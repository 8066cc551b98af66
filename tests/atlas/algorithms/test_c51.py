import numpy as np
import pytest
from methods.algorithms import c51

ATOMS = np.arange(-4.0, 5)
CHANCES = np.random.default_rng(0).dirichlet(np.ones(9))


def test_a_point_splits_by_nearness_and_one_on_an_atom_stays_whole():
    between, exact = c51.projection(np.array([2.8, 2.0]), ATOMS)
    assert between == pytest.approx([0] * 6 + [0.2, 0.8, 0])
    assert exact == pytest.approx([0] * 6 + [1, 0, 0])


def test_a_backup_moves_the_mean_as_bellman_does_unless_it_is_clipped():
    inside, clipped = (c51.backup(CHANCES, ATOMS, reward, 0.6) for reward in (1, 4))
    assert [inside.sum(), clipped.sum()] == pytest.approx([1, 1])
    assert inside @ ATOMS == pytest.approx(1 + 0.6 * CHANCES @ ATOMS)
    assert clipped @ ATOMS < 4 + 0.6 * CHANCES @ ATOMS - 0.1
