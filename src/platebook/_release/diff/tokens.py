"""Split text into the tokens that are compared: words, CJK characters, formulas, punctuation."""

import re

from platebook._text.scripts import HAN, KANA

_WORD = rf"[^\W_{HAN}{KANA}]+(?:[.,'’][^\W_{HAN}{KANA}]+)*|\S"
ON_PAGE = re.compile(_WORD)
IN_PASSAGE = re.compile(rf"\\\(.*?\\\)|\[[^\[\]@]*@[^\[\]]*\]|\[#[^\[\]]*\]|{_WORD}")


def formula(token: str) -> str | None:
    """The TeX of a token, with its white space collapsed, or None if it is not a formula."""
    return " ".join(token[2:-2].split()) if token.startswith("\\(") else None
