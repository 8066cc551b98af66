import numpy as np
import pytest
from atlas.numerics import numeric_gradient
from methods.algorithms.cql import fit, loss
from methods.examples import offline_log


def test_cql_is_least_squares_without_its_penalty_and_a_minimum_with_it():
    log = offline_log.collect(35)
    data = offline_log.features(log.actions), log.rewards, offline_log.features(offline_log.ACTIONS)
    assert fit(*data, 0) == pytest.approx(np.polyfit(*log, 3))
    slope = numeric_gradient(lambda weights: loss(weights, *data, 0.03), fit(*data, 0.03))
    assert slope == pytest.approx(0, abs=1e-6)
