"""A toy language model learns to write three digits, each 0 to 3, that add up to its prompt.

A digit's logits are the sum of two table rows: one for the prompt and the position, and one for
the digit before, which all prompts share. Many runs train side by side, along the first axis.
"""

from itertools import product

import numpy as np

from methods.algorithms import grpo, rloo
from methods.arrays import Floats

DIGITS, LENGTH, GROUP = 4, 3, 5
PROMPTS = np.array([1, 3, 6, 8])
ANSWERS = np.array(list(product(range(DIGITS), repeat=LENGTH)))
RIGHT = (ANSWERS.sum(axis=1) == PROMPTS[:, None]).astype(float)
BEFORE = np.column_stack([np.full(len(ANSWERS), DIGITS), ANSWERS[:, :-1]])  # DIGITS is "start".

# For each answer, which (position, digit before, digit) it uses.
CHOICES = np.zeros((len(ANSWERS), LENGTH, DIGITS + 1, DIGITS))
CHOICES[np.arange(len(ANSWERS))[:, None], np.arange(LENGTH), BEFORE, ANSWERS] = 1
USES = CHOICES.reshape(len(ANSWERS), -1)


METHODS: dict[str, rloo.Advantages] = {
    "REINFORCE": lambda rewards: rewards,
    "RLOO": rloo.leave_one_out,
    "GRPO": lambda rewards: grpo.group_advantages(rewards, epsilon=1e-8),
}


def log_policy(own: Floats, shared: Floats) -> Floats:
    """Log-probabilities by run, prompt, position, digit before and digit."""
    logits = own[:, :, :, None] + shared[:, None, None]
    return np.asarray(logits - np.log(np.exp(logits) @ np.ones((DIGITS, 1))))


def answer_chances(logs: Floats) -> Floats:
    return np.asarray(np.exp(logs.reshape(*logs.shape[:2], -1) @ USES.T))


def gradients(logs: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The gradient of the weighted sum of all answers' log-probabilities, in both tables."""
    counts = (weights @ USES).reshape(logs.shape)
    slopes = counts - counts @ np.ones((DIGITS, 1)) * np.exp(logs)
    return np.einsum("rptbd->rptd", slopes), np.einsum("rptbd->rbd", slopes)


def train(method: str, alpha: float, seeds: int, updates: int, bonus: float = 0) -> Floats:
    """Each seed's exact chance of a right answer, before training and after every update."""
    own = np.zeros((seeds, len(PROMPTS), LENGTH, DIGITS))
    shared = np.zeros((seeds, DIGITS + 1, DIGITS))
    shape = (updates + 1, len(PROMPTS), GROUP, 1)
    draws = np.stack([np.random.default_rng(seed).random(shape) for seed in range(seeds)], axis=1)
    curve = []
    for uniform in draws:
        logs = log_policy(own, shared)
        chances = answer_chances(logs)
        curve.append((chances * RIGHT).sum(axis=-1).mean(axis=-1))
        picks = (uniform < chances.cumsum(axis=-1)[:, :, None]).argmax(axis=-1)
        advantages = METHODS[method](RIGHT[np.arange(len(PROMPTS))[:, None], picks] + bonus)
        weights = (advantages[:, :, None] @ np.eye(len(ANSWERS))[picks])[:, :, 0]
        for_own, for_shared = gradients(logs, weights / (GROUP * len(PROMPTS)))
        own, shared = own + alpha * for_own, shared + alpha * for_shared
    return np.array(curve).T
