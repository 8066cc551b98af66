"""QLoRA's 4-bit NormalFloat (NF4): sixteen levels at quantiles of the normal distribution.

weight = the block's largest magnitude * LEVELS[code]
"""

from statistics import NormalDist

import numpy as np

from methods.arrays import Floats, Ints

BLOCK = 64
OUTERMOST = 0.9677083  # the quantile that becomes level 1
# Each block has an 8-bit scale, and each 256 scales have a 32-bit scale of their own.
BITS = 4 + 8 / BLOCK + 32 / (BLOCK * 256)


def _side(count: int) -> Floats:
    shares = np.linspace(0.5, OUTERMOST, count + 1)[1:]
    quantiles = np.array([NormalDist().inv_cdf(share) for share in shares])
    return np.asarray(quantiles / float(quantiles[-1]))


LEVELS = np.concatenate([-_side(7)[::-1], [0], _side(8)])


def quantize(block: Floats) -> tuple[Ints, float]:
    """The index of each weight's nearest level, and the block's scale."""
    scale = float(np.abs(block).max())
    return np.abs(block[..., None] - scale * LEVELS).argmin(axis=-1), scale


def dequantize(codes: Ints, scale: float) -> Floats:
    return np.asarray(scale * LEVELS[codes])
