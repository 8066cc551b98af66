"""The three updates without noise, written from their definitions, to check the atlas's own."""

import numpy as np
from methods.algorithms.policy_gradient import score_function, step_logits
from methods.algorithms.ppo import clipped_slope
from methods.algorithms.trpo import BACKTRACK
from methods.environments.bandits import REWARDS, START, value
from methods.examples.gradient_variance import estimates
from methods.probability import kl_divergence


def plain_step(policy, shares, alpha, baseline=0):
    """One gradient step on a batch. With the policy itself as `shares`, the gradient is exact."""
    return step_logits(policy, alpha * shares @ estimates(policy, baseline))


def bounded_step(policy, shares, bound):
    """TRPO: the natural gradient, sized by a quadratic KL, then shortened until it passes."""
    advantages = REWARDS - value(policy)
    slope = shares @ estimates(policy, value(policy))
    fisher = np.diag(policy) - np.outer(policy, policy)
    direction = np.linalg.pinv(fisher, 1e-10) @ slope
    full = np.sqrt(2 * bound / (direction @ slope)) * direction
    for fraction in BACKTRACK ** np.arange(30):
        new = step_logits(policy, fraction * full)
        gain = shares @ ((new / policy - 1) * advantages)
        if gain > 0 and kl_divergence(policy, new) <= bound:
            return new
    return policy


def reuse(shares, alpha, epochs, epsilon=np.inf):
    """Ascend ratio times advantage on one batch of the starting policy; PPO if it is clipped."""
    policy, advantages = START, REWARDS - value(START)
    for _ in range(epochs):
        ratios = policy / START
        slopes = [clipped_slope(r, a, epsilon) for r, a in zip(ratios, advantages, strict=True)]
        policy = step_logits(
            policy, alpha * (shares * ratios * np.array(slopes)) @ score_function(policy)
        )
    return policy
