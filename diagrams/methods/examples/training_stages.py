"""One tiny model through five stages of training.

The model is a softmax over five ways to continue one prompt, and all its data is invented.
"""

from collections.abc import Callable

import numpy as np

from methods.arrays import Floats
from methods.probability import sigmoid, softmax

PROMPT = "17 × 23 = ?"
ENDINGS = ("of of the", "18 × 24 = ?", "381", "391", "340 + 51 = 391")
NONSENSE, QUESTION, WRONG, RIGHT, WORKED = range(5)

# How often each ending follows the prompt in web text, selected text and demonstrations.
WEB, SELECTED, SHOWN = np.array([[0, 12, 4, 3, 1], [0, 9, 3, 5, 3], [0, 0, 4, 10, 6]]) / 20
REWARDS = np.array([0.0, 0, 0, 1, 1])
BETA, STEPS = 0.1, 40

# A loss's gradient with respect to the logits, given the logits at the start of the stage.
Gradient = Callable[[Floats, Floats], Floats]


def imitate(shares: Floats) -> Gradient:
    """Cross-entropy on text in which the endings have these shares."""
    return lambda logits, _: softmax(logits) - shares


def prefer(logits: Floats, start: Floats) -> Floats:
    """DPO on one pair: the worked answer is chosen over the bare one."""
    pair = np.eye(len(ENDINGS))[WORKED] - np.eye(len(ENDINGS))[RIGHT]
    return np.asarray(-BETA * pair * sigmoid(-BETA * pair @ (logits - start)))


def reinforce(logits: Floats, start: Floats) -> Floats:
    """Minus the expected reward, plus a KL penalty, with the expectation taken exactly."""
    chances = softmax(logits)
    shaped = REWARDS - BETA * np.log(chances / softmax(start))
    return np.asarray(-chances * (shaped - chances @ shaped))


# Each stage's gradient and step size.
STAGES = (
    (imitate(WEB), 0.9),
    (imitate(SELECTED), 0.4),
    (imitate(SHOWN), 0.6),
    (prefer, 0.4),
    (reinforce, 0.9),
)


def train() -> Floats:
    """The endings' probabilities at the start, and after every step of every stage."""
    history = [np.zeros(len(ENDINGS))]
    for gradient, size in STAGES:
        start = history[-1]
        for _ in range(STEPS):
            history.append(history[-1] - size * gradient(history[-1], start))
    return np.array([softmax(logits) for logits in history])
