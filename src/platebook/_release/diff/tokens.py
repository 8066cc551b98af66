"""Text cut into the pieces that are compared: words, Chinese characters, formulas and marks."""

import re

from platebook._text.scripts import HAN, KANA

_WORD = rf"[^\W_{HAN}{KANA}]+(?:[.,'’][^\W_{HAN}{KANA}]+)*|\S"
ON_PAGE = re.compile(_WORD)
IN_PASSAGE = re.compile(rf"\\\(.*?\\\)|\[[^\[\]@]*@[^\[\]]*\]|\[#[^\[\]]*\]|{_WORD}")


def formula(token: str) -> str | None:
    """A formula's TeX, with its white space folded."""
    return " ".join(token[2:-2].split()) if token.startswith("\\(") else None
