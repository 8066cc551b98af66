"""REINFORCE leave-one-out (RLOO): an answer's baseline is the mean reward of the other answers.

A[i] = r[i] - mean of r[j] for j != i
"""

from collections.abc import Callable
from itertools import product

import numpy as np

from methods.arrays import Floats

Advantages = Callable[[Floats], Floats]


def leave_one_out(rewards: Floats) -> Floats:
    """Each reward minus the mean of the others. Groups lie along the last axis."""
    others = rewards.sum(axis=-1, keepdims=True) - rewards
    return np.asarray(rewards - others / (rewards.shape[-1] - 1))


def centered(rewards: Floats) -> Floats:
    """Each reward minus the mean of the whole group, itself included."""
    return np.asarray(rewards - rewards.mean(axis=-1, keepdims=True))


def expected_gradient_ratio(advantages: Advantages, size: int, chance: float) -> float:
    """The mean estimate divided by the true gradient, for rewards of 0 or 1. Unbiased is 1."""
    groups = np.array(list(product([0.0, 1.0], repeat=size)))
    likelihoods = np.where(groups == 1, chance, 1 - chance).prod(axis=1)
    estimates = (advantages(groups) * (groups - chance)).mean(axis=1)
    return float(likelihoods @ estimates) / (chance * (1 - chance))
