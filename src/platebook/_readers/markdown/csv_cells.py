"""A CSV cell is data, and prints as typed but for the markup that nobody types by accident."""

import re

from platebook._readers.markdown.formulas import CODE_SPAN, classify, formulas_in

# Stars mean emphasis only at the edges of words, so `2*3*4` stays as typed.
_STARTS_WORD, _ENDS_WORD = r"(?<![!-'*-?A-Za-z\])])", r"(?![*(A-Za-z0-9])"
# Line by line: a code span; a link or a bracketed citation; a URL or an @key; a line break,
# subscript or superscript; and bold or italics.
_MARKUP = re.compile(
    rf"{CODE_SPAN.pattern}"
    r"|!?\[[^\[\]]*\]\([^()\s]*[#./][^\s]*?\)|\[[^\[\]@]*@[^\[\]]+\]"
    r"|https?://[^\s<>*]+|(?<!\S)@[\w:./+-]+"
    r"|<br ?/?>|<(su[bp])>[^<>]*</\2>"
    rf"|{_STARTS_WORD}(?P<stars>\*{{1,3}})(?![\s./*])(?P<inside>[^*]+)(?<![\s/])(?P=stars){_ENDS_WORD}"
)
_SPECIAL = re.compile(r"[\\`*_\[\]<>&~$]")
_FORMULA = "\ufdd0"  # A noncharacter, which holds a formula's place.


def as_markdown(cell: str) -> str:
    """GitHub's Markdown for the cell: its math, code, links, citations, bold and italics."""
    formulas = []
    for found in reversed(list(formulas_in(cell))):
        is_whole = not re.match(r"[A-Za-z]", cell[found.end :])  # Not `$HOME/$USER`.
        if cell[found.start] == "$" and (is_whole or classify(found.tex) == "tex"):
            formulas.append(cell[found.start : found.end])
            cell = cell[: found.start] + _FORMULA + cell[found.end :]
    return re.sub(_FORMULA, lambda _: formulas.pop() if formulas else "", _escaped(cell))


def _escaped(text: str) -> str:
    """Escape every special character outside the markup that `_MARKUP` accepts."""
    pieces, position = [], 0
    for found in _MARKUP.finditer(text):
        stars = found["stars"]
        markup = stars + _escaped(found["inside"]) + stars if stars else found[0]
        pieces += [_SPECIAL.sub(r"\\\g<0>", text[position : found.start()]), markup]
        position = found.end()
    return "".join(pieces) + _SPECIAL.sub(r"\\\g<0>", text[position:])
