import numpy as np
import pytest
from methods.algorithms.nf4 import LEVELS, dequantize, quantize


def test_nf4_has_the_published_levels():
    published = [-1, -0.69619, -0.52507, -0.39492, -0.28444, -0.18477, -0.09105, 0]
    published += [0.07958, 0.16093, 0.24611, 0.33792, 0.44071, 0.56262, 0.72296, 1]
    np.testing.assert_allclose(LEVELS, published, atol=1e-5)


def test_nf4_keeps_zero_and_the_largest_weight_and_rounds_the_rest():
    restored = dequantize(*quantize(np.array([0, -2, 1.0, 0.1])))
    assert restored == pytest.approx([0, -2, 2 * 0.44071, 2 * 0.07958], abs=1e-4)
