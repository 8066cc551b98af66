"""Change the case of text, except between `KEEP_CASE` and `END_KEEP_CASE`."""

import re
from collections.abc import Callable, Iterable

from platebook._citations.formatting import END_KEEP_CASE, KEEP_CASE, unformatted

_KEPT = f"{KEEP_CASE}[^{END_KEEP_CASE}]*{END_KEEP_CASE}"
_WORD = re.compile(rf"{_KEPT}|\w+(?:['’.]\w+)*")
_MINOR_WORDS = (
    "a about an and as at but by de down for from in into nor of on onto or over so the till to up"
    " van versus via von vs with yet"
)
_MINOR = frozenset(_MINOR_WORDS.split())
_PREPOSITIONS = (
    "above across after against along among around before behind below between beyond during"
    " than that through toward towards under upon using within without"
)
_SMALL_IN_TITLES = _MINOR | frozenset(_PREPOSITIONS.split())
_OPENS_CLAUSE = re.compile(r"(?:^|[:?!.—]\s)\W*$|[“‘]$")


def keep_case(text: str, phrases: Iterable[str]) -> str:
    """Mark formulas, commands and some phrases as not to be changed."""
    words = (
        rf"(?<!\w){re.escape(each)}(?:’\w+|(?!\w))"
        for each in sorted(phrases, key=len, reverse=True)
    )
    pattern = "|".join([*words, r"\$[^$]+\$|\\[A-Za-z]+"])
    return re.sub(pattern, rf"{KEEP_CASE}\g<0>{END_KEEP_CASE}", text)


def change_case(text: str, case: str, english: bool) -> str:
    """Apply a `text-case`. Only English has title case."""
    match case:
        case "lowercase":
            return _each_word(text, lambda word, *_: word.lower())
        case "uppercase":
            return _each_word(text, lambda word, *_: word.upper())
        case "capitalize-all":
            return _each_word(text, lambda word, *_: _capitalized(word))
        case "capitalize-first" | "sentence":
            return _WORD.sub(lambda word: _capitalized(word[0]), text, count=1)
        case "title" if english:
            return _each_word(text, _in_title)
    return text


def sentence_case(title: str) -> str:
    """Lower a title that is in Title Case, as BibTeX does. Any other title is left as it is."""
    words = re.findall(r"(?<= )[^\W\d]{4,}\b", re.sub(_KEPT, "", title))
    if any(word.islower() and word not in _SMALL_IN_TITLES for word in words):
        return title

    def lowered(word: str, before: str, after: str) -> str:
        plain = word == "A" or (word[1:].islower() and word[1].isalpha())
        return word.lower() if plain and not _OPENS_CLAUSE.search(before) else word

    return _each_word(title, lowered)


def _in_title(word: str, before: str, after: str) -> str:
    last = not re.search(r"\w", after)
    minor = word in _MINOR and not (last or _OPENS_CLAUSE.search(before))
    minor = minor and (before.endswith("-") or not after.startswith("-"))
    minor = minor or (before.endswith("’") and len(word) == 1)  # ’t Hooft
    # A Greek letter is a mathematical symbol here, and its capital would mean something else.
    return word if minor or "α" <= word[0] <= "ϵ" else _capitalized(word)


def _capitalized(word: str) -> str:
    return word[0].upper() + word[1:] if word.islower() else word


def _each_word(text: str, change: Callable[[str, str, str], str]) -> str:
    """`change` gets a word, and the text before and after it."""

    def changed(word: re.Match[str]) -> str:
        if word[0].startswith(KEEP_CASE):
            return word[0]
        return change(word[0], unformatted(text[: word.start()]), text[word.end() :])

    return _WORD.sub(changed, text)
