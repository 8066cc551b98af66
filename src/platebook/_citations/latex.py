"""The LaTeX of a BibTeX field as plain Unicode."""

import logging
import re
import unicodedata
from functools import cache
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from platebook._base.diagnostics import SourceError
from platebook._citations.formatting import PLACEHOLDER, one_line
from platebook._citations.links import verbatim

_LITERAL = re.compile(r"\\url\{[^{}]*\}|\\\((.+?)\\\)|\\.|\$((?:\\.|[^$\\])+)\$(?!\d)")
_SPELLINGS = {
    "textasciicircum": "^",
    "textasciitilde": "~",
    "textasciigrave": "`",
    "textbackslash": "\\",
    "textbraceleft": "{",
    "textbraceright": "}",
    "textunderscore": "_",
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "textquotesingle": "'",
    "textquotedbl": '"',
    "slash": "/",
    "hyphen": "-",
    "ast": "*",
    "TeX": "TeX",
    "LaTeX": "LaTeX",
    "BibTeX": "BibTeX",
    "today": "\\today",
}
_SILENT = "em it bf sc rm sf tt sl itshape bfseries scshape relax protect xspace / - @"
_SCRIPTS = {
    "^": dict(zip("0123456789+-n*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ*", strict=True)),
    "_": dict(zip("0123456789", "₀₁₂₃₄₅₆₇₈₉", strict=True)),
}


def to_text(tex: str) -> str:
    """Convert LaTeX to text, keeping its case and any `%`, `&` or `$` that was left unescaped."""
    text = one_line(tex)
    if re.search(r"[\\$~`]|--|''", text):
        try:
            text = _convert(text)
        except Exception as error:  # pylatexenc fails in many ways on missing arguments.
            hint = "check the arguments of its commands, or type the characters themselves"
            raise SourceError(f"cannot read the LaTeX in {tex[:60]!r}", hint) from error
    else:
        text = re.sub("[{}]", "", text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def braced_words(tex: str) -> list[str]:
    """The words whose case is protected by braces, as in `{B}ayes`. An accent's braces do not
    count."""
    found, start, depth, protected = [], 0, 0, False
    for token in re.finditer(r"\\[A-Za-z]+\{|\\.|\$[^$]*\$|\{\\?|[}\s/-]", f"{tex} "):
        if token[0].endswith(("{", "{\\")) and token[0] != "\\{":
            protected |= not depth and token[0] == "{" and tex[token.start() - 2 :][:1] != "\\"
            depth += 1
        elif token[0] == "}":
            depth -= 1
        elif len(token[0]) == 1 and depth <= 0:
            if protected and (words := to_text(tex[start : token.start()]).strip(".,:;?!()“”")):
                found.append(words)
            start, protected = token.end(), False
    return found


def _convert(tex: str) -> str:
    """Formulas and addresses are set aside while the text around them is converted."""
    literals = []

    def set_aside(found: re.Match[str]) -> str:
        if math := found[1] or found[2]:
            literals.append(_plain_math(math) or f"${math.strip()}$")
        elif found[0].startswith("\\url"):
            literals.append(verbatim(found[0]))
        else:
            return found[0]
        return PLACEHOLDER

    tex = re.sub(r"\$\\[{}]\$", "", tex)  # Google Scholar escapes braces that only kept capitals.
    escaped = re.sub(r"(\\.)|[%&#$]", lambda m: m[1] or f"\\{m[0]}", _LITERAL.sub(set_aside, tex))
    remaining = iter(literals)
    return re.sub(PLACEHOLDER, lambda _: next(remaining), _render(escaped))


def _plain_math(math: str) -> str | None:
    """The formula in Unicode, if it is a row of symbols."""

    def script(found: re.Match[str]) -> str:
        table, body = _SCRIPTS[found[1]], found[2] or found[3]
        return "".join(map(table.__getitem__, body)) if set(body) <= table.keys() else found[0]

    math = re.sub(r"\\(?:math(?:rm|it|bf|sf|tt)|text(?:rm|it|bf|tt)?)\b", "", math)
    math = re.sub(r"([_^])(?:\{([^{}]+)\}|(.))", script, math.replace("\\ast", "*"))
    if re.search("[_^]", math) or not all(map(_is_symbol, re.findall(r"\\([A-Za-z]+)", math))):
        return None
    return _render(re.sub(r"(\\[A-Za-z]+)|\\?%", lambda m: f"{{{m[0]}}}" if m[1] else "\\%", math))


def _is_symbol(command: str) -> bool:
    spelling = _converters()[1].latex_context.get_macro_spec(command).simplify_repl
    return isinstance(spelling, str) and len(spelling) == 1 and not unicodedata.combining(spelling)


def _render(tex: str) -> str:
    reading, writer = _converters()
    text = str(writer.latex_to_text(tex, latex_context=reading))
    if text.count("%") > tex.count("%"):  # Its template, such as "%s/%s", was left unfilled.
        raise ValueError("a command lacks its arguments")
    return text


@cache
def _converters() -> tuple[Any, Any]:
    logging.getLogger("pylatexenc").addHandler(logging.NullHandler())  # We report errors ourselves.
    reading = latexwalker.get_default_latex_context_db()
    arguments = {"href": "{{", "noopsort": "{", "enquote": "{", "mkbibquote": "{"}
    macros = [macrospec.MacroSpec(name, spec) for name, spec in arguments.items()]
    reading.add_context_category("bibtex", macros=macros, prepend=True)
    spellings = dict.fromkeys([*_SILENT.split(), "noopsort"], "") | _SPELLINGS
    spellings |= {"href": "%(2)s", "enquote": "“%(1)s”", "mkbibquote": "“%(1)s”"}
    writing = latex2text.get_default_latex_context_db()
    macros = [latex2text.MacroTextSpec(name, text) for name, text in spellings.items()]
    writing.add_context_category("bibtex", macros=macros, prepend=True)
    writing.set_unknown_macro_spec(latex2text.MacroTextSpec("", _unknown_command))
    return reading, latex2text.LatexNodes2Text(latex_context=writing)


def _unknown_command(node: Any, l2tobj: Any) -> str:
    """Print an unknown command's arguments or, if it has none, the command itself.

    A command with arguments usually only styles them, but one without stands for a word.
    """
    if arguments := [argument for argument in node.nodeargd.argnlist if argument]:
        return str(l2tobj.nodelist_to_text(arguments))
    if re.match(r"\{[^}]", node.parsing_state.s[node.pos + node.len :]):
        return ""
    return f"\\{node.macroname}{node.macro_post_space}"
