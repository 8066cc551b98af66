"""Random inputs and finite differences, for the tests of gradients."""

import numpy as np


def normal(*shape):
    return np.random.default_rng(1).normal(size=shape)


def numeric_gradient(function, point):
    steps = 1e-6 * np.eye(point.size).reshape(-1, *point.shape)
    slopes = [(function(point + step) - function(point - step)) / 2e-6 for step in steps]
    return np.reshape(slopes, point.shape)
