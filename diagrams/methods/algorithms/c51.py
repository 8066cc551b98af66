"""Distributional RL (C51): a return is a distribution over fixed, evenly spaced atoms z.

A backup moves each atom to r + gamma * z, and splits its probability between the nearest two.
"""

import numpy as np

from methods.arrays import Floats


def projection(points: Floats, atoms: Floats) -> Floats:
    """How each point (a row) splits between the atoms: the nearer neighbor gets more."""
    distances = np.abs(np.clip(points, atoms[0], atoms[-1])[:, None] - atoms)
    return np.asarray(np.maximum(1 - distances / (atoms[1] - atoms[0]), 0))


def backup(chances: Floats, atoms: Floats, reward: float, discount: float) -> Floats:
    return chances @ projection(reward + discount * atoms, atoms)
