"""Byte-pair encoding (BPE): merge the commonest pair of neighboring pieces, again and again.

The merges are learned from word counts, and replayed in the same order to split any word.
This version starts from letters rather than bytes.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

Word = tuple[str, ...]
Pair = tuple[str, str]


@dataclass(frozen=True)
class Round:
    """The corpus as it is split before a merge, and its pairs, the commonest first."""

    words: dict[Word, int]
    pairs: list[tuple[Pair, int]]

    @property
    def best(self) -> Pair:
        return self.pairs[0][0]


def merge(word: Word, pair: Pair) -> Word:
    pieces: list[str] = []
    for piece in word:
        if pieces and (pieces[-1], piece) == pair:
            pieces[-1] += piece
        else:
            pieces.append(piece)
    return tuple(pieces)


def learn(corpus: dict[str, int], merges: int) -> list[Round]:
    words, rounds = {tuple(word): count for word, count in corpus.items()}, []
    for _ in range(merges):
        pairs: Counter[Pair] = Counter()
        for word, count in words.items():
            for pair in pairwise(word):
                pairs[pair] += count
        rounds.append(Round(words, pairs.most_common()))
        words = {merge(word, rounds[-1].best): count for word, count in words.items()}
    return rounds


def vocabulary(corpus: dict[str, int], rounds: list[Round]) -> list[str]:
    """The letters, then one token for each merge. A token's id is its place here."""
    return sorted(set("".join(corpus))) + ["".join(found.best) for found in rounds]


def split(text: str, rounds: list[Round]) -> Word:
    word = tuple(text)
    for found in rounds:
        word = merge(word, found.best)
    return word
