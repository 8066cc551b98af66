"""MuZero: learn a model that predicts only rewards, values and policies, from a state of its own.

    h[0]           = representation(observation)
    h[k + 1], r[k] = dynamics(h[k], a[k])
    v[k], p[k]     = prediction(h[k])

All three are trained together, through the unrolled steps. This one chooses between two actions.
"""

from typing import NamedTuple

import numpy as np

from methods.arrays import Floats, Ints
from methods.probability import sigmoid

Weights = dict[str, Floats]


class Outputs(NamedTuple):
    """Predictions or targets `[k, game]`. Rewards lie between steps, so there is one fewer."""

    rewards: Floats
    values: Floats
    right: Floats
    """The policy's probability of moving right."""


def with_bias(hidden: Floats) -> Floats:
    """Append a 1, so that each layer's last weight is its bias."""
    return np.concatenate([hidden, np.ones((*hidden.shape[:-1], 1))], axis=-1)


def unroll(weights: Weights, starts: Ints, actions: Ints) -> tuple[Floats, Outputs]:
    """The hidden states `[k, game, unit]` and predictions, from the first observation alone."""
    states = [np.tanh(weights["representation"][starts])]
    for action in actions:
        inner = np.einsum("gij,gj->gi", weights["dynamics"][action], with_bias(states[-1]))
        states.append(np.tanh(inner))
    inputs = with_bias(np.array(states))
    rewards = (weights["reward"][actions] * inputs[:-1]).sum(axis=-1)
    right = sigmoid(inputs @ weights["policy"])
    return np.array(states), Outputs(rewards, inputs @ weights["value"], right)


def gradient(weights: Weights, starts: Ints, actions: Ints, targets: Outputs) -> Weights:
    """The loss sums half the squared reward and value errors and the policy's cross-entropy."""
    states, predicted = unroll(weights, starts, actions)
    reward, value, policy = (a - b for a, b in zip(predicted, targets, strict=True))
    inputs, slopes = with_bias(states), {name: np.zeros_like(w) for name, w in weights.items()}
    slopes["value"] = np.einsum("kg,kgj->j", value, inputs)
    slopes["policy"] = np.einsum("kg,kgj->j", policy, inputs)
    np.add.at(slopes["reward"], actions, reward[..., None] * inputs[:-1])
    back = value[..., None] * weights["value"] + policy[..., None] * weights["policy"]
    back[:-1] += reward[..., None] * weights["reward"][actions]
    for k in reversed(range(len(actions))):
        inner = back[k + 1, :, :-1] * (1 - states[k + 1] ** 2)
        np.add.at(slopes["dynamics"], actions[k], inner[:, :, None] * inputs[k][:, None])
        back[k] += np.einsum("gi,gij->gj", inner, weights["dynamics"][actions[k]])
    np.add.at(slopes["representation"], starts, back[0, :, :-1] * (1 - states[0] ** 2))
    return slopes
