"""Direct preference optimization (DPO): the policy is its own Bradley-Terry reward model.

reward = beta * log(pi(y) / pi_ref(y))
loss   = -log sigmoid(chosen's reward - rejected's reward)
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from methods.arrays import Floats
from methods.probability import log_sigmoid, sigmoid


@dataclass(frozen=True)
class Answer:
    """The log-probability of each token under the policy, and under the reference."""

    tokens: tuple[str, ...]
    policy: tuple[float, ...]
    reference: tuple[float, ...]

    @property
    def log_ratio(self) -> float:
        return sum(self.policy) - sum(self.reference)


def implicit_reward(log_ratio: ArrayLike, beta: float) -> Floats:
    """The reward for which the policy is optimal, up to a constant for each prompt."""
    rewards: Floats = beta * np.asarray(log_ratio, float)
    return rewards


def reward_margin(chosen: Answer, rejected: Answer, beta: float) -> float:
    return float(implicit_reward(chosen.log_ratio - rejected.log_ratio, beta))


def dpo_loss(margin: ArrayLike) -> Floats:
    """Near zero once the chosen answer leads, and linear in how far it trails."""
    return -log_sigmoid(margin)


def gradient_weight(margin: ArrayLike) -> Floats:
    """sigmoid(-margin): how steeply the loss falls as the margin grows."""
    return sigmoid(-np.asarray(margin, float))
