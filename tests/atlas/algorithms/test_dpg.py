import numpy as np
import pytest
from methods.algorithms.dpg import act, dpg, dpg_gradient
from methods.examples import continuous_critics as control


def test_dpg_matches_finite_differences_and_reaches_the_ridge():
    states, theta = np.linspace(-0.8, 0.8, 5), np.array([0.1, -0.2])

    def value(weights):
        return control.ridge(states, act(weights, states)).mean()

    slopes = [(value(theta + h) - value(theta - h)) / 2e-6 for h in 1e-6 * np.eye(2)]
    assert dpg_gradient(theta, states, control.ridge_slope) == pytest.approx(slopes)
    assert value(dpg(theta, states, control.ridge_slope, 0.4, 10)[-1]) > 0.98
