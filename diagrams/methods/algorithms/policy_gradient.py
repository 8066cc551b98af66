"""The policy gradient (REINFORCE), for a softmax policy with one logit for each action.

    gradient = mean of (G - b) * gradient of log pi(a)

Subtracting a baseline b from the return G leaves the mean as it is, and can lower the variance.
"""

import numpy as np

from methods.arrays import Floats, Ints
from methods.probability import normalized


def step_logits(policy: Floats, step: Floats) -> Floats:
    """The softmax policy after `step` is added to its logits."""
    return normalized(policy * np.exp(step - step.max()))


def score_function(policy: Floats) -> Floats:
    """Row a is the gradient of log pi(a) in the logits."""
    return np.eye(len(policy)) - policy


def reinforce_step(old: Floats, actions: Ints, advantages: Floats, alpha: float) -> Floats:
    """The policy after one gradient step on a batch of its own actions."""
    return step_logits(old, alpha * advantages @ score_function(old)[actions] / len(actions))
