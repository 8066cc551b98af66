"""FlashAttention: exact causal attention from one tile of scores at a time.

Each query keeps its largest score m, the sum of exp(score - m), and the values weighted by those
terms. When a tile raises m, both sums shrink by exp(old m - new m).
"""

from dataclasses import dataclass

import numpy as np

from methods.arrays import Floats


@dataclass(frozen=True)
class OnlineSoftmax:
    """What a block of queries carries from tile to tile, with a row for each query."""

    maximum: Floats
    total: Floats
    weighted_values: Floats


def sweep(
    queries: Floats, keys: Floats, values: Floats, first: int, tile: int
) -> list[OnlineSoftmax]:
    """The state after each tile of keys, for the block of queries that starts at `first`."""
    rows = np.arange(first, min(first + tile, len(queries)))[:, None]
    block = queries[first : first + tile] / np.sqrt(keys.shape[1])
    state = OnlineSoftmax(np.full(rows.shape, -np.inf), np.zeros(rows.shape), np.zeros(rows.shape))
    states = []
    for start in range(0, first + 1, tile):
        k, v = keys[start : start + tile], values[start : start + tile]
        scores = np.where(start + np.arange(len(k)) <= rows, block @ k.T, -np.inf)
        maximum = np.maximum(state.maximum, scores.max(axis=1, keepdims=True))
        shrink, powers = np.exp(state.maximum - maximum), np.exp(scores - maximum)
        total = shrink * state.total + powers.sum(axis=1, keepdims=True)
        state = OnlineSoftmax(maximum, total, shrink * state.weighted_values + powers @ v)
        states.append(state)
    return states


def attend_in_tiles(queries: Floats, keys: Floats, values: Floats, tile: int) -> Floats:
    ends = [sweep(queries, keys, values, first, tile)[-1] for first in range(0, len(queries), tile)]
    return np.vstack([end.weighted_values / end.total for end in ends])
