"""Optimizing a learned reward too hard, on answers that differ only in their length.

The true reward peaks at ten sentences. The reference writes about four, so its comparisons say
that longer is better, and a proxy that is linear in the length believes this without limit.
"""

from dataclasses import dataclass

import numpy as np

from methods.algorithms import bradley_terry, kl_penalty
from methods.arrays import Floats
from methods.probability import kl_divergence, normalized, sigmoid

LENGTHS, IDEAL, TYPICAL = np.arange(1, 31), 10, 4

# One sentence, and a Poisson number of further ones.
_POISSON = np.cumprod(np.r_[1, (TYPICAL - 1) / LENGTHS[:-1]])
REFERENCE = normalized(_POISSON)


def centered(rewards: Floats) -> Floats:
    """Comparisons fix no zero, so take the reference's mean reward as zero."""
    return rewards - float(REFERENCE @ rewards)


TRUE = centered(-((LENGTHS - IDEAL) ** 2) / 20)


def fit_slope(extra: Floats) -> float:
    """The Bradley-Terry reward per sentence, given how much longer each chosen answer was."""
    slope = 0.0
    for _ in range(20):  # Newton's method
        miss = sigmoid(-slope * extra)
        slope += float(miss @ extra / (miss * (1 - miss) @ extra**2))
    return slope


def learn_proxy(seed: int, pairs: int) -> Floats:
    random = np.random.default_rng(seed)
    first, second = random.choice(len(LENGTHS), (2, pairs), p=REFERENCE)
    wins = random.random(pairs) < bradley_terry.preference(TRUE[first] - TRUE[second])
    slope = fit_slope(np.where(wins, 1.0, -1.0) * (first - second))
    return centered(slope * LENGTHS.astype(float))


@dataclass(frozen=True)
class Outcome:
    policy: Floats
    divergence: float
    proxy: float
    true: float


def optimize(proxy: Floats, beta: float) -> Outcome:
    """The exact maximum of the proxy less `beta` times the KL divergence."""
    policy = kl_penalty.optimal_policy(REFERENCE, proxy, beta)
    distance = max(float(kl_divergence(policy, REFERENCE)), 0)
    return Outcome(policy, distance, float(policy @ proxy), float(policy @ TRUE))
