"""Rejection sampling on the tiny language: sample, keep the best, fine-tune."""

import numpy as np

from methods.arrays import Flags, Floats
from methods.environments import tiny_language as language
from methods.environments.tiny_language import REFERENCE, WORDS, Choices
from methods.probability import softmax

KEPT, STEPS = 32, 3


def keep_best(groups: Choices) -> Choices:
    return np.asarray(groups[np.arange(len(groups)), language.score(groups).argmax(axis=1)])


def fine_tune(policy: Floats, kept: Choices, steps: int = STEPS) -> Floats:
    """Gradient steps on the cross-entropy of the kept answers. Their scores play no part."""
    logits, seen = np.log(policy), np.eye(WORDS)[kept].mean(axis=0)
    for _ in range(steps):
        logits += seen - softmax(logits)
    return softmax(logits)


def run(seed: int, tries: int, rounds: int) -> tuple[Floats, Floats]:
    """The policy at the start and after each round, and the scores by round, group and try."""
    random, policies, scores = np.random.default_rng(seed), [REFERENCE], []
    for _ in range(rounds):
        groups = language.sample(policies[-1], (KEPT, tries), random)
        scores.append(language.score(groups))
        policies.append(fine_tune(policies[-1], keep_best(groups)))
    return np.array(policies), np.array(scores)


def train(seed: int, tries: int, rounds: int) -> Floats:
    """The policy's exact mean score, at the start and after each round."""
    return np.array([language.expected_score(policy) for policy in run(seed, tries, rounds)[0]])


def scored_rounds(seed: int, tries: int, rounds: int) -> tuple[Floats, Flags]:
    """Scores by round, group and try, and a flag on the best of each group."""
    scores = run(seed, tries, rounds)[1]
    return scores, scores.argmax(axis=-1, keepdims=True) == np.arange(tries)
