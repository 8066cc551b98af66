"""Causal self-attention: each token takes a weighted mean of the values of the tokens up to it.

output = softmax(Q K^T / sqrt(d) + mask) V
"""

from dataclasses import dataclass

import numpy as np

from methods.arrays import Floats
from methods.probability import softmax


@dataclass(frozen=True)
class Attention:
    """A row for each query. A masked score is minus infinity."""

    scores: Floats
    weights: Floats
    output: Floats


def attend(queries: Floats, keys: Floats, values: Floats) -> Attention:
    """With fewer queries than keys, as with a KV cache, the queries are the latest tokens."""
    visible = np.tri(len(queries), len(keys), len(keys) - len(queries), dtype=bool)
    scores = np.where(visible, queries @ keys.T / np.sqrt(keys.shape[1]), -np.inf)
    weights = softmax(scores)
    return Attention(scores, weights, weights @ values)
