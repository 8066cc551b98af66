"""Two agents that learn at once, so that each one's world keeps changing.

In a matrix game, each follows its own policy gradient. In lifting one load together, a critic is
fitted to their replay with its own agent's action alone or, as in MADDPG, with both.
"""

from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from methods.arrays import Floats
from methods.environments.matrix_games import action_values
from methods.probability import log_odds, sigmoid

STEP_SIZE = 0.04


def learn(game: Floats, start: tuple[float, float], updates: int) -> Floats:
    """The chances `[update, agent]`, as each agent's logit follows its own exact gradient."""
    path = [np.array(start)]
    logits = log_odds(path[0])
    for _ in range(updates):
        chances, q = path[-1], action_values(game, path[-1])
        logits = logits + STEP_SIZE * chances * (1 - chances) * (q[:, 0] - q[:, 1])
        path.append(sigmoid(logits))
    return np.array(path)


LOADS = (0.3, 0.7)
"""The part of the load that each agent observes."""
PARTNER = (0.2, 0.8)
"""Agent 2's mean action, early and late in the replay."""


def reward(actions: Floats) -> Floats:
    """Both agents lose the squared gap between their total lift and the total load."""
    return np.asarray(-((actions.sum(axis=-1) - sum(LOADS)) ** 2))


def replay(size: int, seed: int) -> Floats:
    """Joint actions `[period, sample, agent]`. Agent 1 explores, while agent 2 changes its mind."""
    rng, shape = np.random.default_rng(seed), (len(PARTNER), size)
    partner = rng.normal(np.array(PARTNER)[:, None], 0.03, shape)
    return np.stack([rng.uniform(0.02, 0.98, shape), partner], axis=-1)


def quadratic(actions: Floats) -> Floats:
    terms = [np.ones(actions.shape[:-1]), *np.moveaxis(actions, -1, 0)]
    return np.stack([a * b for a, b in combinations_with_replacement(terms, 2)], axis=-1)


@dataclass(frozen=True)
class Critic:
    """A quadratic in the actions of the first `agents` agents."""

    agents: int
    weights: Floats

    def __call__(self, actions: Floats) -> Floats:
        return quadratic(actions[..., : self.agents]) @ self.weights

    def error(self, actions: Floats) -> float:
        """The root mean square error."""
        return float(np.sqrt(np.mean((self(actions) - reward(actions)) ** 2)))

    def slopes(self, actions: Floats) -> Floats:
        """The derivative by each agent's action. A central difference is exact on a quadratic."""
        steps = np.eye(len(actions))
        return (self(actions + steps) - self(actions - steps)) / 2


def fit(actions: Floats, agents: int) -> Critic:
    rows = actions.reshape(-1, actions.shape[-1])
    weights = np.linalg.lstsq(quadratic(rows[:, :agents]), reward(rows))[0]
    return Critic(agents, np.asarray(weights, float))
