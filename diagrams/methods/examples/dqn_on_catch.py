"""A deep Q-network with one hidden layer, trained on Catch with replay and a target network."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from methods.algorithms.dqn import q_targets
from methods.arrays import Floats
from methods.environments import catch
from methods.environments.catch import ACTIONS, DISCOUNT, State, Transition

PIXELS, HIDDEN = 2 * catch.ROWS * catch.COLUMNS, 64
UPDATES, MOVES_PER_UPDATE, COPY_EVERY = 1500, 4, 50
CAPACITY, BATCH, EPSILON, LEARNING_RATE = 4000, 32, 0.3, 0.01
SEEDS = range(4)
EARLY = 9  # The snapshot that the plates use to show learning under way.

# The plates follow this game, in which the ball bounces before it lands.
OPENING = State(row=1, ball=3, ball_was=2, paddle=4, paddle_was=4)


class Network(NamedTuple):
    """Every screen lights about as many pixels, so the layers do without biases."""

    trunk: Floats
    head: Floats

    def hidden(self, pixels: Floats) -> Floats:
        return np.maximum(pixels @ self.trunk, 0)

    def values(self, state: State) -> Floats:
        return self.hidden(catch.frames(state).ravel()) @ self.head


@dataclass(frozen=True)
class Snapshot:
    """The learner just before its target network is refreshed."""

    online: Network
    target: Network
    buffer: list[Transition]


def pixels(states: tuple[State, ...]) -> Floats:
    return np.array([catch.frames(state) for state in states]).reshape(-1, PIXELS)


def targets(target: Network, batch: list[Transition]) -> Floats:
    _, _, rewards, afters = zip(*batch, strict=True)
    over = np.array([after.over for after in afters])
    return q_targets(np.array(rewards), target.hidden(pixels(afters)) @ target.head, over, DISCOUNT)


def gradient(online: Network, batch: list[Transition], wanted: Floats) -> Network:
    """The gradient of half the mean squared error, which only the action taken has."""
    states, actions, _, _ = zip(*batch, strict=True)
    seen, taken = pixels(states), np.eye(len(ACTIONS))[list(actions)]
    hidden = online.hidden(seen)
    errors = taken * (hidden @ online.head - wanted[:, None]) / len(batch)
    return Network(seen.T @ (errors @ online.head.T * (hidden > 0)), hidden.T @ errors)


@cache
def train(seed: int) -> list[Snapshot]:
    random = np.random.default_rng(seed)
    shapes = (PIXELS, HIDDEN), (HIDDEN, len(ACTIONS))
    online = target = Network(*(random.normal(0, 0.1, shape) for shape in shapes))
    squares = [np.zeros(shape) for shape in shapes]
    state, buffer, history = OPENING, [], []
    for update in range(UPDATES + 1):
        for draw, uniform in random.random((MOVES_PER_UPDATE, 2)):
            action = uniform * len(ACTIONS) if draw < EPSILON else online.values(state).argmax()
            buffer.append(catch.move(state, int(action)))
            state = buffer[-1].after
            state = catch.STARTS[random.integers(len(catch.STARTS))] if state.over else state
        del buffer[:-CAPACITY]
        if update % COPY_EVERY == 0:
            history.append(Snapshot(online, target, buffer.copy()))
            target = online
        batch = [buffer[i] for i in random.integers(len(buffer), size=BATCH)]
        slopes = gradient(online, batch, targets(target, batch))
        # RMSProp, with a step size that falls to zero.
        squares = [0.95 * old + 0.05 * new**2 for old, new in zip(squares, slopes, strict=True)]
        rate = LEARNING_RATE * (1 - update / UPDATES)
        layers = zip(online, slopes, squares, strict=True)
        online = Network(*(w - rate * g / np.sqrt(square + 1e-8) for w, g, square in layers))
    return history


def trained() -> Network:
    return train(SEEDS[0])[-1].online


def play(network: Network, state: State = OPENING) -> list[Transition]:
    """One greedy game."""
    first = catch.move(state, int(network.values(state).argmax()))
    return [first] if first.after.over else [first, *play(network, first.after)]


def catch_rate(network: Network) -> float:
    return float(np.mean([play(network, start)[-1].reward > 0 for start in catch.STARTS]))


def atari_multiplications() -> tuple[int, int]:
    """In one pass of the Atari network: those of the trunk, and those of each output."""
    side, channels, total, hidden = 84, 4, 0, 512
    for filters, kernel, stride in ((32, 8, 4), (64, 4, 2), (64, 3, 1)):
        side = (side - kernel) // stride + 1
        total += side**2 * filters * kernel**2 * channels
        channels = filters
    return total + side**2 * channels * hidden, hidden
