import numpy as np
import pytest
from methods.algorithms.returns import discounted, returns_backward


def test_the_backward_pass_gives_the_sums_of_the_definition():
    rewards = np.random.default_rng(0).normal(size=9)
    sums = [discounted(rewards[t:], 0.8).sum() for t in range(10)]
    assert returns_backward(rewards, 0.8) == pytest.approx(sums)


def test_a_constant_reward_adds_up_to_the_horizon():
    assert discounted([1] * 5000, 0.99).sum() == pytest.approx(100)
