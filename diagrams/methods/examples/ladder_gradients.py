"""REINFORCE, actor-critic and GAE, each worked out on the ladder."""

import numpy as np

from methods.algorithms.gae import td_errors
from methods.arrays import Floats
from methods.environments.ladder import TOP, Episode, roll_out, true_values
from methods.probability import sigmoid

CRITIC = np.array([-6.0, -3.0, 1.0, 0.0])  # A rough guess at the coin-flipping policy's values.


EXAMPLE = Episode((0, 1, 0, 1, 2, TOP))


def scores(episode: Episode, logits: Floats) -> Floats:
    """For each move, the derivative of its log-probability in the logit of its rung."""
    return episode.ups - sigmoid(logits)[list(episode.rungs[:-1])]


def reinforce_gradient(episode: Episode, logits: Floats) -> Floats:
    terms = episode.returns * scores(episode, logits)
    return np.bincount(episode.rungs[:-1], terms, TOP).astype(float)


def reinforce(seed: int, episodes: int, alpha: float) -> Floats:
    """The exact expected return of the policy before each episode of one run."""
    rng, logits, curve = np.random.default_rng(seed), np.zeros(TOP), []
    for _ in range(episodes):
        curve.append(true_values(logits)[0])
        logits = logits + alpha * reinforce_gradient(roll_out(logits, rng), logits)
    return np.array(curve)


def episode_td_errors(episode: Episode, values: Floats) -> Floats:
    return td_errors(episode.rewards, values[list(episode.rungs)])


def actor_critic(move: Episode, logits: Floats, values: Floats, alpha: float) -> list[Floats]:
    """The logits and the values after learning from an episode's first move."""
    step, here = alpha * episode_td_errors(move, values)[0], np.eye(TOP + 1)[move.rungs[0]]
    return [logits + step * scores(move, logits)[0] * here[:TOP], values + step * here]


def first_gradients(decays: Floats, values: Floats, episodes: int, seed: int = 0) -> Floats:
    """Score times GAE for the first move of coin-flipping episodes: a column for each decay."""
    rng, logits, rows = np.random.default_rng(seed), np.zeros(TOP), []
    for _ in range(episodes):
        episode = roll_out(logits, rng)
        errors = episode_td_errors(episode, values)
        weights = decays[:, None] ** np.arange(len(errors))
        rows.append(scores(episode, logits)[0] * weights @ errors)
    return np.array(rows)


def true_first_gradient() -> float:
    """What those gradients average to with a perfect critic."""
    values = true_values(np.zeros(TOP))
    return float(values[1] - values[0]) / 4
