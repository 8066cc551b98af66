"""Retrieval by TF-IDF: texts are vectors of word counts, in which rare words count for more.

weight = count in the text * log(passages / passages that have the word)
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from methods.arrays import Floats

_STOP_WORDS = {"the", "to", "in", "到", "在"}


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


@dataclass(frozen=True)
class Index:
    """The indexed words, and the weight of each: the log of how rare it is among the passages."""

    terms: list[str]
    rarity: Floats

    def embed(self, text: str) -> Floats:
        """Weighted word counts, of length 1; all zero if no word is in the index."""
        weights = np.array([words(text).count(term) for term in self.terms]) * self.rarity
        return np.asarray(weights / (np.linalg.norm(weights) or 1))


def build_index(passages: Sequence[str]) -> Index:
    terms = [term for term in dict.fromkeys(words(" ".join(passages))) if term not in _STOP_WORDS]
    holders = np.array([sum(term in words(text) for text in passages) for term in terms])
    return Index(terms, np.log(len(passages) / holders))


def retrieve(vectors: Floats, query: Floats, k: int) -> list[int]:
    """The rows with the k largest dot products, best first."""
    return [int(row) for row in np.argsort(-(vectors @ query), kind="stable")[:k]]
