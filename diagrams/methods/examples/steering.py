"""One steering decision, made by four kinds of policy. Angles are degrees from straight ahead."""

import numpy as np

from methods.algorithms import gaussian_policy, policy_gradient
from methods.arrays import Floats
from methods.environments.bandits import START

TURNS = np.array([-45.0, 0.0, 45.0])  # The discrete actions, which start with the chances START.
BEST, TOLERANCE, TOP = 35, 40, 8


def reward(angles: Floats) -> Floats:
    return TOP * gaussian_policy.bell(angles, BEST, TOLERANCE)


def chances(lift: float, *, stochastic: bool) -> Floats:
    """The discrete policy, after `lift` is added to the logit of turning right."""
    chances = policy_gradient.step_logits(START, np.array([0, 0, lift]))
    return chances if stochastic else np.eye(len(TURNS))[int(chances.argmax())]


def discrete_values(lifts: Floats, *, stochastic: bool) -> Floats:
    return np.array([chances(lift, stochastic=stochastic) @ reward(TURNS) for lift in lifts])


def continuous_values(means: Floats, spread: float) -> Floats:
    """The expected reward of a Gaussian around each mean; with no spread, of the mean itself."""
    return gaussian_policy.smoothed(reward, means, spread)
