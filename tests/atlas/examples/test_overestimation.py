import pytest
from methods.examples.overestimation import EPSILON, gambling_rate


def test_only_q_learning_is_drawn_to_the_losing_bets():
    single, double = (gambling_rate(twice, 1000, 300) for twice in (False, True))
    assert [single[0], double[0]] == pytest.approx([0.5, 0.5], abs=0.05)
    assert double.max() < 0.6 < 0.9 < single.max()
    assert EPSILON / 2 < double[-50:].mean() < single[-50:].mean()
