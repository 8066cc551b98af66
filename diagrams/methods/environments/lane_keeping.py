"""A gusty road that slopes away at its sides, and an expert who keeps to the middle."""

import numpy as np

from methods.arrays import Floats, Ints

LANES, STEERS = np.arange(-3, 4), np.array([-1, 0, 1])
GUST, SLIDE = 0.15, 0.6
START = (LANES == 0).astype(float)
EXPERT: Floats = (-np.sign(LANES)[:, None] == STEERS).astype(float)


def road() -> Floats:
    """The probabilities `[s, a, s']`: gusts blow both ways, but the outer lanes slide outward."""
    chances = np.zeros((len(LANES), len(STEERS), len(LANES)))
    for s, lane in enumerate(LANES):
        drifts = {-1: GUST, 0: 1 - 2 * GUST, 1: GUST}
        if abs(lane) > 1:
            drifts = {0: 1 - SLIDE, int(np.sign(lane)): SLIDE}
        for a, steer in enumerate(STEERS):
            for drift, chance in drifts.items():
                chances[s, a, np.clip(s + steer + drift, 0, len(LANES) - 1)] += chance
    return chances


ROAD = road()


def drive(policy: Floats, steps: int, drives: int, seed: int) -> Ints:
    """The index of the lane `[drive, t]`, starting from the middle."""
    rng, chain = np.random.default_rng(seed), np.einsum("sa,san->sn", policy, ROAD)
    lanes = [np.full(drives, START.argmax())]
    for _ in range(steps):
        lanes.append(rng.multinomial(1, chain[lanes[-1]]).argmax(axis=1))
    return np.stack(lanes, axis=1)


def occupancy(policy: Floats, steps: int) -> Floats:
    """The exact probability of each lane `[t, s]`."""
    chain, rows = np.einsum("sa,san->sn", policy, ROAD), [START]
    for _ in range(steps - 1):
        rows.append(rows[-1] @ chain)
    return np.array(rows)
