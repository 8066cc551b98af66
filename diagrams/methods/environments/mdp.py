"""What every environment is made of: states, transitions and, where it is known, a model."""

from dataclasses import dataclass
from typing import NamedTuple

from methods.arrays import Floats

State = tuple[int, int]
"""A cell of a grid."""
Moves = tuple[str, ...]
"""A state in a search tree: the moves made so far."""


class Transition(NamedTuple):
    state: State
    action: str
    reward: float
    next_state: State


@dataclass(frozen=True)
class MDP:
    """Values are indexed `[s]`, and policies and action values `[s, a]`."""

    transitions: Floats
    """The probabilities `[s, a, s']`. A terminal state has none, so its value is 0."""
    rewards: Floats
    """The expected rewards `[s, a]`."""
    discount: float
