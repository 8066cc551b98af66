import numpy as np
import pytest
from atlas.numerics import normal
from methods.algorithms import alibi as positions
from methods.algorithms.attention import attend
from methods.probability import softmax


def test_alibi_slopes_halve_and_refuse_other_head_counts():
    assert 1 / positions.alibi_slopes(8) == pytest.approx([2, 4, 8, 16, 32, 64, 128, 256])
    with pytest.raises(ValueError, match="power of two"):
        positions.alibi_slopes(12)


def test_alibi_equals_a_bonus_for_the_key_position():
    scores = attend(*normal(3, 6, 2)).scores
    bloom = softmax(scores + 0.5 * np.arange(6))
    assert softmax(positions.alibi(scores, 0.5)) == pytest.approx(bloom)
