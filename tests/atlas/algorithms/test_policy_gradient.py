import numpy as np
import pytest
from atlas.noiseless_steps import plain_step
from methods.algorithms.policy_gradient import reinforce_step, step_logits
from methods.environments.bandits import REWARDS, START
from methods.examples.gradient_variance import estimates, gradient

ACTIONS = np.array([0, 0, 0, 0, 0, 1, 1, 1, 2, 2])
SHARES, EXACT = np.bincount(ACTIONS) / len(ACTIONS), REWARDS[ACTIONS]


@pytest.mark.parametrize("baseline", [False, True])
def test_without_noise_a_plain_step_depends_only_on_the_shares(baseline):
    stepped = reinforce_step(START, ACTIONS, EXACT - 5 * baseline, 0.3)
    assert stepped == pytest.approx(plain_step(START, SHARES, 0.3, 5 * baseline))


def test_each_draw_raises_its_own_action_yet_the_average_lowers_the_worst():
    for action, push in enumerate(estimates(START)):
        assert step_logits(START, 0.15 * push)[action] > START[action]
    assert list(step_logits(START, 0.15 * gradient(START)) > START) == [False, True, True]
