"""A walk along a pier, which pays more the farther it goes, until it falls off the end.

On each plank the walker stops and takes its pay, or steps on with chance p = sigmoid(theta). All
planks share that one parameter, as states share a network.
"""

import numpy as np

from methods.arrays import Floats

PAYS = np.array([0.0, 2.0, 4.0, 6.0, -2.0])  # For stopping on each plank, then for falling.
PLANKS = len(PAYS) - 1


def endings(p: float, planks: int = PLANKS) -> Floats:
    """The chance of stopping on each of the planks ahead, then that of falling."""
    return np.append(p ** np.arange(planks) * (1 - p), p**planks)


def value(p: float, plank: int = 0) -> float:
    return float(endings(p, PLANKS - plank) @ PAYS[plank:])
