"""How a low-rank adapter leaves its starting point. The loss is half of |update - wanted|²."""

import numpy as np

from methods.algorithms.lora import Adapter
from methods.arrays import Floats


def loss(adapter: Adapter, wanted: Floats) -> float:
    return float(((adapter.update - wanted) ** 2).sum() / 2)


def gradients(adapter: Adapter, wanted: Floats) -> tuple[Floats, Floats]:
    """For B and for A. Each factor's gradient passes through the other factor."""
    error = adapter.scale * (adapter.update - wanted)
    return error @ adapter.a.T, adapter.b.T @ error


def descend(adapter: Adapter, wanted: Floats, rate: float, steps: int) -> list[Adapter]:
    path = [adapter]
    for _ in range(steps):
        now = path[-1]
        for_b, for_a = gradients(now, wanted)
        path.append(Adapter(now.b - rate * for_b, now.a - rate * for_a, now.scale))
    return path


def first_gradient(rank: int, scale: float, seeds: int, width: int = 256) -> float:
    """The mean norm of B's gradient at B = 0, for a wanted change of norm 1."""
    norms = []
    for seed in range(seeds):
        rng = np.random.default_rng(seed)
        wanted = rng.normal(size=(32, width))
        start = Adapter(np.zeros((32, rank)), rng.normal(size=(rank, width)), scale)
        norms.append(np.linalg.norm(gradients(start, wanted / np.linalg.norm(wanted))[0]))
    return float(np.mean(norms))
