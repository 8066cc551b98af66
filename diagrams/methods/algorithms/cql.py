"""Conservative Q-learning (CQL): fit logged rewards, and push down the values of unlogged actions.

    loss = mean((Q(a) - r)^2) / 2 + penalty * (logsumexp of Q over all actions - mean(Q(a)))

Here the task has one state and one step, and Q is linear in an action's features. `logged` has a
row of features for each action in the log, and `every` a row for each possible action.
"""

import numpy as np

from methods.arrays import Floats
from methods.probability import softmax


def loss(weights: Floats, logged: Floats, rewards: Floats, every: Floats, penalty: float) -> float:
    q = logged @ weights
    gap = np.logaddexp.reduce(every @ weights) - q.mean()
    return float(np.mean((q - rewards) ** 2) / 2 + penalty * gap)


def fit(logged: Floats, rewards: Floats, every: Floats, penalty: float, rounds: int = 25) -> Floats:
    """The weights that minimize the convex `loss`, by damped Newton steps."""
    weights, data = np.zeros(every.shape[1]), (logged, rewards, every, penalty)
    for _ in range(rounds):
        chances = softmax(every @ weights)
        favored = chances @ every
        slope = logged.T @ (logged @ weights - rewards) / len(logged)
        slope += penalty * (favored - logged.mean(axis=0))
        curvature = logged.T @ logged / len(logged)
        curvature += penalty * ((every.T * chances) @ every - np.outer(favored, favored))
        step, before = np.linalg.solve(curvature, slope), loss(weights, *data)
        if step @ slope < 1e-14:
            break
        while loss(weights - step, *data) > before:
            step /= 2
        weights = weights - step
    return weights
