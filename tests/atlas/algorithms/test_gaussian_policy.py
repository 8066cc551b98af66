import numpy as np
import pytest
from methods.algorithms import gaussian_policy as control


def test_blurring_a_bump_adds_the_variances():
    means = np.linspace(-1, 1, 9)
    result = control.smoothed(lambda a: control.bell(a, 0, 0.4), means, 0.3)
    assert result == pytest.approx(0.8 * np.exp(-2 * means**2), abs=1e-3)


def test_clipped_noise_reaches_no_further_than_its_clip():
    assert control.smoothed(lambda a: 1.0 * (abs(a) > 0.5), np.zeros(1), 1, clip=0.5) == 0
