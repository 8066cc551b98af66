"""Rule-based rewards: add weighted grades for simple rules to a reward, until it ranks rightly.

loss = mean over ranked pairs of max(0, 1 - (better's total - worse's total))
"""

import numpy as np

from methods.arrays import Floats, Ints


def hinge_losses(totals: Floats, ranks: Ints) -> Floats:
    """The hinge loss of each ranked pair: how far the better answer is from leading by 1."""
    better, worse = np.nonzero(np.less.outer(ranks, ranks))
    return np.maximum(0, 1 - (totals[better] - totals[worse]))


def fit_rules(features: Floats, base: Floats, ranks: Ints, steps: int = 1000) -> Floats:
    """Weights for the propositions, by gradient descent from zero on the mean hinge loss."""
    better, worse = np.nonzero(np.less.outer(ranks, ranks))
    weights = np.zeros(features.shape[1])
    for _ in range(steps):
        unmet = hinge_losses(base + features @ weights, ranks) > 0
        weights += 0.02 * unmet @ (features[better] - features[worse]) / len(unmet)
    return weights
