import numpy as np
import pytest
from atlas.numerics import normal, numeric_gradient
from methods.algorithms import normalization


def test_each_norm_standardizes_its_own_axes():
    x = normal(2, 3, 4) * 3 + 1
    for y, axes in ((normalization.batch_norm(x), (0, 1)), (normalization.layer_norm(x), 2)):
        assert y.mean(axes) == pytest.approx(0, abs=1e-9)
        assert y.std(axes) == pytest.approx(1, abs=1e-4)


def test_rms_norm_ignores_scale_but_not_shift():
    x = np.array([3.0, 4])
    assert normalization.rms_norm(5 * x) == pytest.approx(x / 5 * np.sqrt(2))
    assert normalization.rms_norm(x + 2) != pytest.approx(normalization.rms_norm(x), abs=0.01)


def test_layer_norm_gradient_matches_finite_differences():
    x, g = normal(2, 6)
    expected = numeric_gradient(lambda v: normalization.layer_norm(v) @ g, x)
    assert normalization.layer_norm_gradient(x, g) == pytest.approx(expected, abs=1e-6)
