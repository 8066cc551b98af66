import numpy as np
import pytest
from methods.environments.random_walk import Walk
from methods.examples import mc_vs_td
from methods.examples.mc_vs_td import FROM_E

WALK, HALF = Walk(), np.array([0.5])


def test_the_six_example_walks_give_each_target_its_true_distribution():
    walk = Walk()
    returns, steps = (
        [mc_vs_td.first_target(walk, path, depth) for path in FROM_E] for depth in (9, 1)
    )
    assert all(set(np.abs(np.diff(path))) == {1} for path in FROM_E)
    assert np.mean(returns) == pytest.approx(walk.true_values()[-1])
    assert sorted(steps) == [0.5] * 3 + [1] * 3


@pytest.mark.parametrize(("n", "raised"), [(1, 1), (2, 2), (9, 3)])
def test_a_reward_reaches_back_n_states(n, raised):
    values = mc_vs_td.n_step_td(WALK, [np.array([[3, 4, 5, 6]])], HALF, n)[-1, 0, 0]
    assert values.tolist() == [0.5] * (5 - raised) + [0.75] * raised


def test_long_td_is_monte_carlo_when_no_state_repeats():
    walk, episodes = Walk(discount=0.9), [np.array([[3, 4, 5, 6], [3, 2, 1, 0]])] * 2
    assert mc_vs_td.n_step_td(walk, episodes, HALF, 3) == pytest.approx(
        mc_vs_td.monte_carlo(walk, episodes, HALF)
    )


def test_monte_carlo_settles_at_the_variance_of_an_exponential_average():
    history = mc_vs_td.monte_carlo(WALK, WALK.episodes(100, 1000), np.array([0.1]))
    truth, (bias, variance) = WALK.true_values(), mc_vs_td.bias_and_variance(WALK, history)
    assert variance[-1, 0] == pytest.approx(np.mean(truth * (1 - truth)) * 0.1 / 1.9, rel=0.08)
    assert bias + variance == pytest.approx(mc_vs_td.rms_error(WALK, history) ** 2)


@pytest.mark.parametrize("seed", range(3))
def test_td_ends_nearer_the_truth(seed):
    episodes, sizes = WALK.episodes(100, 100, seed), np.array([0.035, 0.1, 0.4])
    td, mc = (
        mc_vs_td.rms_error(WALK, learn(WALK, episodes, sizes))[-1]
        for learn in (mc_vs_td.n_step_td, mc_vs_td.monte_carlo)
    )
    assert (td < mc).all()
    assert td.min() < 0.045


def test_two_to_four_steps_do_best_on_the_long_walk():
    walk, sizes = Walk(19), np.geomspace(0.05, 1, 14)
    episodes = walk.episodes(10, 100, seed=1)
    one, two, four, eight = (
        mc_vs_td.rms_error(walk, mc_vs_td.n_step_td(walk, episodes, sizes, n))[-1].min()
        for n in (1, 2, 4, 8)
    )
    assert max(two, four) < min(one, eight)
