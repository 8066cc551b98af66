import numpy as np
import pytest
from methods.algorithms.td_lambda import lambda_weights, n_step_terms, running_estimates

REWARDS, VALUES, GAMMA = np.array([2.0, 1, 3]), np.array([5.0, 3, 4, 0]), 0.9


def test_one_step_is_the_td_target_and_many_are_the_return():
    assert n_step_terms(REWARDS, VALUES, GAMMA, 1).sum() == pytest.approx(2 + 0.9 * 3)
    assert n_step_terms(REWARDS, VALUES, GAMMA, 7).sum() == pytest.approx(2 + 0.9 + 0.81 * 3)


@pytest.mark.parametrize("decay", [0, 0.5, 0.9, 1])
def test_the_lambda_return_is_the_value_plus_fading_td_errors(decay):
    weights = lambda_weights(decay, 3)
    returns = [n_step_terms(REWARDS, VALUES, GAMMA, n).sum() for n in (1, 2, 3)]
    errors = REWARDS + GAMMA * VALUES[1:] - VALUES[:-1]
    assert weights.sum() == pytest.approx(1)
    assert weights @ returns == pytest.approx(VALUES[0] + errors @ (GAMMA * decay) ** np.arange(3))


def test_the_gap_to_a_fixed_target_shrinks_geometrically():
    assert running_estimates(np.full(5, 6.5), 0.4, 4) == pytest.approx(
        6.5 - 2.5 * 0.6 ** np.arange(6)
    )
