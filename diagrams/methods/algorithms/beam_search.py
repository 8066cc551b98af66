"""Beam search: extend each kept prefix by every token, and keep the `width` likeliest results.

Width 1 is greedy search, and a width that prunes nothing is exhaustive search.
"""

from dataclasses import dataclass
from math import log

from methods.algorithms.sampling import Model, Prefix


@dataclass(frozen=True)
class Round:
    """One token further: the log-probability of each candidate, and those kept, best first."""

    scores: dict[Prefix, float]
    beam: list[Prefix]


def beam_search(next_tokens: Model, length: int, width: int) -> list[Round]:
    """Every round of the search. The answer is the first of the last round's beam."""
    rounds = [Round({(): 0.0}, [()])]
    for _ in range(length):
        scores = {
            (*prefix, token): rounds[-1].scores[prefix] + log(chance)
            for prefix in rounds[-1].beam
            for token, chance in next_tokens(prefix).items()
        }
        rounds.append(Round(scores, sorted(scores, key=scores.__getitem__, reverse=True)[:width]))
    return rounds[1:]
