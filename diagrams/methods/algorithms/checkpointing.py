"""Gradient checkpointing: keep few activations, and recompute the rest in the backward pass.

With a checkpoint every k of n layers, memory peaks at n / k + k - 1, which is least at sqrt(n).
A schedule lists one training step tick by tick: which layer runs, and what is in memory.
"""

from dataclasses import dataclass

COST = {"F": 1, "R": 1, "B": 2}  # forward, repeated forward, backward


@dataclass(frozen=True)
class Tick:
    job: str
    layer: int
    inputs: frozenset[int]  # layers whose input is held as a checkpoint
    whole: frozenset[int]  # layers that hold all that their backward pass needs

    def memory(self, whole: float = 1, checkpoint: float = 1) -> float:
        return whole * len(self.whole) + checkpoint * len(self.inputs - self.whole)


def _round_trip(job: str, layers: range, inputs: frozenset[int]) -> list[Tick]:
    """Up through the layers saving everything, then down again freeing it."""
    order = [(job, n) for n in layers] + [("B", n) for n in reversed(layers)]
    return [Tick(kind, n, inputs, frozenset(range(layers.start, n + 1))) for kind, n in order]


def _pass(job: str, layers: int, every: int) -> list[Tick]:
    """A forward pass that saves nothing but a checkpoint every so many layers."""
    order = range(1, layers + 1)
    return [Tick(job, n, frozenset(order[:n:every]), frozenset([n])) for n in order]


def keep_all(layers: int) -> list[Tick]:
    return _round_trip("F", range(1, layers + 1), frozenset())


def checkpointed(layers: int, every: int) -> list[Tick]:
    ticks = _pass("F", layers, every)
    for start in reversed(range(1, layers + 1, every)):
        segment = range(start, min(start + every, layers + 1))
        ticks += _round_trip("R", segment, frozenset(range(1, start + 1, every)))
    return ticks


def keep_nothing(layers: int) -> list[Tick]:
    """Only the network's input stays, so each backward step starts again from there."""
    ticks = _pass("F", layers, layers)
    for n in range(layers, 0, -1):
        ticks += _pass("R", n - 1, layers) + _round_trip("R", range(n, n + 1), frozenset([1]))
    return ticks


def peak(ticks: list[Tick], whole: float = 1, checkpoint: float = 1) -> float:
    return max(tick.memory(whole, checkpoint) for tick in ticks)


def compute(ticks: list[Tick]) -> float:
    """The work, as a multiple of a step that repeats nothing."""
    return sum(COST[t.job] for t in ticks) / sum(COST[t.job] for t in ticks if t.job != "R")
