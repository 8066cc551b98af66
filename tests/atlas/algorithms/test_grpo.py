import numpy as np
import pytest
from methods.algorithms.grpo import group_advantages, prompt_weights, ratios_used, token_weights
from methods.algorithms.rloo import centered
from methods.examples.answer_group import LENGTHS, LIMIT


def test_grpo_weights_answers_alike_and_its_successors_tokens():
    lengths = LENGTHS
    assert token_weights("grpo", lengths, LIMIT) * lengths == pytest.approx(1)
    assert token_weights("dapo", lengths, LIMIT) / len(lengths) == pytest.approx(1 / 22)
    assert token_weights("dr", lengths, LIMIT) == pytest.approx(1 / LIMIT)


def test_a_prompts_weight_turns_centered_rewards_into_grpos_advantages():
    for right, weight in enumerate(prompt_weights("grpo", 16), 1):
        rewards = (np.arange(16) < right).astype(float)
        assert weight * centered(rewards) == pytest.approx(group_advantages(rewards))


def test_gspo_uses_the_root_of_the_whole_answers_ratio():
    assert ratios_used("gspo", np.array([1.0, 2, 4])) == pytest.approx([2, 2, 2])


def test_two_right_answers_of_five():
    right, wrong = np.sqrt(3 / 2), -np.sqrt(2 / 3)
    assert group_advantages([1, 0, 1, 0, 0]) == pytest.approx([right, wrong, right, wrong, wrong])


def test_advantages_sum_to_zero_whatever_the_scale_of_the_rewards():
    rewards = np.random.default_rng(0).normal(size=8)
    assert group_advantages(rewards).sum() == pytest.approx(0)
    assert group_advantages(7 * rewards + 3) == pytest.approx(group_advantages(rewards))


def test_a_group_that_ties_teaches_nothing():
    assert group_advantages([0.1, 0.1, 0.1]).tolist() == [0, 0, 0]


def test_each_row_is_a_group_of_its_own():
    assert group_advantages([[1, 0], [3, 3], [5, 9]]).tolist() == [[1, -1], [0, 0], [-1, 1]]
