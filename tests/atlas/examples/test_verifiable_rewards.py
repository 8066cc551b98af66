import pytest
from methods.examples import verifiable_rewards
from methods.examples.verifiable_rewards import R1_ANSWERS, r1_rewards


@pytest.mark.parametrize(
    ("loose", "strict", "honest", "gamed"),
    [
        (
            verifiable_rewards.mentions_answer,
            verifiable_rewards.ends_with_answer,
            "340 + 51 = 391",
            "381? 391? 401?",
        ),
        (
            verifiable_rewards.passes_shown,
            verifiable_rewards.passes_hidden,
            "return a * b",
            "return 391",
        ),
        (
            verifiable_rewards.has_tags,
            verifiable_rewards.has_filled_tags,
            "<think>51</think>",
            "<think></think>",
        ),
    ],
)
def test_only_the_strict_rule_tells_honest_from_gamed(loose, strict, honest, gamed):
    assert [loose(honest), loose(gamed), strict(honest), strict(gamed)] == [1, 1, 1, 0]


def test_training_shares_the_probability_among_all_programs_that_pass():
    shown, hidden = map(
        verifiable_rewards.trained,
        (verifiable_rewards.passes_shown, verifiable_rewards.passes_hidden),
    )
    assert shown == pytest.approx([20 / 60, 15 / 60, 25 / 60, 0], abs=1e-3)
    assert hidden == pytest.approx([20 / 35, 15 / 35, 0, 0], abs=1e-3)


def test_loose_rules_can_fail():
    assert not verifiable_rewards.mentions_answer("3910")
    assert not verifiable_rewards.passes_shown("return a + b")
    assert not verifiable_rewards.has_tags("391")
    assert not verifiable_rewards.passes("return abs(a * b)", [(-2, 3, -6)])


def test_the_language_reward_separates_two_right_answers():
    assert [sum(r1_rewards(answer)) for answer in R1_ANSWERS] == pytest.approx([2, 4 / 3, 1])


def test_the_result_is_not_a_word_of_the_reasoning():
    assert r1_rewards("所以 391") == (1, 0)
