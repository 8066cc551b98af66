"""Sampling: draw each next token at random, in proportion to its probability.

probabilities = softmax(logits / temperature)
"""

from collections.abc import Callable, Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from methods.arrays import Floats
from methods.probability import softmax

Prefix = tuple[str, ...]


Model = Callable[[Prefix], Mapping[str, float]]


def pick(chances: Mapping[str, float], uniform: float) -> str:
    """The token whose interval holds `uniform`, with the intervals laid end to end on [0, 1)."""
    ends = np.cumsum(list(chances.values()))
    return list(chances)[int(np.searchsorted(ends / ends[-1], uniform, side="right"))]


def sample(model: Model, uniforms: Iterable[float]) -> Prefix:
    """An answer with one token for each uniform number."""
    answer: Prefix = ()
    for uniform in uniforms:
        answer = (*answer, pick(model(answer), uniform))
    return answer


def tempered(logits: ArrayLike, temperature: ArrayLike) -> Floats:
    """A distribution for each temperature."""
    return softmax(np.asarray(logits, float) / np.asarray(temperature, float)[..., None])
