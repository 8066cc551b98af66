"""Supervised, unsupervised and reinforcement learning, on the same pictures of letters."""

import numpy as np

from methods.arrays import Floats, Ints
from methods.probability import normalized

LETTERS = {
    "A": ".###. #...# #...# ##### #...# #...# #...#",
    "L": "#.... #.... #.... #.... #.... #.... #####",
    "T": "##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..",
    "X": "#...# #...# .#.#. ..#.. .#.#. #...# #...#",
}
SHAPE = (7, 5)


def pictures(each: int, seed: int) -> tuple[Floats, Ints]:
    """Letters in random order, each a row of pixels with one flipped, and which letter each is."""
    rng = np.random.default_rng(seed)
    clean = np.array([[dot == "#" for dot in rows if dot != " "] for rows in LETTERS.values()])
    kinds = rng.permutation(np.arange(len(LETTERS)).repeat(each))
    flipped = np.arange(clean.shape[1]) == rng.integers(clean.shape[1], size=(len(kinds), 1))
    return (clean[kinds] ^ flipped).astype(float), kinds


def k_means(points: Floats, count: int, rounds: int = 10) -> Ints:
    """Each point's group. Start from points that lie far apart, then assign and average in turn."""

    def distances(means: Floats) -> Floats:
        return np.asarray(np.linalg.norm(points[:, None] - means, axis=2))

    means = points[:1]
    while len(means) < count:
        means = np.vstack([means, points[distances(means).min(axis=1).argmax()]])
    for _ in range(rounds):
        groups = distances(means).argmin(axis=1)
        means = np.array([points[groups == k].mean(axis=0) for k in range(count)])
    return np.asarray(distances(means).argmin(axis=1))


def after_reward(belief: Floats, tried: int, reward: int) -> Floats:
    """Keep the answers that agree with the reward, which is 1 for the right one and else 0."""
    return normalized(belief * ((np.arange(len(belief)) == tried) == reward))


def try_until_paid(right: int, seed: int) -> list[tuple[int, int, Floats]]:
    """Each answer tried, its reward, and the belief afterward, from which the next is drawn."""
    rng, belief = np.random.default_rng(seed), np.full(len(LETTERS), 1 / len(LETTERS))
    tries: list[tuple[int, int, Floats]] = []
    while not tries or not tries[-1][1]:
        tried = int(rng.choice(len(belief), p=belief))
        reward = int(tried == right)
        belief = after_reward(belief, tried, reward)
        tries.append((tried, reward, belief))
    return tries
