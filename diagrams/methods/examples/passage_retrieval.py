"""Retrieve by TF-IDF vectors, then rerank by word order, on five invented passages."""

from collections.abc import Sequence
from itertools import pairwise

from methods.algorithms.tf_idf import words

# A question and five passages in each language. Spaces separate the words, in Chinese too.
_ENGLISH = (
    "The cat chases moths.",
    "Rex chases the cat to the shed.",
    "The cat sleeps in the shed.",
    "Rex sleeps in the yard.",
    "Moths fill the yard.",
)
_CHINESE = "猫 追 飞蛾|小狗 追 猫 到 棚屋|猫 在 棚屋 睡觉|小狗 在 院子 睡觉|飞蛾 布满 院子"
EXAMPLES = {"en": ("Who chases the cat?", _ENGLISH), "zh": ("谁 追 猫", _CHINESE.split("|"))}


def shared_pairs(question: str, passage: str) -> set[tuple[str, str]]:
    """The pairs of neighboring words that both texts have."""
    return set(pairwise(words(question))) & set(pairwise(words(passage)))


def rerank(question: str, passages: Sequence[str], found: Sequence[int]) -> list[int]:
    """A stand-in for a cross-encoder: it, too, reads the question and a passage together."""
    return sorted(found, key=lambda row: -len(shared_pairs(question, passages[row])))
