"""Trust region policy optimization (TRPO): the best step whose KL divergence stays within a bound.

With the gradient g and the Fisher matrix F, the direction is d = F^-1 g, and

    step = sqrt(2 * bound / (d . g)) * d
"""

import numpy as np

from methods.algorithms.policy_gradient import score_function, step_logits
from methods.arrays import Floats, Ints
from methods.probability import kl_divergence

BACKTRACK = 0.9  # The factor by which a step that fails is shortened.

DAMPING = 1e-3  # A softmax's Fisher matrix is singular without it.


def trpo_step(old: Floats, actions: Ints, advantages: Floats, bound: float) -> Floats:
    """A damped natural gradient, shortened until it gains within the bound."""
    slope = advantages @ score_function(old)[actions] / len(actions)
    fisher = np.diag(old) - np.outer(old, old) + DAMPING * np.eye(len(old))
    direction = np.linalg.solve(fisher, slope)
    if direction @ slope < 1e-12:
        return old
    full = np.sqrt(2 * bound / (direction @ slope)) * direction
    for fraction in BACKTRACK ** np.arange(30):
        new = step_logits(old, fraction * full)
        if (new / old - 1)[actions] @ advantages > 0 and kl_divergence(old, new) <= bound:
            return new
    return old
