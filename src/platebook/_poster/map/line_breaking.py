"""How the map breaks lines: it keeps Chinese clauses whole, and prefers to break at a pause."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from platebook._text.line_breaking import ZERO_WIDTH_SPACE, fill, may_break, split, trimmed, words
from platebook._text.scripts import has_cjk
from platebook._text.spans import Line, Span, joined, line_width

_PAUSE = tuple("，；：、,;:")
_CLAUSE_END = (*"，。、；：！？", ZERO_WIDTH_SPACE)


def wrap(spans: Iterable[Span], measure: float) -> list[Line]:
    """As much on each line as fits. A word that is wider than `measure` sticks out."""
    return _filled(_clauses(_pieces(spans), measure), measure)


def balance(spans: Line, measure: float, aim: float | None = None) -> list[Line]:
    """As few lines as `wrap` gives, of even length, and broken at a pause if one is handy.
    With `aim`, the lines are no longer than that, where clean breaks allow it."""
    clauses, longest = list(_clauses(_pieces(spans), measure)), min(aim or measure, measure)
    options = [_filled(clauses, longest * (1 - step / 40)) for step in range(21)]

    def unevenness(lines: list[Line]) -> float:
        pauses = sum(line[-1].text.endswith(_PAUSE) for line in lines[:-1] if line)
        return max(map(line_width, lines), default=0) - pauses * longest / 3

    return min((lines for lines in options if len(lines) == len(options[0])), key=unevenness)


def without_hints(spans: Iterable[Span]) -> list[Span]:
    """Remove the zero-width spaces with which authors mark good places to break."""
    return [replace(span, text=span.text.replace(ZERO_WIDTH_SPACE, "")) for span in spans]


def _filled(clauses: Iterable[list[Span]], measure: float) -> list[Line]:
    return [joined(line) for line in fill(clauses, line_width, measure)]


def _pieces(spans: Iterable[Span]) -> list[Span]:
    return [
        replace(s, text=text) for s in spans for text in ([s.text] if s.formula else split(s.text))
    ]


def _clauses(pieces: list[Span], measure: float, risk: int = 0) -> Iterator[list[Span]]:
    """Group the pieces that stay on one line. A group wider than `measure` is cut at riskier
    places."""
    for clause in words(pieces, lambda a, b: may_break(a, b) and _risk(a, b) <= risk):
        if risk < 2 and line_width(trimmed(without_hints(clause))) > measure:
            yield from _clauses(clause, measure, risk + 1)
        else:
            yield without_hints(clause)


def _risk(word: list[Span], following: Span) -> int:
    """How likely a break here is to split a term: 0 if it is safe, 1 at a space in Chinese (as
    in "KL 散度"), and 2 between Chinese characters."""
    before = "".join(span.text for span in word[-2:])
    visible = before.rstrip(" ")
    if visible.endswith(_CLAUSE_END) or not has_cjk(visible[-1:] + following.text[0]):
        return 0
    return 1 if before.endswith(" ") else 2
