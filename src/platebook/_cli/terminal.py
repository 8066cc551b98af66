"""What the command line prints: progress, diagnostics, findings and the closing summary."""

import json
import sys
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, TextIO

from platebook._base.diagnostics import Diagnostic, counted, display_path

if TYPE_CHECKING:
    from platebook import Result

_CLEAR_LINE = "\r\x1b[K"
_BAR_WIDTH = 24
_JSON_FORMAT = 1


class ProgressLine:
    """One line that is rewritten in place on a terminal, and silent anywhere else."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream if stream.isatty() else None

    def __enter__(self) -> "ProgressLine":
        return self

    def __exit__(self, *_: object) -> None:
        self._write("")

    def show(self, activity: str, done: int, total: int) -> None:
        bar = ("#" * (_BAR_WIDTH * done // total)).ljust(_BAR_WIDTH, "-")
        self._write(f"{activity} [{bar}] {done}/{total}")

    def _write(self, text: str) -> None:
        if self._stream:
            print(_CLEAR_LINE + text, end="", file=self._stream, flush=True)


def print_diagnostics(diagnostics: Sequence[Diagnostic], closing: str = "") -> None:
    for diagnostic in diagnostics:
        print(diagnostic, file=sys.stderr)
    if closing:
        print(f"{_tally(diagnostics)}. {closing}", file=sys.stderr)


def print_summary(result: "Result") -> None:
    for note in result.notes:
        _print_safely(note)
    for file in result.files:
        pages = "" if file.pages is None else f"{counted(file.pages, 'page')}, "
        _print_safely(f"Wrote {display_path(file.path)} ({pages}{_size(file.size)})")


def print_findings(result: "Result", as_json: bool) -> None:
    """Print the result of `platebook check`: a count of the findings, or one JSON document."""
    if as_json:
        findings = list(map(_finding_json, result.diagnostics))
        print(json.dumps({"format": _JSON_FORMAT, "ok": result.ok, "findings": findings}, indent=2))
    else:
        print_diagnostics(result.diagnostics)
        verdict = "Passed" if result.ok else "Failed"
        print(f"{verdict}: {_tally(result.diagnostics) or 'no findings'}.")


def _finding_json(found: Diagnostic) -> dict[str, object]:
    return {
        "severity": found.severity,
        "code": found.code,
        "path": display_path(found.place.path),
        "line": found.place.line,
        "message": found.message,
        "hint": found.hint,
        **{name: getattr(found, name, "") or None for name in ("plate", "language", "label")},
    }


def _tally(diagnostics: Sequence[Diagnostic]) -> str:
    counts = Counter(diagnostic.severity for diagnostic in diagnostics)
    return ", ".join(counted(count, severity) for severity, count in sorted(counts.items()))


def _size(size: int) -> str:
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{max(size / 1e3, 1):.0f} kB"


def _print_safely(text: str) -> None:
    """Escape what the terminal cannot encode, so that a Chinese file name does not fail a build."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))
