"""The running example of parts 2 and 3: one prompt, one attention head, and what may follow.

All numbers are invented, and small enough to check on paper. The head and the next-token table
are two separate views of the example: the table is not computed from the head.
"""

from collections.abc import Mapping

import numpy as np

from methods.algorithms.sampling import Prefix

PROMPT: Prefix = ("The", "cat", "knew", "that", "it")

# One hidden state for each token of the prompt, and a head in which "it" looks for "cat".
HIDDEN = np.array(
    [[1, -1, -2, 1], [2, -1, -1, -1], [0, 2, 1, 0], [-1, 2, 1, 1], [0, 2, 2, 1]], float
)
W_Q = np.array([[1, 0], [0, 0], [1, 0], [0, 1]], float)
W_K = np.array([[1, 0], [0, 1], [0, 0], [0, -1]], float)
W_V = np.array([[1, 1], [0, 0], [0, 1], [-1, 0]], float)

# Every answer has three tokens. The likeliest first token does not start the likeliest answer.
LENGTH = 3
_NEXT = {
    "": {"could": 0.1, "had": 0.4, "was": 0.5},
    "could": {"go": 0.2, "not": 0.7, "still": 0.1},
    "could go": {"home": 0.5, "in": 0.2, "out": 0.3},
    "could not": {"hide": 0.3, "stay": 0.2, "win": 0.5},
    "could still": {"hide": 0.4, "run": 0.5, "win": 0.1},
    "had": {"a": 0.1, "been": 0.7, "to": 0.2},
    "had a": {"chance": 0.5, "friend": 0.2, "home": 0.3},
    "had been": {"fed": 0.3, "seen": 0.6, "wrong": 0.1},
    "had to": {"go": 0.3, "hide": 0.2, "run": 0.5},
    "was": {"in": 0.25, "not": 0.4, "too": 0.35},
    "was in": {"charge": 0.1, "danger": 0.3, "trouble": 0.6},
    "was not": {"alone": 0.35, "safe": 0.4, "wrong": 0.25},
    "was too": {"far": 0.2, "late": 0.6, "slow": 0.2},
}


def next_tokens(prefix: Prefix = ()) -> dict[str, float]:
    """The probability of each token that may follow the prompt and `prefix`; the rest have none."""
    return dict(_NEXT[" ".join(prefix)])


def probability(answer: Prefix) -> float:
    """The probability that the answer starts with these tokens."""
    return float(np.prod([next_tokens(answer[:t])[token] for t, token in enumerate(answer)]))


def with_tail(prefix: Prefix, tail: Mapping[str, float]) -> dict[str, float]:
    """The toy model's three tokens, scaled down to make room for `tail`, likeliest first."""
    room = 1 - sum(tail.values())
    chances = {token: room * chance for token, chance in next_tokens(prefix).items()} | dict(tail)
    return dict(sorted(chances.items(), key=lambda entry: -entry[1]))


# Invented tails. After "had" the tail is nonsense; after "was" all of it would do.
_NONSENSE = "is", "are", "am", "were", "does", "than", "whom"
_SENSE = "a", "being", "time", "going", "safe", "still", "lost"
NONSENSE = dict(zip(_NONSENSE, (0.012, 0.009, 0.007, 0.005, 0.004, 0.002, 0.001), strict=True))
SENSE = dict(zip(_SENSE, (0.11, 0.1, 0.09, 0.07, 0.06, 0.04, 0.03), strict=True))
PEAKED, FLAT = with_tail(("had",), NONSENSE), with_tail(("was",), SENSE)


_GUESSES: dict[Prefix, dict[str, float]] = {
    (): {"could": 0.3, "had": 0.3, "was": 0.4},
    ("was",): {"in": 0.6, "not": 0.25, "too": 0.15},
    ("was", "in"): {"charge": 0.2, "danger": 0.3, "trouble": 0.5},
}


def draft_tokens(prefix: Prefix = ()) -> dict[str, float]:
    """An invented draft for the toy model. Where it has no opinion, it guesses evenly."""
    tokens = next_tokens(prefix)
    return dict(_GUESSES.get(prefix, dict.fromkeys(tokens, 1 / len(tokens))))
