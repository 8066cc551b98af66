"""Gaussian noise on a real-valued action: its density, and expectations under it."""

from collections.abc import Callable
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from methods.arrays import Floats

Curve = Callable[[Floats], Floats]


def quantiles(count: int) -> Floats:
    """Equally likely values of a standard normal, which stand in for draws in an average."""
    return np.array([NormalDist().inv_cdf((n + 0.5) / count) for n in range(count)])


NOISE = quantiles(400)


def bell(a: ArrayLike, center: ArrayLike, width: float) -> Floats:
    return np.asarray(np.exp(-0.5 * (np.subtract(a, center) / width) ** 2))


def gaussian(a: ArrayLike, mean: float, spread: float) -> Floats:
    return np.asarray(bell(a, mean, spread) / (spread * np.sqrt(2 * np.pi)))


def smoothed(curve: Curve, means: Floats, spread: float, clip: float = np.inf) -> Floats:
    """The curve's expectation when Gaussian noise, clipped if asked, is added to each action."""
    return np.asarray(curve(means[:, None] + np.clip(spread * NOISE, -clip, clip)).mean(axis=1))
