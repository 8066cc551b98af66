from itertools import product
from math import erf, prod

import numpy as np
import pytest
from methods.algorithms.best_of_n import best_of_n_accuracy, draw_scored, vote_accuracy
from methods.examples.sample_data import FOOLED, NOISY


def test_best_of_two_matches_the_normal_closed_form():
    right_wins = (1 + erf(1.5 / 2)) / 2
    expected = 0.3**2 + 2 * 0.3 * 0.7 * right_wins
    assert best_of_n_accuracy(NOISY, 2) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("n", [1, 8, 128])
def test_best_of_n_matches_simulation(n):
    right, scores = draw_scored(FOOLED, (8000, n), seed=0)
    simulated = right[np.arange(8000), scores.argmax(axis=1)].mean()
    assert best_of_n_accuracy(FOOLED, n) == pytest.approx(simulated, abs=0.02)


@pytest.mark.parametrize("n", [1, 2, 4, 5])
def test_vote_accuracy_matches_enumeration(n):
    chances, expected = [0.4, 0.3, 0.2, 0.1], 0
    for votes in product(range(4), repeat=n):
        counts = [votes.count(answer) for answer in range(4)]
        if counts[0] == max(counts):
            expected += prod(chances[v] for v in votes) / counts.count(counts[0])
    assert vote_accuracy(chances, n) == pytest.approx(expected)
