"""Rainbow's six changes on Catch, computed from example logits. No agent is trained."""

import numpy as np

from methods.algorithms import dqn
from methods.arrays import Floats
from methods.environments.catch import LEFT, State, n_step_transition

STEPS, ATOMS = 3, np.linspace(-1, 1, 7)
START = State(row=2, ball=3, ball_was=4, paddle=3, paddle_was=3)
LOSSES, LEAN, TILTS, NOISE = np.array([3.6, 1.6, 0.4, 0.1]), 0.4, np.array([0.6, 0, -0.6]), 0.4


def predict(lean: float, tilts: Floats) -> Floats:
    """Example distributions: `lean` shifts all toward winning, and `tilts` each action's own."""
    return dqn.dueling(2.2 * ATOMS**2 + lean * ATOMS, np.outer(tilts, ATOMS))


def noisy_values(draws: int, seed: int = 3) -> Floats:
    """The action values under several draws of noise on the advantage stream."""
    noise = np.random.default_rng(seed).normal(0, NOISE, (draws, len(TILTS)))
    return np.array([predict(LEAN, TILTS + each) @ ATOMS for each in noise])


ONLINE = predict(LEAN, TILTS)
ONLINE_LATER = predict(0, np.array([-1, 1.4, 0]))
TARGET_LATER = predict(0.4, np.array([-1.1, 0.4, 0.7]))
PICK = int((ONLINE_LATER @ ATOMS).argmax())
REPLAY = dqn.replay_priorities(LOSSES)
STRETCHES = [n_step_transition(START, [LEFT] * n) for n in range(1, STEPS + 1)]
