import numpy as np
import pytest
from methods.examples import training_stages as toy
from methods.probability import softmax

LOGITS, START = np.random.default_rng(0).normal(size=(2, 5))


def cross_entropy(logits):
    return -toy.WEB @ np.log(softmax(logits))


def dpo(logits):
    implicit = toy.BETA * np.log(softmax(logits) / softmax(START))
    return np.log1p(np.exp(implicit[toy.RIGHT] - implicit[toy.WORKED]))


def penalized(logits):
    chances = softmax(logits)
    return -chances @ toy.REWARDS + toy.BETA * chances @ np.log(chances / softmax(START))


@pytest.mark.parametrize(
    ("gradient", "loss"),
    [(toy.imitate(toy.WEB), cross_entropy), (toy.prefer, dpo), (toy.reinforce, penalized)],
)
def test_each_gradient_is_the_slope_of_the_printed_loss(gradient, loss):
    slopes = [(loss(LOGITS + nudge) - loss(LOGITS - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(5)]
    assert gradient(LOGITS, START) == pytest.approx(slopes, abs=1e-7)


def test_each_stage_does_what_the_plate_says():
    _, pre, base, tuned, preferred, final = toy.train()[:: toy.STEPS]
    assert pre == pytest.approx(toy.WEB, abs=0.03)
    assert base.argmax() == toy.QUESTION
    assert base @ toy.REWARDS > pre @ toy.REWARDS
    assert (tuned.argmax(), preferred.argmax()) == (toy.RIGHT, toy.WORKED)
    assert final[toy.WRONG] < preferred[toy.WRONG] / 4
