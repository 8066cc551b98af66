"""The maximum of noisy estimates is too high. Choosing and judging separately removes the bias."""

import numpy as np

from methods.algorithms.q_learning import double_estimate
from methods.arrays import Floats, Ints

ACTIONS, MEAN_PAYOFF, EPSILON, STEP_SIZE = 8, -0.1, 0.1, 0.1


def noisy_estimates(draws: int, actions: int = ACTIONS, seed: int = 0) -> Floats:
    """Two independent sets of estimates of values that are all truly zero."""
    return np.random.default_rng(seed).normal(size=(2, draws, actions))


def gambling_rate(double: bool, runs: int, episodes: int, seed: int = 0) -> Floats:
    """How often each episode enters a room of losing bets, when it could stop for nothing."""
    random, each_run = np.random.default_rng(seed), np.arange(runs)
    # Two tables for each run. Q-learning uses only the first. Stopping is known to be worth 0.
    enter, bets, rates = np.zeros((2, runs)), np.zeros((2, runs, ACTIONS)), []

    def choose(values: Floats) -> Ints:
        greedy = (values + 1e-12 * random.random(values.shape)).argmax(axis=1)
        any_action = random.integers(values.shape[1], size=runs)
        return np.where(random.random(runs) < EPSILON, any_action, greedy)

    for _ in range(episodes):
        entered = choose(np.column_stack([np.zeros(runs), enter.sum(axis=0)]))
        first, second = random.integers(1 + double, size=(2, runs))
        other = 1 - first if double else first
        target = double_estimate(bets[first, each_run], bets[other, each_run])
        enter[first, each_run] += entered * STEP_SIZE * (target - enter[first, each_run])
        bet = second, each_run, choose(bets.sum(axis=0))
        bets[bet] += entered * STEP_SIZE * (random.normal(MEAN_PAYOFF, 1, runs) - bets[bet])
        rates.append(entered.mean())
    return np.array(rates)
