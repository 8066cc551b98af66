import numpy as np
import pytest
from methods.examples import reward_landscape as landscape


def test_the_covers_estimate_is_the_slope_of_its_landscape():
    means, nudge = np.array([[0.5, 0.6], [0.9, 0.1]]), 1e-5 * np.eye(2)
    rise = landscape.reward(means[:, None] + nudge) - landscape.reward(means[:, None] - nudge)
    estimate = landscape.gradient(means, 100_000, np.random.default_rng(0))
    assert estimate == pytest.approx(rise / 2e-5, abs=0.06)


def test_every_run_on_the_cover_ends_higher_than_it_began():
    rewards = landscape.reward(landscape.climb(np.random.default_rng(0).random((50, 2)), 132))
    assert (rewards[:, -1] > rewards[:, 0]).all()
