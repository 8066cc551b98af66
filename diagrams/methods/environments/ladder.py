"""A ladder of three rungs, with no discount.

Every move costs 1, except the one that reaches the top, which pays 5. Going down from the lowest
rung stays there. A policy has one logit for each rung, whose sigmoid is the chance of going up.
"""

from dataclasses import dataclass

import numpy as np

from methods.arrays import Flags, Floats
from methods.probability import sigmoid

RUNGS = "ABC"
TOP = len(RUNGS)
COST, PRIZE = -1.0, 5.0


@dataclass(frozen=True)
class Episode:
    rungs: tuple[int, ...]

    @property
    def ups(self) -> Flags:
        return np.diff(self.rungs) > 0

    @property
    def rewards(self) -> Floats:
        return np.where(np.array(self.rungs[1:]) == TOP, PRIZE, COST)

    @property
    def returns(self) -> Floats:
        return np.cumsum(self.rewards[::-1])[::-1]


def roll_out(logits: Floats, rng: np.random.Generator) -> Episode:
    chances, rungs = sigmoid(logits), [0]
    while (rung := rungs[-1]) != TOP:
        rungs.append(rung + 1 if rng.random() < chances[rung] else max(rung - 1, 0))
    return Episode(tuple(rungs))


def true_values(logits: Floats) -> Floats:
    """The policy's exact value on each rung."""
    up = sigmoid(logits)
    moves = np.diag(up[:-1], 1) + np.diag(1 - up[1:], -1)
    moves[0, 0] = 1 - up[0]
    rewards = np.full(TOP, COST)
    rewards[-1] += up[-1] * (PRIZE - COST)
    return np.linalg.solve(np.eye(TOP) - moves, rewards).astype(float)
