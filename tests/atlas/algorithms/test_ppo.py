import numpy as np
import pytest
from atlas.noiseless_steps import plain_step, reuse
from methods.algorithms.ppo import clipped_objective, clipped_slope, ppo_epochs
from methods.environments.bandits import REWARDS, START
from methods.examples import gradient_variance as bandit

ACTIONS = np.array([0, 0, 0, 0, 0, 1, 1, 1, 2, 2])
SHARES, EXACT = np.bincount(ACTIONS) / len(ACTIONS), REWARDS[ACTIONS]


BATCHES = bandit.batches(30, 10)


@pytest.mark.parametrize("epsilon", [0.2, np.inf])
def test_without_noise_the_epochs_depend_only_on_the_shares(epsilon):
    stepped = ppo_epochs(START, ACTIONS, EXACT - 5, 0.1, 30, epsilon)
    assert stepped == pytest.approx(reuse(SHARES, 0.1, 30, epsilon))


def test_only_the_helpful_direction_is_clipped():
    assert clipped_objective([0.5, 1, 1.5], 1, 0.2) == pytest.approx([0.5, 1, 1.2])
    assert clipped_objective([0.5, 1, 1.5], -1, 0.2) == pytest.approx([-0.8, -1, -1.5])


@pytest.mark.parametrize("advantage", [2.0, -0.5])
def test_the_slope_matches_finite_differences(advantage):
    ratios, h = np.arange(0.45, 1.6, 0.1), 1e-6
    above, below = (clipped_objective(ratios + d, advantage, 0.2) for d in (h, -h))
    assert clipped_slope(ratios, advantage, 0.2) == pytest.approx((above - below) / (2 * h))


def test_the_first_epoch_on_a_batch_is_a_plain_step():
    assert reuse(BATCHES[0], 0.3, 1, 0.2) == pytest.approx(plain_step(START, BATCHES[0], 0.3, 5))
