import numpy as np
import pytest
from methods.algorithms.distillation import hard_loss, soft_loss


@pytest.mark.parametrize(
    "loss",
    [
        lambda z: soft_loss(np.array([5.0, 1, -2]), z, 3),
        lambda z: hard_loss(1, z),
    ],
)
def test_distillation_gradients_match_finite_differences(loss):
    z = np.array([0.5, -1, 2])
    slopes = [(loss(z + step)[0] - loss(z - step)[0]) / 2e-5 for step in 1e-5 * np.eye(3)]
    assert loss(z)[1] == pytest.approx(slopes, abs=1e-6)
