"""Monte Carlo and n-step TD learn the values of the random walk, in many runs side by side."""

import numpy as np

from methods.arrays import Floats
from methods.environments.random_walk import Paths, Walk

GUESS = 0.5  # Where every estimate starts.
FROM_E = ((5, 6), (5, 6), (5, 6), (5, 4, 5, 6), (5, 4, 3, 4, 5, 6), (5, 4, 3, 2, 1, 0))
"""Six walks whose first moves and exits come in their true proportions."""


def first_target(walk: Walk, path: tuple[int, ...], depth: int) -> float:
    """The target for a walk's first state after `depth` moves, before any learning."""
    if depth < len(path) - 1:
        return walk.discount**depth * GUESS
    return walk.discount ** (len(path) - 2) * (path[-1] > walk.size)


def monte_carlo(walk: Walk, episodes: list[Paths], step_sizes: Floats) -> Floats:
    """First-visit estimates `[episodes seen, run, step size, state]`, starting at `GUESS`."""
    history = [np.full((len(episodes[0]), len(step_sizes), walk.size), GUESS)]
    for paths in episodes:
        errors = np.nan_to_num(walk.first_returns(paths)[:, None] - history[-1])
        history.append(history[-1] + step_sizes[:, None] * errors)
    return np.array(history)


def n_step_td(walk: Walk, episodes: list[Paths], step_sizes: Floats, n: int = 1) -> Floats:
    """The estimates of n-step TD, indexed like those of `monte_carlo`."""
    values = np.full((len(episodes[0]), walk.size + 2, len(step_sizes)), GUESS)
    values[:, [0, -1]] = 0
    history = [values.copy()]
    for paths in episodes:
        lengths = walk.inside(paths).sum(axis=1)
        for t in range(lengths.max()):
            run = np.flatnonzero(lengths > t)
            steps = np.minimum(n, lengths[run] - t)
            here, ahead = paths[run, t], paths[run, t + steps]
            earned = (ahead > walk.size) * walk.discount ** (steps - 1)
            target = earned[:, None] + walk.discount**n * values[run, ahead]
            values[run, here] += step_sizes * (target - values[run, here])
        history.append(values.copy())
    return np.array(history)[:, :, 1:-1].swapaxes(2, 3)


def bias_and_variance(walk: Walk, history: Floats) -> tuple[Floats, Floats]:
    """The two parts of the mean squared error, `[episodes seen, step size]`."""
    squared_bias = (history.mean(axis=1) - walk.true_values()) ** 2
    return squared_bias.mean(axis=-1), history.var(axis=1).mean(axis=-1)


def rms_error(walk: Walk, history: Floats) -> Floats:
    """The root mean squared error over runs and states, `[episodes seen, step size]`."""
    return np.asarray(np.sqrt(((history - walk.true_values()) ** 2).mean(axis=(1, 3))))


def running_mean(samples: Floats) -> Floats:
    """The mean of the first 1, 2, ... samples, along the first axis. NaN is no sample."""
    counts = np.cumsum(~np.isnan(samples), axis=0)
    return np.asarray(np.nancumsum(samples, axis=0) / np.where(counts, counts, np.nan))
