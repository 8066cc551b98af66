"""Alphabetical order, which for Chinese is the order of pinyin."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import TypeVar

T = TypeVar("T")
_HAN = re.compile("[\u3400-\u9fff]+")
_GREEK = re.compile("[α-ω]")


def by_initial(items: Iterable[T], name: Callable[[T], str]) -> list[tuple[str, list[T]]]:
    """Sorted, and grouped under capital letters. Whatever starts with a digit is under `#`."""
    keyed = sorted(((_spelling(name(item)), item) for item in items), key=lambda pair: pair[0])
    groups = groupby(keyed, key=lambda pair: _initial(pair[0]))
    return [(initial, [item for _, item in group]) for initial, group in groups]


def _initial(spelling: list[str]) -> str:
    return spelling[0][0].upper() if spelling and spelling[0][0].isalpha() else "#"


def _spelling(name: str) -> list[str]:
    """Word by word and syllable by syllable, without case, accents or punctuation."""
    text = _HAN.sub(lambda run: f" {_pinyin(run[0])} ", name.casefold())
    text = _GREEK.sub(lambda letter: unicodedata.name(letter[0]).split()[-1].lower(), text)
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"\w+", plain)


def _pinyin(characters: str) -> str:
    from pypinyin import Style, lazy_pinyin  # Slow to import, and only Chinese needs it.

    # As in a dictionary: by sound, then by tone, and words that share a character stay together.
    syllables = lazy_pinyin(characters, style=Style.TONE3, neutral_tone_with_five=True)
    return " ".join(map(str.__add__, syllables, characters))
