import numpy as np
import pytest
from atlas.numerics import numeric_gradient
from methods.algorithms.muzero import gradient, unroll
from methods.examples import muzero_corridor as muzero


def test_the_unrolled_gradient_matches_finite_differences():
    weights, games = muzero.train(0, seed=0), muzero.every_game()
    targets = muzero.play(*games)[1]

    def loss(changed):
        rewards, values, right = unroll(weights | changed, *games)[1]
        squares = np.sum((rewards - targets.rewards) ** 2) + np.sum((values - targets.values) ** 2)
        fit = targets.right * np.log(right) + (1 - targets.right) * np.log(1 - right)
        return squares / 2 - fit.sum()

    for name, slope in gradient(weights, *games, targets).items():
        expected = numeric_gradient(lambda w, name=name: loss({name: w}), weights[name])
        assert slope == pytest.approx(expected, abs=1e-5)
