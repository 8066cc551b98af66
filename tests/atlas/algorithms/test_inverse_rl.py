import pytest
from atlas.numerics import numeric_gradient
from methods.algorithms.inverse_rl import demonstrate, recover, soft_policies, visits
from methods.examples.imitation import HIDDEN_REWARD, WALK


def test_visits_are_the_gradient_of_the_soft_value():
    reward = HIDDEN_REWARD.ravel()
    slope = numeric_gradient(lambda r: WALK.start @ soft_policies(WALK, r)[1], reward)
    assert visits(WALK, reward) == pytest.approx(slope, abs=1e-6)


def test_inverse_rl_recovers_the_reward_up_to_a_constant():
    reward = HIDDEN_REWARD.ravel()
    exact = visits(WALK, reward)
    assert visits(WALK, reward + 5) == pytest.approx(exact)
    assert demonstrate(WALK, reward, 10_000, seed=0) == pytest.approx(exact, abs=0.06)
    assert recover(WALK, exact, 600, 0.2) == pytest.approx(reward - reward.mean(), abs=0.01)
