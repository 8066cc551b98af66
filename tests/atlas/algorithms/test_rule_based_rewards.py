import numpy as np
import pytest
from methods.algorithms.rule_based_rewards import fit_rules, hinge_losses
from methods.examples.sample_data import HELPFULNESS, PROPOSITIONS, RANKS


def test_only_pairs_of_unequal_rank_pay_the_hinge():
    assert hinge_losses(np.array([2.0, 1.5, 0]), np.array([1, 2, 2])).tolist() == [0.5, 0]


def test_one_rule_grows_until_the_lead_is_one():
    weights = fit_rules(np.array([[1.0], [0]]), np.array([0.0, 2]), np.array([1, 2]))
    assert weights == pytest.approx([3], abs=0.03)


def test_the_fitted_rules_overturn_the_helpful_ranking():
    weights = fit_rules(PROPOSITIONS, HELPFULNESS, RANKS)
    assert HELPFULNESS.argmax() == RANKS.argmax()
    assert not hinge_losses(HELPFULNESS + PROPOSITIONS @ weights, RANKS).any()
