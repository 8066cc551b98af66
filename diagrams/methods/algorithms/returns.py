"""The discounted return: every later reward counts, and a factor gamma less for each step.

G[t] = r[t] + gamma * G[t + 1]
"""

from collections.abc import Sequence

import numpy as np

from methods.arrays import Floats


def discounted(rewards: Sequence[float], discount: float) -> Floats:
    """What each reward is worth at the first step. The return is the sum."""
    return np.asarray(discount ** np.arange(len(rewards)) * rewards, float)


def returns_backward(rewards: Sequence[float], discount: float) -> Floats:
    """The return from every step, and the 0 that follows the last."""
    returns = np.zeros(len(rewards) + 1)
    for t in reversed(range(len(rewards))):
        returns[t] = rewards[t] + discount * returns[t + 1]
    return returns
