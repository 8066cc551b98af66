from math import log

import numpy as np
import pytest
from methods.examples import reward_overoptimization as example
from methods.examples.reward_overoptimization import LENGTHS


def test_the_slope_is_the_log_odds_that_one_more_sentence_wins():
    assert example.fit_slope(np.array([1.0, 1, 1, -1])) == pytest.approx(log(3))


def test_a_linear_proxy_turns_one_poisson_distribution_into_another():
    outcome = example.optimize(example.centered(1.0 * LENGTHS), beta=1 / log(2))
    assert outcome.proxy == pytest.approx(6 - 3)
    assert outcome.divergence == pytest.approx(6 * log(2) - 3)
    assert outcome.true == pytest.approx(((6**2 + 3) - (3**2 + 6)) / 20)


@pytest.mark.parametrize("seed", range(20))
def test_the_proxy_keeps_rising_while_the_true_reward_turns(seed):
    light, heavy = (example.optimize(example.learn_proxy(seed, 500), beta) for beta in (0.7, 0.2))
    assert 0 < light.proxy < heavy.proxy
    assert heavy.true < 0 < light.true
