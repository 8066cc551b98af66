import numpy as np
import pytest
from methods.examples import steering


def test_a_deterministic_choice_is_flat_until_another_logit_leads():
    flip = np.log(0.6 / 0.1)
    lifts = np.array([-1, flip - 0.01, flip + 0.01, 5])
    left, _, right = steering.reward(steering.TURNS)
    values = steering.discrete_values(lifts, stochastic=False)
    assert values == pytest.approx([left, left, right, right])


def test_a_softmax_has_the_slope_of_the_policy_gradient():
    low, here, high = steering.discrete_values(np.array([-1e-5, 0, 1e-5]), stochastic=True)
    advantage = steering.reward(steering.TURNS)[-1] - here
    assert (high - low) / 2e-5 == pytest.approx(0.1 * advantage)


@pytest.mark.parametrize("spread", [0, 20])
def test_gaussian_noise_widens_and_lowers_the_hill(spread):
    means, width = np.array([-25.0, 35.0]), np.hypot(40, spread)
    exact = 8 * 40 / width * np.exp(-0.5 * ((means - 35) / width) ** 2)
    assert steering.continuous_values(means, spread) == pytest.approx(exact, abs=0.005)
