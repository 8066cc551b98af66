"""Deep Q-learning (DQN): regress a network's Q(s, a) onto targets from an older copy of itself.

    target = r + gamma * max over a' of Q_target(s', a'),  or r alone when the episode ends

Rainbow's dueling head and prioritized replay are here too; its distributions are in `c51`.
"""

import numpy as np

from methods.arrays import Flags, Floats
from methods.probability import normalized, softmax


def q_targets(rewards: Floats, next_values: Floats, over: Flags, discount: float) -> Floats:
    """`next_values` has a row of the target network's outputs for each transition."""
    return np.asarray(rewards + discount * next_values.max(axis=1) * ~over)


def dueling(value: Floats, advantages: Floats) -> Floats:
    """A distribution for each action, from logits for the state and logits for each action."""
    return softmax(value + advantages - advantages.mean(axis=0))


def replay_priorities(losses: Floats, exponent: float = 0.5) -> Floats:
    """The probability of replaying each transition, which grows with its loss."""
    return normalized(losses**exponent)
