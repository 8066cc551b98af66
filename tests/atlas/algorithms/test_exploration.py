from random import Random

import numpy as np
import pytest
from methods.algorithms import exploration
from methods.environments.bandits import play

Q, COUNTS = np.array([[0.2, 0.6, 0.5, 0.25]]), np.array([[5.0, 15, 2, 4]])


def steady(rate):
    return exploration.epsilon_greedy_rule(exploration.constant(rate))


def test_the_random_draw_includes_the_greedy_arm():
    assert steady(0.1)(Q, COUNTS)[0] == pytest.approx([0.025, 0.925, 0.025, 0.025])


def test_ucb_prefers_the_arm_that_is_little_tried():
    assert exploration.ucb_bonus(COUNTS, np.sqrt(2))[0, 2] == pytest.approx(
        np.sqrt(2 * np.log(26) / 2)
    )
    assert exploration.ucb(0.5)(Q, COUNTS).tolist() == [[0, 0, 1, 0]]
    assert exploration.ucb(0)(Q, COUNTS).tolist() == [[0, 1, 0, 0]]


def test_schedules_fall_from_one_to_their_floor():
    t = np.array([0, 50, 100, 10_000])
    assert exploration.linear(0.1, 100)(t) == pytest.approx([1, 0.55, 0.1, 0.1])
    assert exploration.exponential(0.1, 50 / np.log(2))(t) == pytest.approx([1, 0.55, 0.325, 0.1])


@pytest.mark.parametrize("seed", range(3))
def test_the_plates_rankings_hold_for_other_seeds(seed):
    def lost(rule):
        return play(rule, 1000, 200, seed).regret[:, -1].mean()

    constant = lost(steady(0.1))
    assert (
        lost(exploration.ucb(0.5)) < constant < lost(exploration.ucb(np.sqrt(2))) < lost(steady(0))
    )
    assert constant < lost(exploration.epsilon_greedy_rule(exploration.linear(0.04, 600)))
    assert lost(exploration.epsilon_greedy_rule(exploration.exponential(0.04, 80))) < constant


def test_epsilon_greedy_shares_out_its_random_moves():
    assert exploration.epsilon_greedy(np.array([0, 2, 1]), 0.3) == pytest.approx([0.1, 0.8, 0.1])


def test_epsilon_greedy_explores_among_all_actions_and_shares_ties():
    rng = Random(0)
    picks = [exploration.draw_epsilon_greedy([1, 1, 0, 0], 0.2, rng) for _ in range(10_000)]
    assert np.bincount(picks) / len(picks) == pytest.approx([0.45, 0.45, 0.05, 0.05], abs=0.015)
