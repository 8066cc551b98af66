"""A machine that wears out: a three-state MDP, and the chains that its policies make."""

from typing import NamedTuple

import numpy as np

from methods.arrays import Floats

STATES = ("good", "worn", "broken")


class Choice(NamedTuple):
    state: int
    action: str
    reward: float
    chances: tuple[float, float, float]
    """The probability of each next state."""


CHOICES = (
    Choice(0, "run", 3, (0.7, 0.3, 0)),
    Choice(1, "run", 2, (0, 0.6, 0.4)),
    Choice(1, "service", -1, (1, 0, 0)),
    Choice(2, "replace", -10, (1, 0, 0)),
)


def chain(service: float) -> tuple[Floats, Floats]:
    """Transitions `[s, s']` and rewards `[s]`, if a worn machine is serviced with this chance."""
    transitions, rewards = np.zeros((len(STATES), len(STATES))), np.zeros(len(STATES))
    for choice, weight in zip(CHOICES, (1, 1 - service, service, 1), strict=True):
        transitions[choice.state] += weight * np.array(choice.chances)
        rewards[choice.state] += weight * choice.reward
    return transitions, rewards


def daily_reward(service: float) -> float:
    """The mean reward for a step, under the chain's stationary distribution."""
    transitions, rewards = chain(service)
    return float(np.linalg.matrix_power(transitions, 1000)[0] @ rewards)
