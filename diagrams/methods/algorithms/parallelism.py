"""One training step, split up: gradient accumulation, three kinds of parallelism, and ZeRO.

Accumulation sums the gradients of micro-batches. Data, tensor and pipeline parallelism split the
batch, each matrix or the layers over devices. ZeRO splits what data parallelism would copy.
"""

from collections.abc import Sequence

import numpy as np

from methods.arrays import Floats

# Bytes for one parameter. Training adds a gradient, and Adam's 32-bit copy and two moments.
WEIGHT, GRADIENT, OPTIMIZER = 2, 2, 12


Product = tuple[Floats, Floats, Floats, Floats]  # input, first layer, second layer, output


def accumulate(batches: Sequence[Floats]) -> Floats:
    """The buffer before and after each micro-batch of per-token gradients."""
    tokens = sum(map(len, batches))
    shares = [batch.sum(axis=0) / tokens for batch in batches]
    return np.cumsum([np.zeros_like(shares[0]), *shares], axis=0)


def mean_of_means(batches: Sequence[Floats]) -> Floats:
    """The common mistake: a token counts for more if its micro-batch is short."""
    return np.asarray(np.mean([batch.mean(axis=0) for batch in batches], axis=0))


def splits(x: Floats, first: Floats, second: Floats) -> dict[str, list[Product]]:
    """What each of two devices holds of `x @ first @ second`. NaN marks what it lacks."""
    halves = [np.arange(2) == device for device in range(2)]
    hidden, lacking = x @ first, np.full_like(first, np.nan)
    rows = [np.where(half[:, None], x, np.nan) for half in halves]
    firsts = [np.where(half, first, np.nan) for half in halves]
    seconds = [np.where(half[:, None], second, np.nan) for half in halves]
    products = [x @ first[:, half] @ second[half] for half in halves]
    return {
        "data": [(part, first, second, part @ first @ second) for part in rows],
        "tensor": list(zip([x, x], firsts, seconds, products, strict=True)),
        "pipeline": [(x, first, lacking, hidden), (hidden, lacking, second, hidden @ second)],
    }


def pipeline(devices: int, batches: int) -> list[tuple[int, int, int]]:
    """The (tick, device, micro-batch) of each job in the forward pass."""
    return [(at + batch, at, batch) for at in range(devices) for batch in range(batches)]


def zero_gigabytes(parameters: float, devices: int, stage: int) -> list[float]:
    """One device's weights, gradients and optimizer state. Each stage shards one more."""
    sizes = {3: WEIGHT, 2: GRADIENT, 1: OPTIMIZER}
    return [parameters * b / (devices if stage >= at else 1) / 1e9 for at, b in sizes.items()]
