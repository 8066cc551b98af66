"""TeX's macros, expanded here so that each formula reaches MathJax whole and leaves no state."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from platebook._base import limits
from platebook._base.diagnostics import SourceError
from platebook._text.palette import Palette, palette
from platebook._text.tokens import TokenStream, is_blank, is_word, join, tokenize

_COMMAND = re.compile(r"\\[a-zA-Z]+|\\.")
_MOST_STEPS = 10 * limits.TEX_CHARACTERS
_COLORING = {r"\color", r"\textcolor", r"\colorbox"}
_FULL_COLOR = {"rgb": 1, "RGB": 255, "gray": 1}
# In `\hat\x`, the accent is over all that \x stands for, so these need braces put in.
_TAKES_TWO = re.compile(r"\\([cdt]?frac|[dt]?binom|overset|underset|stackrel)")
_TAKES_ONE = re.compile(
    r"\\(math[a-z]+|text(rm|bf|it|sf|tt|up)?|(wide)?(hat|tilde|check)|d+ot|bar|vec|breve|acute"
    r"|grave|(over|under)(line|brace|\w+arrow)|sqrt|bm|pmb|boldsymbol|boxed|[bx]?cancel|pmod"
    r"|[hv]?phantom|operatorname)"
)


class _Original(str):
    """A command that `\\let` saved. It keeps MathJax's meaning, whatever is defined later."""


@dataclass(frozen=True)
class _Macro:
    body: Sequence[str]
    ends: Sequence[Sequence[str]] = ()
    """For each parameter, the tokens that `\\def` says end it, if any."""
    default: Sequence[str] | None = None
    """Makes the first parameter optional."""
    prefix: Sequence[str] = ()

    def __call__(self, name: str, rest: TokenStream) -> Sequence[str]:
        if not all(map(rest.accept, self.prefix)):
            raise SourceError(f"bad TeX: {name} must be followed by {join(self.prefix)}")
        values: dict[str, Sequence[str]] = {"##": "#"}
        for number, end in enumerate(self.ends, 1):
            if number == 1 and self.default is not None:
                given = rest.optional(name)
                values["#1"] = self.default if given is None else given
            else:
                values[f"#{number}"] = rest.until(end, name) if end else rest.argument(name)
        filled = [piece for token in self.body for piece in values.get(token, (token,))]
        return tokenize(join(filled)) if "##" in self.body else filled


@dataclass(frozen=True)
class _Delimiters:
    left: Sequence[str]
    right: Sequence[str]

    def __call__(self, name: str, rest: TokenStream) -> Sequence[str]:
        size = join(rest.optional(name) or ()).strip()
        sizes = [f"{size}l", f"{size}r"] if size else [r"\mathopen", r"\mathclose"]
        left, right = [r"\left", r"\right"] if rest.accept("*") else sizes
        return [left, *self.left, *rest.argument(name), right, *self.right]


class Macros:
    """The definitions in force. Expanding a formula adds its own, for the formulas after it."""

    def __init__(self, preamble: str = "", theme: Palette | None = None) -> None:
        self._color_macros = (theme or palette()).color_macros
        self._macros: dict[str, Callable[[str, TokenStream], Sequence[str]]] = {}
        self._colors: dict[str, str] = {}
        self.learn(preamble)

    def expand(self, tex: str) -> str:
        """`tex` without its definitions, and with no defined macro left. Raises `SourceError`."""
        if not any(map(self._may_change, _COMMAND.findall(tex))):
            return tex
        return join(self._expand(tokenize(tex))).strip()

    def learn(self, preamble: str) -> None:
        """Take the definitions from a LaTeX preamble, and pass over what only LaTeX can read."""
        rest = TokenStream(tokenize(preamble))
        while rest:
            if (token := rest.pop()) in _DEFINERS:
                with suppress(SourceError):
                    _DEFINERS[token](self, token, rest)

    def _may_change(self, command: str) -> bool:
        is_named = bool(self._macros or self._colors) and command in {r"\begin", *_COLORING}
        return is_named or command in self._macros or command in _DEFINERS

    def _expand(self, tokens: Sequence[str]) -> list[str]:
        rest, done = TokenStream(tokens), []
        while rest:
            start, token = len(tokens) - len(rest), rest.pop()
            try:
                if token in _DEFINERS:
                    _DEFINERS[token](self, token, rest)
                elif token.startswith("\\") and (name := self._defined(token, rest)):
                    rest.push(self._macros[name](name, rest))
                else:
                    done.append(token)
                    if is_word(token):
                        self._prepare_arguments(token, rest)
            except SourceError as error:
                line = "".join(tokens[: max(start, 0)]).count("\n") + 1
                raise SourceError(error.message, error.hint, line) from None
            if rest.pushed > _MOST_STEPS:
                message = f"bad TeX: {token} expands without end, as a recursive macro does"
                raise SourceError(message, r"to build on a command's old meaning, \let it first")
        return done

    def _defined(self, command: str, rest: TokenStream) -> str:
        """The name of the macro or environment that starts here, if it is one of the author's."""
        if command in {r"\begin", r"\end"} and rest.peek() == "{":
            environment = rest.argument(command)
            if (name := f"{command}{{{join(environment)}}}") in self._macros:
                return name
            rest.push(["{", *environment, "}"])
        elif command in self._macros and not isinstance(command, _Original):
            if is_word(command):
                rest.skip_blanks()
            return command
        return ""

    def _prepare_arguments(self, command: str, rest: TokenStream) -> None:
        """Resolves a color's name, and puts braces around an argument that is a macro."""
        if command in _COLORING and rest.peek() == "{":
            color = rest.argument(command)
            rest.push(["{", *self._colors.get(join(color), color), "}"])
        takes_one = command in self._color_macros or bool(_TAKES_ONE.fullmatch(command))
        count = 2 if _TAKES_TWO.fullmatch(command) else takes_one
        arguments: list[str] = []
        while count and (first := rest.peek()) not in {"", "[", "}"}:
            macro = self._macros.get(first)
            braced = first == "{" or (isinstance(macro, _Macro) and not macro.ends)
            argument = rest.argument(command)
            arguments += ["{", *argument, "}"] if braced else argument
            count -= 1
        rest.push(arguments)

    def _command(self, definer: str, rest: TokenStream) -> None:
        rest.accept("*")
        name, macro = _new_name(definer, rest), _with_parameters(definer, rest)
        if definer != r"\providecommand" or name not in self._macros:
            self._macros[name] = macro

    def _environment(self, definer: str, rest: TokenStream) -> None:
        rest.accept("*")
        name = rest.name(definer)
        self._macros[rf"\begin{{{name}}}"] = _with_parameters(definer, rest)
        self._macros[rf"\end{{{name}}}"] = _Macro(rest.argument(definer))

    def _def(self, definer: str, rest: TokenStream) -> None:
        name = _new_name(definer, rest)
        rest.skip_blanks()
        ends: list[list[str]] = [[]]
        for token in rest.until(["{"], definer):
            if re.fullmatch(r"#\d", token):
                ends.append([])
            elif not is_blank(token):
                ends[-1].append(token)
        body = rest.until(["}"], definer)
        body = self._expand(body) if definer in {r"\edef", r"\xdef"} else body
        self._macros[name] = _Macro(body, ends[1:], prefix=ends[0])

    def _let(self, definer: str, rest: TokenStream) -> None:
        name = _new_name(definer, rest)
        rest.accept("=")
        old = rest.name(definer)
        self._macros[name] = self._macros.get(old) or _Macro([_Original(old)])

    def _operator(self, definer: str, rest: TokenStream) -> None:
        star = ["*"] * rest.accept("*")
        name = _new_name(definer, rest)
        self._macros[name] = _Macro([r"\operatorname", *star, "{", *rest.argument(definer), "}"])

    def _delimiters(self, definer: str, rest: TokenStream) -> None:
        name = _new_name(definer, rest)
        self._macros[name] = _Delimiters(rest.argument(definer), rest.argument(definer))

    def _color(self, definer: str, rest: TokenStream) -> None:
        name, model, value = (rest.name(definer) for _ in range(3))
        try:
            if model != "HTML":
                shares = [float(n) / _FULL_COLOR[model] for n in value.split(",")]
                value = bytes(round(255 * share) for share in (shares * 3)[:3]).hex()
        except (KeyError, ValueError, OverflowError):
            hint = "use rgb or gray from 0 to 1, RGB from 0 to 255, or HTML"
            raise SourceError(f"bad TeX: cannot read the color {name!r}", hint) from None
        self._colors[name] = f"#{value}"


def _new_name(definer: str, rest: TokenStream) -> str:
    name = rest.name(definer)
    name = f"\\{name}" if name.isalpha() else name  # MathJax forgives a missing backslash.
    if not _COMMAND.fullmatch(name):
        hint = r"a macro's name is a backslash and letters, as in \mean"
        raise SourceError(f"bad TeX: {definer} cannot define '{name}'", hint)
    return name


def _with_parameters(definer: str, rest: TokenStream) -> _Macro:
    count = join(rest.optional(definer) or "0").strip()
    if not re.fullmatch("[0-9]", count):
        raise SourceError(f"bad TeX: {definer} takes 0 to 9 parameters, not {count!r}")
    default = rest.optional(definer)
    return _Macro(rest.argument(definer), [()] * int(count), default)


_DEFINERS: dict[str, Callable[[Macros, str, TokenStream], None]] = {
    **dict.fromkeys((r"\newcommand", r"\renewcommand", r"\providecommand"), Macros._command),
    **dict.fromkeys((r"\newenvironment", r"\renewenvironment"), Macros._environment),
    **dict.fromkeys((r"\def", r"\gdef", r"\edef", r"\xdef"), Macros._def),
    r"\DeclareRobustCommand": Macros._command,
    r"\DeclareMathOperator": Macros._operator,
    r"\DeclarePairedDelimiter": Macros._delimiters,
    r"\definecolor": Macros._color,
    r"\let": Macros._let,
    r"\global": lambda *_: None,  # Every definition is global.
}


def only_defines(tex: str) -> bool:
    with suppress(SourceError):
        return defines(tex) and all(map(is_blank, tokenize(Macros().expand(tex))))
    return False


def defines(tex: str) -> bool:
    return any(command in _DEFINERS for command in _COMMAND.findall(tex))
