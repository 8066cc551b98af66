import numpy as np
import pytest
from methods.algorithms.rloo import centered, expected_gradient_ratio, leave_one_out
from methods.examples.answer_group import REWARDS


def test_each_baseline_is_the_mean_of_the_others():
    rewards = np.random.default_rng(0).normal(size=6)
    expected = [reward - np.delete(rewards, i).mean() for i, reward in enumerate(rewards)]
    assert leave_one_out(rewards) == pytest.approx(expected)
    assert leave_one_out(REWARDS).tolist() == [0.75, -0.5, 0.75, -0.5, -0.5]


@pytest.mark.parametrize(("size", "chance"), [(2, 0.4), (5, 0.4), (8, 0.9)])
def test_only_leaving_out_is_unbiased(size, chance):
    assert expected_gradient_ratio(leave_one_out, size, chance) == pytest.approx(1)
    assert expected_gradient_ratio(centered, size, chance) == pytest.approx(1 - 1 / size)
