from math import log

import numpy as np
import pytest
from methods import probability as pr
from methods.probability import cross_entropy

CHANCES = np.random.default_rng(0).dirichlet(np.ones(9))


P, Q = np.array([0.5, 0.25, 0.25]), np.array([0.25, 0.25, 0.5])


def test_a_uniform_guess_costs_the_log_of_the_number_of_atoms():
    assert cross_entropy(CHANCES, np.full(9, 1 / 9)) == pytest.approx(np.log(9))


def test_softmax_treats_each_row_alone_and_ignores_a_shift():
    rows = np.log([P, Q]) + np.array([[1000], [-1000]])
    assert pr.softmax(rows) == pytest.approx(np.array([P, Q]))
    assert pr.softmax([0, -np.inf]).tolist() == [1, 0]


def test_the_sigmoid_is_a_softmax_of_two_and_log_odds_undo_it():
    assert pr.sigmoid([-log(3), 0, log(3)]) == pytest.approx([0.25, 0.5, 0.75])
    assert pr.sigmoid(1.3) == pytest.approx(pr.softmax([1.3, 0])[0])
    assert pr.log_odds(pr.sigmoid([-2, 0.7])) == pytest.approx([-2, 0.7])


@pytest.mark.filterwarnings("error")
def test_extreme_logits_do_not_overflow():
    assert pr.sigmoid([-1000, 1000]).tolist() == [0, 1]
    assert pr.log_sigmoid(-1000) == -1000


def test_cross_entropy_is_entropy_plus_divergence():
    assert pr.entropy(P) == pytest.approx(1.5 * log(2))
    assert pr.kl_divergence(P, Q) == pytest.approx(0.25 * log(2))
    assert pr.cross_entropy(P, Q) == pytest.approx(1.75 * log(2))


def test_divergence_is_weighted_by_its_first_argument():
    even, uneven = np.array([0.5, 0.5]), np.array([0.25, 0.75])
    assert pr.kl_divergence(even, uneven) == pytest.approx(log(4 / 3) / 2)


def test_impossible_outcomes_add_no_entropy():
    assert pr.entropy(np.array([0.5, 0.5, 0])) == pytest.approx(log(2))
