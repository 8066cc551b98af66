"""Savings in serving and training, on tiny examples.

Most are a grid of units of cost, which is true where the cost is still paid.
"""

import numpy as np

from methods.algorithms.pruning import pruning_masks
from methods.arrays import Flags
from methods.examples.published_models import MIXTRAL


def paged(lengths: list[int], longest: int, page: int) -> Flags:
    """A request takes whole pages as it grows, in place of room for the longest possible."""
    return np.asarray(np.arange(longest) < page * np.ceil(np.array(lengths)[:, None] / page))


def prefix_cached(requests: int, length: int, shared: int) -> Flags:
    """Only the first request computes the tokens that all of them start with."""
    return np.asarray((np.arange(requests)[:, None] == 0) | (np.arange(length) >= shared))


def every(count: int, stride: int) -> Flags:
    """One row, in which one unit of every `stride` remains."""
    return np.asarray(np.arange(count)[None] % stride == 0)


def sharded(devices: int) -> Flags:
    """Each device, a column, keeps its own part of the training state."""
    return np.eye(devices, dtype=bool)


def decoded(prompt: int, steps: int) -> tuple[Flags, Flags]:
    """The tokens that each step computes with a KV cache, and those that it would without."""
    needed = np.tri(steps, prompt + steps - 1, prompt - 1, dtype=bool)
    cached = np.vstack([np.zeros_like(needed[0]), needed[:-1]])
    return needed & ~cached, needed


def one_tile(size: int, tile: int) -> Flags:
    """The attention scores that exist at one time."""
    block = np.arange(size) // tile == 1
    return np.outer(block, block)


def grids() -> dict[str, tuple[Flags, Flags]]:
    """For each technique, what is paid with it and what is paid without."""
    paid = {
        "paged": paged([3, 8, 4, 2], 12, 2),
        "prefix": prefix_cached(4, 10, 7),
        "gqa": every(8, 4),
        "experts": every(MIXTRAL.experts, MIXTRAL.experts // MIXTRAL.chosen),
        "student": np.arange(6)[:, None] >= 3,
        "zero": sharded(4),
        "flash": one_tile(6, 2),
        "causal": np.tri(4, dtype=bool),
        "bits": np.arange(32)[None] < 16,
        "sparse": pruning_masks(np.random.default_rng(0).normal(size=(4, 8)))["two_four"],
    }
    pairs = {name: (mask, np.ones_like(mask)) for name, mask in paid.items()}
    return pairs | {"cache": decoded(4, 4)}


def overlapped(batches: int, load: int, compute: int) -> list[tuple[int, int]]:
    """When each batch starts to load and to compute, if loading runs ahead."""
    starts, free = [], 0
    for n in range(batches):
        begin = max(free, (n + 1) * load)
        starts.append((n * load, begin))
        free = begin + compute
    return starts


def batching_schedule(
    lengths: list[int], slots: int, continuous: bool
) -> list[tuple[int, int, int]]:
    """Each request's slot, start and end. A static batch waits for its longest request."""
    free, runs = [0] * slots, []
    for index, length in enumerate(lengths):
        if not continuous and index % slots == 0:
            free = [max(free)] * slots
        slot = free.index(min(free))
        runs.append((slot, free[slot], free[slot] + length))
        free[slot] += length
    return runs
