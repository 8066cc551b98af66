"""One preference pair, and training on it in the smallest model that can write both answers.

Every prefix has its own softmax, over the answers' next tokens and one token for all the rest.
So the two answers share their probabilities until they part, as in a real model.
"""

from collections.abc import Callable, Sequence

import numpy as np

from methods.algorithms.dpo import Answer
from methods.arrays import Floats

# An invented pair for "Capital of Australia?", part of the way through training.
CHOSEN = Answer(("It", "is", "Canberra", "."), (-0.8, -0.2, -1.4, -0.2), (-0.9, -0.2, -3.0, -0.3))
REJECTED = Answer(("It", "is", "Sydney", "."), (-0.8, -0.2, -1.1, -0.3), (-0.9, -0.2, -0.4, -0.3))


# A loss, from the summed log-probabilities of the chosen and the rejected answer.
PairLoss = Callable[[float, float], float | Floats]

LENGTH = len(CHOSEN.tokens)
FORK = next(t for t in range(LENGTH) if CHOSEN.tokens[t] != REJECTED.tokens[t])
# Each token's softmax (a row) and its place there (a column). The last column is "all the rest".
ROWS = np.array([range(LENGTH), [t + LENGTH * (t > FORK) for t in range(LENGTH)]])
COLUMNS = np.array([[0] * LENGTH, [t == FORK for t in range(LENGTH)]])


def descent_directions(loss: PairLoss, sums: Floats) -> Floats:
    """Minus the loss's slope in each answer's log-probability, by central differences."""
    falls = [loss(*sums - h) - loss(*sums + h) for h in 1e-6 * np.eye(2)]
    return np.asarray(np.array(falls) / 2e-6)


def train(loss: PairLoss, start: Sequence[Sequence[float]], rate: float, steps: int) -> Floats:
    """The tokens' log-probabilities by step, answer and position, beginning with `start`."""
    chances = np.zeros((2 * LENGTH, 3))
    chances[ROWS, COLUMNS] = np.exp(start)
    chances[:, -1] = 1 - chances.sum(axis=1)
    history = []
    for _ in range(steps + 1):
        history.append(np.log(chances[ROWS, COLUMNS]))
        weights = np.zeros_like(chances)
        directions = descent_directions(loss, history[-1].sum(axis=1))
        np.add.at(weights, (ROWS, COLUMNS), directions[:, None])
        chances *= np.exp(rate * (weights - weights.sum(axis=1, keepdims=True) * chances))
        chances /= chances.sum(axis=1, keepdims=True)
    return np.array(history)
