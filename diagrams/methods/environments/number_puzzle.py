"""A one-player puzzle for tree search: reach a range of numbers by adding and doubling."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from methods.environments.mdp import Moves


@dataclass(frozen=True)
class NumberPuzzle:
    """Make `length` moves from `start`, and win by ending from `low` to `high`."""

    start: int = 1
    length: int = 6
    low: int = 40
    high: int = 49
    moves: dict[str, tuple[int, int]] = field(default_factory=lambda: {"+3": (1, 3), "×2": (2, 0)})
    """What each move multiplies by, and then adds."""

    def number(self, state: Moves) -> int:
        number = self.start
        for factor, term in (self.moves[move] for move in state):
            number = number * factor + term
        return number

    def actions(self, state: Moves) -> Sequence[str]:
        return list(self.moves) if len(state) < self.length else []

    def reward(self, state: Moves) -> float:
        return float(self.low <= self.number(state) <= self.high)
