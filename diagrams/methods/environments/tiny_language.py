"""A language so small that every answer can be listed, with a reference policy and a true score.

An answer has five positions, each with three candidate words, and is an array of five choices.
A policy is a table of each word's probability, and a score adds up a weight for each word.
"""

import numpy as np

from methods.arrays import Floats, Ints

Choices = Ints

# Air/Sea/Dust, scatters/reflects/absorbs, blue/red/all, light/rays/paint, eos/and/too.
REFERENCE = np.array(
    [[0.35, 0.4, 0.25], [0.4, 0.45, 0.15], [0.4, 0.25, 0.35], [0.5, 0.3, 0.2], [0.6, 0.25, 0.15]]
)
SCORES = np.array(
    [[0.6, -0.5, -0.1], [0.9, -0.5, -0.7], [0.6, -0.6, -0.2], [0.2, 0.1, -0.6], [0.1, -0.4, -0.4]]
)
LENGTH, WORDS = REFERENCE.shape
POSITIONS = np.arange(LENGTH)


def gather(table: Floats, answers: Choices) -> Floats:
    return table[POSITIONS, answers]


def score(answers: Choices, weights: Floats = SCORES) -> Floats:
    totals: Floats = gather(weights, answers).sum(axis=-1)
    return totals


def sample(policy: Floats, shape: tuple[int, ...], random: np.random.Generator) -> Choices:
    draws = random.random((*shape, LENGTH, 1))
    return np.asarray((draws > policy.cumsum(axis=1)[:, :-1]).sum(axis=-1))


def expected_score(policy: Floats) -> float:
    return float((policy * SCORES).sum())
