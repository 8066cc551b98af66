"""From a picture to vectors that a language model can read, as in LLaVA, with random weights."""

import numpy as np

from methods.arrays import Floats
from methods.probability import softmax

# LLaVA-1.5's encoder, CLIP ViT-L/14: the picture's side and a patch's in pixels, and its width.
SIDE, PATCH, WIDTH = 336, 14, 1024

_CAT = """
............
.#...#......
.##.##......
.#####....#.
.#.#.#....#.
.#####....#.
..####....#.
..#####...#.
..######..#.
..#########.
..#######...
............
"""
PICTURE = np.array([[pixel == "#" for pixel in row] for row in _CAT.split()], float)


def patches(picture: Floats, size: int) -> Floats:
    """Square patches in reading order."""
    rows, columns = np.array(picture.shape) // size
    return picture.reshape(rows, size, columns, size).swapaxes(1, 2).reshape(-1, size, size)


def encode(pieces: Floats, width: int = 3, seed: int = 0) -> Floats:
    """Embed each patch with its position, then let every patch attend to all the others."""
    rng, flat = np.random.default_rng(seed), pieces.reshape(len(pieces), -1)
    hidden = flat @ rng.normal(0, 0.3, (flat.shape[1], width))
    hidden += rng.normal(0, 0.3, hidden.shape)
    return hidden + softmax(hidden @ hidden.T / np.sqrt(width)) @ hidden


def project(features: Floats, width: int = 4, seed: int = 1) -> Floats:
    """Two layers, applied to each patch alone."""
    rng = np.random.default_rng(seed)
    first, second = (rng.normal(0, 0.7, (size, width)) for size in (features.shape[1], width))
    return np.maximum(features @ first, 0) @ second
