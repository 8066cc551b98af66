"""Errors and warnings that point at the line of the figure's code that caused them."""

import sys
from collections.abc import Collection, Sized
from pathlib import Path
from typing import NamedTuple, TypeVar

from platebook._base.diagnostics import SourceError, did_you_mean

T = TypeVar("T", bound=str)


class SourceLine(NamedTuple):
    """The line that made an element. It is recorded then, as layout errors are found later."""

    file: str
    line: int

    def error(self, message: str, hint: str) -> SourceError:
        return SourceError(message, hint, self.line, Path(self.file))


class Flaw(NamedTuple):
    """A warning about something that can be drawn, but not well."""

    message: str
    hint: str
    origin: SourceLine
    code: str


def caller() -> SourceLine:
    """The innermost line on the call stack that is outside the kit."""
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    return SourceLine(frame.f_code.co_filename, frame.f_lineno)


def one_of(what: str, value: T, choices: Collection[str]) -> T:
    if not isinstance(value, str) or value not in choices:
        listed = f"use one of: {', '.join(choices)}"
        raise SourceError(f"unknown {what} {value!r}", did_you_mean(str(value), choices, listed))
    return value


def require_count(what: str, items: Sized, count: int) -> None:
    if len(items) != count:
        raise SourceError(f"{what} has {len(items)} entries, not {count}", "give one for each")
