"""Proximal policy optimization (PPO): reuse a batch, with no reward for moving far from its policy.

ratio     = pi(a | s) / pi_old(a | s)
objective = min(ratio * A, clip(ratio, 1 - epsilon, 1 + epsilon) * A)
"""

import numpy as np
from numpy.typing import ArrayLike

from methods.algorithms.policy_gradient import reinforce_step
from methods.arrays import Floats, Ints


def clipped_objective(ratio: ArrayLike, advantage: Floats | float, epsilon: float) -> Floats:
    """The lower of the plain objective and the one whose ratio is held near 1."""
    ratio = np.asarray(ratio, float)
    clipped = np.clip(ratio, 1 - epsilon, 1 + epsilon)
    return np.asarray(np.minimum(ratio * advantage, clipped * advantage))


def clipped_slope(ratio: ArrayLike, advantage: Floats | float, epsilon: float) -> Floats:
    """The derivative in the ratio: zero once it has moved far enough in the helpful direction."""
    ratio = np.asarray(ratio, float)
    far_enough = np.where(advantage > 0, ratio > 1 + epsilon, ratio < 1 - epsilon)
    return np.where(far_enough, 0.0, advantage)


def ppo_epochs(
    old: Floats, actions: Ints, advantages: Floats, alpha: float, epochs: int, epsilon: float
) -> Floats:
    """A softmax policy after several steps on one batch. An infinite `epsilon` never clips."""
    policy = old
    for _ in range(epochs):
        ratios = policy[actions] / old[actions]
        weights = ratios * clipped_slope(ratios, advantages, epsilon)
        policy = reinforce_step(policy, actions, weights, alpha)
    return policy
