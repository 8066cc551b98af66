import numpy as np
import pytest
from methods.environments.ladder import Episode, roll_out, true_values
from methods.examples import ladder_gradients as ladder
from methods.examples.ladder_gradients import CRITIC, EXAMPLE

COIN = np.zeros(3)
TRUE = np.r_[true_values(COIN), 0]


def test_reinforce_on_the_example():
    assert list(EXAMPLE.returns) == [1, 2, 3, 4, 5]
    assert ladder.reinforce_gradient(EXAMPLE, COIN) == pytest.approx([2, 1, 2.5])


def test_reinforce_averages_to_the_gradient_of_the_expected_return():
    rng, logits, h = np.random.default_rng(0), np.array([1.0, 0.5, 1.5]), 1e-6
    draws = [ladder.reinforce_gradient(roll_out(logits, rng), logits) for _ in range(5000)]
    slopes = [
        (true_values(logits + d)[0] - true_values(logits - d)[0]) / (2 * h) for d in h * np.eye(3)
    ]
    assert np.mean(draws, axis=0) == pytest.approx(slopes, abs=0.12)


@pytest.mark.parametrize("seed", range(3))
def test_reinforce_learns(seed):
    assert 1 < ladder.reinforce(seed, 150, 0.01)[-1] < 3


def test_one_td_error_moves_the_actor_and_the_critic():
    logits, values = ladder.actor_critic(Episode((1, 0)), COIN, CRITIC, 0.25)
    assert logits == pytest.approx([0, 0.5, 0])
    assert values - CRITIC == pytest.approx([0, -1, 0, 0])


def test_lambda_trades_the_critics_bias_for_noise():
    decays, truth = np.array([0, 0.5, 1]), ladder.true_first_gradient()
    pushes = ladder.first_gradients(decays, CRITIC, 10_000)
    assert pushes[:, 0].mean() == pytest.approx(truth + 0.25, abs=0.01)
    assert pushes[:, 2].mean() == pytest.approx(truth, abs=0.1)
    assert (np.diff(pushes.std(axis=0)) > 0).all()


def test_true_values_leave_no_bias():
    pushes = ladder.first_gradients(np.zeros(1), TRUE, 200)
    assert pushes.mean() == pytest.approx(ladder.true_first_gradient())
