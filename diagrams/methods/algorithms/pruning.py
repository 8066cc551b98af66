"""Magnitude pruning: set the smaller half of the weights to zero.

Unstructured pruning ranks all weights, 2:4 ranks within each four, and structured ranks whole rows.
"""

import numpy as np

from methods.arrays import Flags, Floats


def _larger_half(scores: Floats) -> Flags:
    ranks = scores.argsort(axis=-1, kind="stable").argsort(axis=-1)
    return np.asarray(ranks >= scores.shape[-1] // 2)


def pruning_masks(weights: Floats) -> dict[str, Flags]:
    """Which half of a matrix each pattern keeps, by magnitude."""
    squares = weights**2
    return {
        "unstructured": _larger_half(squares.ravel()).reshape(weights.shape),
        "two_four": _larger_half(squares.reshape(-1, 4)).reshape(weights.shape),
        "structured": np.broadcast_to(_larger_half(squares.sum(axis=1))[:, None], weights.shape),
    }


def pruned_share(weights: Floats, kept: Flags) -> float:
    """The share of the sum of squares that a mask removes."""
    return float((weights[~kept] ** 2).sum() / (weights**2).sum())
