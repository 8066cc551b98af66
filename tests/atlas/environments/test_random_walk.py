import numpy as np
import pytest
from methods.environments.random_walk import Walk
from methods.examples.mc_vs_td import running_mean

WALK, HALF = Walk(), np.array([0.5])


def test_the_five_states_are_worth_one_to_five_sixths():
    assert WALK.true_values() == pytest.approx(np.arange(1, 6) / 6)


@pytest.mark.parametrize("walk", [WALK, Walk(discount=0.9)])
def test_sampled_returns_average_to_the_true_values(walk):
    returns = walk.first_returns(walk.sample(20_000, np.random.default_rng(0)))
    assert running_mean(returns)[-1] == pytest.approx(walk.true_values(), abs=0.012)


def test_only_the_first_visit_counts():
    (returns,) = Walk(discount=0.9).first_returns(np.array([[3, 4, 3, 4, 5, 6, 6]]))
    assert returns == pytest.approx([np.nan, np.nan, 0.9**4, 0.9**3, 1], nan_ok=True)
