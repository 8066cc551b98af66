"""Rotary position embedding (RoPE): turn queries and keys, so that their product tells distance.

angle of pair i at position m = m * base^(-2i / d)
"""

import numpy as np
from numpy.typing import ArrayLike

from methods.arrays import Floats


def frequencies(width: int, base: float) -> Floats:
    """Radians per token, for each pair of a head's dimensions."""
    return np.power(float(base), -np.arange(0, width, 2) / width)


def wavelengths(width: int, base: float) -> Floats:
    """Tokens per full turn."""
    return 2 * np.pi / frequencies(width, base)


def rotate(vector: Floats, position: float, speeds: ArrayLike) -> Floats:
    """Turn each pair of neighboring numbers by the position times that pair's speed."""
    angles, x, y = position * np.asarray(speeds), vector[0::2], vector[1::2]
    cos, sin = np.cos(angles), np.sin(angles)
    return np.column_stack([x * cos - y * sin, x * sin + y * cos]).ravel()


def products(query: Floats, key: Floats, length: int, speeds: ArrayLike) -> Floats:
    """The same query and key at every position: a row for each position of the query."""
    queries, keys = (np.array([rotate(v, m, speeds) for m in range(length)]) for v in (query, key))
    return queries @ keys.T
