"""Attention with linear biases (ALiBi): each head lowers its scores in proportion to distance.

score[i, j] -= slope * (i - j)
"""

import numpy as np

from methods.arrays import Floats


def distances(length: int) -> Floats:
    """How far each key lies behind each query."""
    places = np.arange(length, dtype=float)
    return places[:, None] - places


def alibi_slopes(heads: int) -> Floats:
    if heads < 1 or heads & (heads - 1):
        raise ValueError("this rule holds only for a head count that is a power of two")
    return 2.0 ** (-8 * np.arange(1, heads + 1) / heads)


def alibi(scores: Floats, slope: float) -> Floats:
    return scores - slope * distances(len(scores))
