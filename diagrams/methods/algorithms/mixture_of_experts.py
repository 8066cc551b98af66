"""A sparse mixture of experts: each token runs only the networks that a router scores highest.

    output = sum over the chosen i of gate[i] * expert[i](h)

As in Mixtral, the gates are a softmax over the chosen scores alone.
"""

from dataclasses import dataclass

import numpy as np

from methods.arrays import Floats
from methods.probability import softmax


@dataclass(frozen=True)
class Mixture:
    """`router` has a column for each expert; `up` and `down` have a matrix for each."""

    router: Floats
    up: Floats
    down: Floats
    chosen: int = 2

    def gates(self, hidden: Floats) -> Floats:
        scores = hidden @ self.router
        rank = (-scores).argsort(axis=-1).argsort(axis=-1)
        return softmax(np.where(rank < self.chosen, scores, -np.inf))

    def expert(self, index: int, hidden: Floats) -> Floats:
        return np.asarray(np.maximum(hidden @ self.up[index], 0) @ self.down[index])

    def forward(self, hidden: Floats) -> Floats:
        """One token, which runs only the experts that it chose."""
        gates = self.gates(hidden)
        outputs = [gates[i] * self.expert(int(i), hidden) for i in np.flatnonzero(gates)]
        return np.asarray(np.sum(outputs, axis=0))
