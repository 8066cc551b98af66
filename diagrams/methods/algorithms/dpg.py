"""The deterministic policy gradient (DPG): move the actor's action uphill on the critic.

gradient = mean over s of dQ/da(s, mu(s)) * gradient of mu(s)
"""

from collections.abc import Callable

import numpy as np

from methods.arrays import Floats

Slope = Callable[[Floats, Floats], Floats]
"""A critic's dQ/da, from states and actions."""


def act(theta: Floats, s: Floats) -> Floats:
    """A deterministic actor that is a straight line."""
    return np.asarray(theta[0] + theta[1] * s)


def dpg_gradient(theta: Floats, states: Floats, slope: Slope) -> Floats:
    slopes = slope(states, act(theta, states))
    return np.array([slopes.mean(), (slopes * states).mean()])


def dpg(theta: Floats, states: Floats, slope: Slope, alpha: float, steps: int) -> Floats:
    """The actor's parameters at the start and after each step."""
    path = [theta]
    for _ in range(steps):
        path.append(path[-1] + alpha * dpg_gradient(path[-1], states, slope))
    return np.array(path)
