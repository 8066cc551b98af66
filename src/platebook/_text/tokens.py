"""TeX as a stream of tokens, from which arguments are read as TeX reads them."""

import re
from collections.abc import Iterable, Sequence

from platebook._base.diagnostics import SourceError

# A plate's `{{ value }}` is one token, so that it keeps its braces as a macro's argument.
_TOKEN = re.compile(r"(?s)\\[a-zA-Z]+|\\.|%[^\n]*\n?|\{\{ +\w+(?::[^{}]*?)? +\}\}|#[#1-9]|.")
_CONTROL_WORD = re.compile(r"\\[a-zA-Z]+")


def tokenize(tex: str) -> list[str]:
    return _TOKEN.findall(tex)


def join(tokens: Iterable[str]) -> str:
    """Joins tokens, with a space wherever a letter would run into the name of a command."""
    pieces = [""]
    for token in tokens:
        pieces += [" ", token] if token.isalpha() and is_word(pieces[-1]) else [token]
    return "".join(pieces)


def is_word(token: str) -> bool:
    return bool(_CONTROL_WORD.fullmatch(token))


def is_blank(token: str) -> bool:
    return token.isspace() or token.startswith("%")


class TokenStream:
    def __init__(self, tokens: Sequence[str]) -> None:
        self._reversed = list(reversed(tokens))
        self.pushed = 0
        """The number of tokens pushed so far, by which endless macro expansion is detected."""

    def __len__(self) -> int:
        return len(self._reversed)

    def pop(self) -> str:
        return self._reversed.pop()

    def push(self, tokens: Sequence[str]) -> None:
        """Have `tokens` read next."""
        self._reversed += reversed(tokens)
        self.pushed += len(tokens) + bool(tokens)

    def skip_blanks(self) -> None:
        while self and is_blank(self._reversed[-1]):
            self.pop()

    def peek(self) -> str:
        """The next token that is not blank, or "" at the end."""
        return next((token for token in reversed(self._reversed) if not is_blank(token)), "")

    def accept(self, token: str) -> bool:
        if found := self.peek() == token:
            self.skip_blanks()
            self.pop()
        return found

    def argument(self, command: str) -> list[str]:
        """One token, or a group without its braces."""
        if self.peek() in {"", "}"}:
            raise SourceError(f"bad TeX: {command} lacks an argument", "add it, in braces")
        self.skip_blanks()
        return self.until(["}"], command) if self.accept("{") else [self.pop()]

    def name(self, command: str) -> str:
        return join(self.argument(command)).strip()

    def optional(self, command: str) -> list[str] | None:
        return self.until(["]"], command) if self.accept("[") else None

    def until(self, end: Sequence[str], command: str) -> list[str]:
        """What comes before `end`, which is looked for outside braces and is dropped."""
        taken: list[str] = []
        depth = 0
        while self and depth >= 0:
            taken.append(token := self.pop())
            if not depth and taken[-len(end) :] == list(end):
                return taken[: -len(end)]
            depth += (token == "{") - (token == "}")
        raise SourceError(f"bad TeX: {command} lacks its closing {join(end)}", "add it")
