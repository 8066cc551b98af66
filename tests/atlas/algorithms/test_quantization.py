import numpy as np
import pytest
from methods.algorithms.quantization import quantize, rounding_error
from methods.examples.sample_data import spiky_weights


def test_quantization_keeps_zero_and_errs_by_at_most_half_a_step():
    weights = np.random.default_rng(0).normal(size=(50, 16))
    weights[:, 0] = 0
    codes, scale, zero = quantize(weights, 3)
    back = scale * (codes - zero)
    assert set(codes.flat) == set(range(8))
    assert not back[:, 0].any()
    assert (np.abs(back - weights) <= scale / 2 + 1e-12).all()


def test_rounding_error_is_that_of_uniform_noise():
    weights = spiky_weights(0, share=0, factor=1)
    error = rounding_error(weights, 8, weights.size)
    assert error == pytest.approx(np.ptp(weights) / 255 / np.sqrt(12), rel=0.02)
