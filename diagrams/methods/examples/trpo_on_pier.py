"""On the pier, the surrogate objective is true only near the old policy, and TRPO stays there."""

import numpy as np
from numpy.typing import ArrayLike

from methods.algorithms.trpo import BACKTRACK
from methods.arrays import Floats
from methods.environments.pier import PAYS, PLANKS, value
from methods.probability import kl_divergence


def surrogate(old: float, p: float) -> float:
    """The old value, plus the old advantages of the new actions on the planks visited before."""
    values = np.array([value(old, plank) for plank in range(PLANKS + 1)])
    advantages = p * values[1:] + (1 - p) * PAYS[:-1] - values[:-1]
    return float(values[0] + old ** np.arange(PLANKS) @ advantages)


def gradient(p: float) -> float:
    """The slope of the value in theta. The surrogate is its tangent in p, and a straight line."""
    return (surrogate(p, 1) - surrogate(p, 0)) * p * (1 - p)


def divergence(old: float, p: ArrayLike) -> Floats:
    """KL(old || new), which is the same on every plank."""
    return kl_divergence(np.array([old, 1 - old]), np.stack([p, np.subtract(1, p)], axis=-1))


def after_step(p: float, change: float) -> float:
    """The chance of stepping on, after `change` is added to theta."""
    return float(p / (p + (1 - p) * np.exp(-change)))


def trpo_step(p: float, bound: float) -> float:
    """Uphill as far as a quadratic KL allows, then shortened until the true KL passes."""
    change = np.sign(gradient(p)) * np.sqrt(2 * bound / (p * (1 - p)))
    while divergence(p, after_step(p, change)) > bound:
        change *= BACKTRACK
    return after_step(p, change)
