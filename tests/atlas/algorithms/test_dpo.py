from dataclasses import replace

import numpy as np
import pytest
from methods.algorithms.dpo import dpo_loss, gradient_weight, reward_margin
from methods.examples.preference_pair import CHOSEN, REJECTED


def shifted(answer, by):
    return replace(answer, policy=(answer.policy[0] + by, *answer.policy[1:]))


def loss(chosen, rejected):
    return dpo_loss(reward_margin(chosen, rejected, 0.5))


def test_the_loss_is_log_two_when_the_policy_equals_the_reference():
    pair = (replace(answer, policy=answer.reference) for answer in (CHOSEN, REJECTED))
    assert loss(*pair) == pytest.approx(np.log(2))


def test_the_example_has_a_positive_margin_yet_prefers_the_rejected_answer():
    assert reward_margin(CHOSEN, REJECTED, 0.5) == pytest.approx(1.2)
    assert loss(CHOSEN, REJECTED) == pytest.approx(0.2633, abs=1e-4)
    assert sum(REJECTED.policy) > sum(CHOSEN.policy)


def test_the_loss_can_fall_while_both_answers_become_less_likely():
    assert loss(shifted(CHOSEN, -1), shifted(REJECTED, -2)) < loss(CHOSEN, REJECTED)


def test_the_gradient_weight_matches_finite_differences():
    margins = np.array([-800, -2, 0, 1.2, 800])
    slope = (dpo_loss(margins + 1e-5) - dpo_loss(margins - 1e-5)) / 2e-5
    assert gradient_weight(margins) == pytest.approx(-slope)
