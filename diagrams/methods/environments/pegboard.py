"""A ball bounces left or right down rows of pegs, and is paid at the bottom."""

from dataclasses import dataclass
from math import comb

import numpy as np

from methods.arrays import Floats


def peg_chances(depth: int) -> Floats:
    """Where a ball is after `depth` fair bounces to the left or right."""
    return np.array([comb(depth, rights) / 2**depth for rights in range(depth + 1)])


@dataclass(frozen=True)
class Pegboard:
    """Each row holds its pegs' estimated values, except the last, which holds the rewards."""

    rows: tuple[tuple[float, ...], ...]

    def expected_target(self, depth: int) -> float:
        return float(peg_chances(depth) @ self.rows[depth])

    def sampled_targets(self, depth: int) -> dict[float, float]:
        """Each target that one sampled path can give, with its probability."""
        row, chances = np.array(self.rows[depth]), peg_chances(depth)
        return {float(target): float(chances[row == target].sum()) for target in np.unique(row)}


PEGBOARD = Pegboard(((0,), (1, 3), (3, 2, 5), (4, 3, 3, 6), (0, 7, 1, 6, 6)))
