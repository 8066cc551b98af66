import numpy as np
import pytest
from methods.environments.pier import value
from methods.examples import trpo_on_pier as pier


@pytest.mark.parametrize("old", [0.2, 0.7])
def test_the_surrogate_is_the_tangent_at_the_old_policy(old):
    slope = 2 + 4 * old + 6 * old**2 - 32 * old**3
    assert pier.surrogate(old, 0.9) == pytest.approx(value(old) + slope * (0.9 - old))


def test_the_gradient_matches_finite_differences():
    low, high = (value(pier.after_step(0.2, change)) for change in (-1e-5, 1e-5))
    assert pier.gradient(0.2) == pytest.approx((high - low) / 2e-5)


def test_the_divergence_is_that_of_two_coins():
    assert pier.divergence(0.2, 0.5) == pytest.approx(0.2 * np.log(0.4) + 0.8 * np.log(1.6))


def test_a_long_plain_step_promises_a_gain_and_brings_a_loss():
    far = pier.after_step(0.2, 8 * pier.gradient(0.2))
    assert value(far) < value(0.2) < pier.surrogate(0.2, far)


@pytest.mark.parametrize("old", [0.02, 0.2, 0.9])
def test_trpo_spends_most_of_its_bound_and_gains_from_either_side(old):
    new = pier.trpo_step(old, 0.05)
    assert 0.03 < pier.divergence(old, new) <= 0.05
    assert value(new) > value(old)
