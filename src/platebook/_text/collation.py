"""The order of an index in each language, which is ICU's. Chinese is sorted by its pinyin."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import TypeVar

from platebook._text.scripts import GREEK, HAN, has_han

T = TypeVar("T")
_LONE_GREEK_LETTER = re.compile(f"(?<![{GREEK}])[{GREEK}](?![{GREEK}])")


def by_initial(
    items: Iterable[T], name: Callable[[T], str], lang: str
) -> list[tuple[str, list[T]]]:
    """Sorted word by word, and grouped under the letters of the language's alphabet."""
    import icu  # Only a book with an index or a glossary pays for loading it.

    language = lang.partition("-")[0].lower()
    locale = icu.Locale("en" if language == "zh" else lang)  # Pinyin is filed among Latin terms.
    index = icu.AlphabeticIndex(locale)
    index.addLabels(icu.Locale("en"))
    letters, collator = index.buildImmutableIndex(), icu.Collator.createInstance(locale)
    collator.setStrength(icu.Collator.SECONDARY)
    spelled = [(_spelling(name(item), language), item) for item in items]
    groups: dict[str, list[T]] = {}
    for spelling, item in sorted(spelled, key=lambda pair: collator.getSortKey(pair[0])):
        letter, kind = letters[letters.getBucketIndex(spelling)]
        is_in_alphabet = kind == icu.UAlphabeticIndexLabelType.NORMAL
        groups.setdefault(letter if is_in_alphabet else _heading(spelling), []).append(item)
    return list(groups.items())


def _heading(spelling: str) -> str:
    """The heading of a term outside the language's alphabet. Numbers share one, and so do Chinese
    characters without a known reading.
    """
    first = unicodedata.normalize("NFD", spelling)[:1]
    return "#" if not first.isalpha() else "…" if has_han(first) else first.upper()


def _spelling(name: str, language: str) -> str:
    """The term as it is read aloud, so that "ε-greedy" is filed as "epsilon greedy"."""
    if language not in {"ja", "ko"}:
        name = re.sub(f"[{HAN}]+", lambda run: f" {_pinyin(run[0])} ", name)
    if language != "el":
        name = _LONE_GREEK_LETTER.sub(_letter_name, name)
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in name)
    return " ".join("".join(kept).split())


def _letter_name(letter: re.Match[str]) -> str:
    return unicodedata.name(unicodedata.normalize("NFKD", letter[0])[0]).split()[-1]


def _pinyin(characters: str) -> str:
    from pypinyin import Style, lazy_pinyin  # Slow to import, and only Chinese needs it.

    # As in a dictionary: by sound, then by tone, and words that share a character stay together.
    syllables = lazy_pinyin(characters, style=Style.TONE3, neutral_tone_with_five=True)
    return " ".join(map(str.__add__, syllables, characters))
