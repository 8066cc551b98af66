import numpy as np
import pytest
from atlas.noiseless_steps import bounded_step
from methods.algorithms.trpo import trpo_step
from methods.environments.bandits import REWARDS, START, value
from methods.examples.reinforce_to_ppo import trust_region
from methods.probability import kl_divergence

ACTIONS = np.array([0, 0, 0, 0, 0, 1, 1, 1, 2, 2])
SHARES, EXACT = np.bincount(ACTIONS) / len(ACTIONS), REWARDS[ACTIONS]


def test_damping_hardly_changes_the_bounded_step():
    stepped = trpo_step(START, ACTIONS, EXACT - 5, 0.02)
    assert stepped == pytest.approx(bounded_step(START, SHARES, 0.02), abs=2e-3)


def test_the_bound_holds_however_noisy_the_returns():
    for noise in np.random.default_rng(0).normal(0, 10, (20, len(ACTIONS))):
        assert 0 < kl_divergence(START, trpo_step(START, ACTIONS, EXACT - 5 + noise, 0.02)) <= 0.02


def test_a_small_bounded_step_is_the_best_in_its_region():
    best = max(map(value, trust_region(START, 1e-4))) - value(START)
    gain = value(bounded_step(START, START, 1e-4)) - value(START)
    assert 0.89 * best < gain < 1.001 * best
