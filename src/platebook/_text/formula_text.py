"""A formula in plain characters, for searching and copying: `(a + b)/2`, `xₜ₊₁²`, `Q^π`.

Whatever is stacked is spelled along the baseline, so that a reader of the PDF takes it in order.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from unicodedata import category, normalize

from platebook._text.formula import Word
from platebook._text.formula_boxes import MathBox

_LEAST_SPACE, _WIDEST_SPACE = 0.16, 0.5
_KEPT_LETTERS = "ℂℍℕℙℚℝℤℓℏ"
_SCRIPT_SIGNS = {
    **dict.fromkeys(("msub", "munder"), "_"),
    **dict.fromkeys(("msup", "mover"), "^"),
    **dict.fromkeys(("msubsup", "munderover"), "_^"),
}
# Unicode's lowered and raised forms, by the plain character that a search takes each for.
_SMALL_FORMS = {
    sign: {normalize("NFKC", form): form for form in forms}
    for sign, forms in (("_", "₀₁₂₃₄₅₆₇₈₉₊₋₌ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"), ("^", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁱⁿʲᵏᵐᵗˣᵀ"))
}
_ACCENTS = {
    **dict.fromkeys("^ˆ", "\u0302"),
    **dict.fromkeys("~˜", "\u0303"),
    **dict.fromkeys("¯ˉ‾―", "\u0304"),
    **{"˙": "\u0307", "¨": "\u0308", "ˇ": "\u030c", "˘": "\u0306", "→": "\u20d7"},
    **dict.fromkeys("⏞⏟_", ""),
}


def plain_words(boxes: Iterable[MathBox], in_rows: bool) -> tuple[Word, ...]:
    """The boxes as words of plain text. With `in_rows`, each table row keeps its own baseline."""
    words: list[Word] = []
    for word in (word for box in boxes for word in _words(box, box.y, in_rows)):
        if words and words[-1].y == word.y and (step := word.x - (last := words[-1]).x) > 0:
            runs_on = word.text[0].isalnum() and re.search(r"[_^/√][^\W_]+$", last.text)
            is_apart = step - last.width > _LEAST_SPACE or runs_on
            space = " " if is_apart and " " not in (last.text[-1], word.text[0]) else ""
            width = min(step, last.width + _WIDEST_SPACE)
            words[-1] = replace(last, text=last.text + space, width=width)
        words.append(word)
    return tuple(Word(w.text, round(w.x, 2), round(w.y, 2), round(w.width, 2)) for w in words)


def extend_last_word(words: tuple[Word, ...], width: float) -> tuple[Word, ...]:
    """Extends the last word to the formula's right edge. Viewers would otherwise read a space
    between the formula and a full stop after it.
    """
    if words and 0 < width - words[-1].x - words[-1].width < _WIDEST_SPACE:
        return (*words[:-1], replace(words[-1], width=round(width - words[-1].x, 2)))
    return words


def _words(box: MathBox, y: float, in_rows: bool) -> Iterator[Word]:
    if text := box.text or _stacked(box, in_rows):
        left = box.x if box.text else box.ink[0]
        if text := "".join(map(_plain, text)):
            yield Word(text, left, y, max(box.ink[2] - left, 0.15))
        return
    for child in box.children:
        yield from _words(child, child.y if _is_row(child) else y, in_rows)


def _stacked(box: MathBox, in_rows: bool) -> str:
    if not in_rows and (rows := list(filter(_is_row, box.children))):
        return ("; " if box.kind == "mtable" else " ").join(map(_line, rows))
    parts = [child for child in box.children if child.kind or child.children]
    match box.kind, parts:
        case "mfrac", [above, below]:
            if len(box.children) == len(parts):  # It has no bar.
                return f"{_line(above)}, {_line(below)}"
            return f"{_grouped(_line(above))}/{_grouped(_line(below))}"
        case "msqrt" | "mroot", _:
            under = "".join(_line(part) for part in parts if not part.kind)
            index = "".join(_line(part) for part in parts if part.kind not in {"", "mo"})
            return f"√({index}, {under})" if index else f"√{_grouped(under)}"
        case kind, [base, *scripts] if len(scripts) == len(_SCRIPT_SIGNS.get(kind, "")) > 0:
            lower_first = map(_line, sorted(scripts, key=lambda script: -script.y))
            is_accent = kind in {"mover", "munder"}
            return _line(base) + "".join(
                _ACCENTS[script] if is_accent and script in _ACCENTS else _script(sign, script)
                for sign, script in zip(_SCRIPT_SIGNS[kind], lower_first, strict=True)
            )
    return ""


def _is_row(box: MathBox) -> bool:
    return box.kind in {"mtr", "line"}


def _line(box: MathBox) -> str:
    return "".join(word.text for word in plain_words([box], in_rows=False)).strip()


def _script(sign: str, script: str) -> str:
    if all(character in _SMALL_FORMS[sign] for character in script):
        return "".join(_SMALL_FORMS[sign][character] for character in script)
    return sign + _grouped(script) if script.strip("′″‴") else script


def _grouped(text: str) -> str:
    is_atom = re.fullmatch(r"[^\W_]+|[\d.]+|.[\u0300-\u036f]?|\([^()]*\)", text)
    return text if is_atom else f"({text})"


def _plain(character: str) -> str:
    """The character as it is typed, so that a search finds it. MathJax's italic gamma, for one, is
    a mathematical symbol and not the Greek letter.
    """
    kind = category(character)
    if kind in {"Cf", "Cc", "Co", "Cn", "Cs"}:
        return ""
    if character > "\uffff" or (kind in {"Ll", "Lu", "Zs"} and character not in _KEPT_LETTERS):
        return normalize("NFKC", character)
    return "|" if character == "∣" else character
