"""A random walk: a fair coin moves along a row of states, and the top exit pays 1.

States are numbered from 1. The exits are 0 and `size + 1`, and every episode starts in the middle.
"""

from dataclasses import dataclass

import numpy as np

from methods.arrays import Flags, Floats, Ints

Paths = Ints
"""States `[run, time]`. A finished run stays at its exit."""
NAMES = "ABCDE"


@dataclass(frozen=True)
class Walk:
    size: int = 5
    discount: float = 1.0

    def true_values(self) -> Floats:
        """Solved from the Bellman equation; the exits are left out."""
        moves = (np.eye(self.size, k=1) + np.eye(self.size, k=-1)) / 2
        rewards = np.eye(self.size)[-1] / 2
        return np.linalg.solve(np.eye(self.size) - self.discount * moves, rewards).astype(float)

    def inside(self, states: Paths) -> Flags:
        return (states > 0) & (states <= self.size)

    def sample(self, runs: int, rng: np.random.Generator) -> Paths:
        """One episode for each run."""
        states = [np.full(runs, (self.size + 1) // 2)]
        while (going := self.inside(states[-1])).any():
            states.append(states[-1] + going * (2 * rng.integers(2, size=runs) - 1))
        return np.stack(states, axis=1)

    def episodes(self, count: int, runs: int, seed: int = 0) -> list[Paths]:
        rng = np.random.default_rng(seed)
        return [self.sample(runs, rng) for _ in range(count)]

    def first_returns(self, paths: Paths) -> Floats:
        """The return after the first visit to each `[run, state]`, or NaN if there was none."""
        visits = paths[:, :, None] == np.arange(1, self.size + 1)
        last = self.inside(paths).sum(axis=1, keepdims=True) - 1
        returns = (paths[:, -1:] > self.size) * self.discount ** (last - visits.argmax(axis=1))
        return np.where(visits.any(axis=1), returns, np.nan)
