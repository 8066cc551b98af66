"""Speculative decoding: a cheap model q drafts, and the target p accepts or corrects each token.

A token is accepted with probability min(1, p / q). The first one to fail is redrawn in proportion
to max(p - q, 0), so that the output has exactly the target's distribution.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from methods.algorithms.sampling import Model, Prefix, pick, sample


@dataclass(frozen=True)
class Round:
    """What was drafted, the uniform number that tests each token, and the tokens that came out."""

    drafted: Prefix
    uniforms: tuple[float, ...]
    accepted: int
    output: Prefix


def acceptance(target: Mapping[str, float], draft: Mapping[str, float], token: str) -> float:
    return min(1, target.get(token, 0) / draft[token])


def residual(target: Mapping[str, float], draft: Mapping[str, float]) -> dict[str, float]:
    """max(p - q, 0), normalized: the distribution from which a rejected token is redrawn."""
    lack = {token: max(chance - draft.get(token, 0), 0) for token, chance in target.items()}
    return {token: amount / sum(lack.values()) for token, amount in lack.items()}


def speculate(
    target: Model, draft: Model, prefix: Prefix, ahead: int, length: int, rng: np.random.Generator
) -> Round:
    """One pass of the target: draft up to `ahead` tokens of an answer that ends at `length`."""
    count = min(ahead, length - len(prefix))
    drafted = sample(lambda more: draft(prefix + more), rng.random(count))
    uniforms = tuple(rng.random(count))
    for t, token in enumerate(drafted):
        p, q = target(prefix + drafted[:t]), draft(prefix + drafted[:t])
        if uniforms[t] >= acceptance(p, q, token):
            return Round(drafted, uniforms, t, (*drafted[:t], pick(residual(p, q), rng.random())))
    done = len(prefix) + count == length
    bonus = () if done else (pick(target(prefix + drafted), rng.random()),)
    return Round(drafted, uniforms, count, drafted + bonus)


def decode(
    target: Model, draft: Model, ahead: int, length: int, rng: np.random.Generator
) -> tuple[Prefix, int]:
    """A whole answer, and how many passes of the target it took."""
    answer: Prefix = ()
    passes = 0
    while len(answer) < length:
        answer += speculate(target, draft, answer, ahead, length, rng).output
        passes += 1
    return answer, passes
