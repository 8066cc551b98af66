"""Epsilon-greedy and UCB: when to try an action that does not look best.

Epsilon-greedy acts at random with probability epsilon, which a schedule may lower over time. The
upper confidence bound adds a bonus for actions that were seldom tried, and then acts greedily:

    a = argmax Q(a) + c * sqrt(log(t) / N(a))
"""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np

from methods.algorithms.dynamic_programming import greedy_policy
from methods.arrays import Floats

Rule = Callable[[Floats, Floats], Floats]
"""From the estimates and the pull counts `[run, arm]` to each arm's chance of the next pull."""
Schedule = Callable[[Floats], Floats]
"""From the number of pulls so far to epsilon."""


def constant(rate: float) -> Schedule:
    return lambda t: np.full(np.shape(t), rate)


def linear(floor: float, duration: float) -> Schedule:
    return lambda t: np.maximum(floor, 1 - (1 - floor) * t / duration)


def exponential(floor: float, scale: float) -> Schedule:
    return lambda t: floor + (1 - floor) * np.exp(-t / scale)


def epsilon_greedy(q: Floats, epsilon: Floats | float) -> Floats:
    """The probability of each action. The random share includes the greedy action."""
    return np.asarray(epsilon / q.shape[-1] + (1 - epsilon) * greedy_policy(q))


def draw_epsilon_greedy(values: Sequence[float], epsilon: float, rng: Random) -> int:
    """Any action with probability `epsilon`, or else a best one, with ties broken at random."""
    if rng.random() < epsilon:
        return rng.randrange(len(values))
    if values.count(best := max(values)) == 1:
        return values.index(best)
    return rng.choice([action for action, value in enumerate(values) if value == best])


def epsilon_greedy_rule(schedule: Schedule) -> Rule:
    return lambda q, counts: epsilon_greedy(q, schedule(counts.sum(axis=1, keepdims=True)))


def ucb_bonus(counts: Floats, weight: float) -> Floats:
    return np.asarray(weight * np.sqrt(np.log(counts.sum(axis=-1, keepdims=True)) / counts))


def ucb(weight: float) -> Rule:
    return lambda q, counts: greedy_policy(q + ucb_bonus(counts, weight))
