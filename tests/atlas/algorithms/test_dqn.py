import numpy as np
import pytest
from methods.algorithms import dqn

ATOMS = np.arange(-4.0, 5)
CHANCES = np.random.default_rng(0).dirichlet(np.ones(9))


def test_what_all_actions_share_comes_from_the_value_stream_alone():
    shared = np.tile(ATOMS, (3, 1))
    assert dqn.dueling(np.log(CHANCES), shared) == pytest.approx(np.tile(CHANCES, (3, 1)))


def test_replay_follows_the_square_root_of_the_loss():
    assert dqn.replay_priorities(np.array([1.0, 9])) == pytest.approx([0.25, 0.75])
