"""RMS norm, layer norm and batch norm, before their learned gain and bias.

rms_norm(x) = x / sqrt(mean(x^2)),  layer_norm(x) = rms_norm(x - mean(x))
"""

import numpy as np

from methods.arrays import Floats

EPSILON = 1e-6


def rms(x: Floats, axis: int | tuple[int, ...] = -1) -> Floats:
    return np.asarray(np.sqrt(np.mean(x**2, axis, keepdims=True) + EPSILON))


def rms_norm(x: Floats) -> Floats:
    return x / rms(x)


def layer_norm(x: Floats) -> Floats:
    return rms_norm(x - x.mean(-1, keepdims=True))


def batch_norm(x: Floats) -> Floats:
    """As in training: each feature over all sequences and positions of a (B, T, d) tensor."""
    centered = x - x.mean((0, 1), keepdims=True)
    return np.asarray(centered / rms(centered, (0, 1)))


def layer_norm_gradient(x: Floats, gradient: Floats) -> Floats:
    """The gradient at a layer norm's input `x`, given the gradient at its output."""
    y = layer_norm(x)
    along = gradient.mean(-1, keepdims=True) + y * (gradient * y).mean(-1, keepdims=True)
    return np.asarray((gradient - along) / rms(x - x.mean(-1, keepdims=True)))
