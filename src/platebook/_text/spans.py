"""Styled runs of text and formulas, as the kit and the map set them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from platebook._text.formula import Formula
from platebook._text.shaping import Font, width


@dataclass(frozen=True)
class Span:
    """Text in one style, or a formula. A formula's `text` is only a placeholder."""

    text: str
    font: Font
    color: str
    href: str = ""
    formula: Formula | None = None

    @property
    def width(self) -> float:
        return self.formula.width * self.font.size if self.formula else width(self.text, self.font)


Line = tuple[Span, ...]


def line_width(line: Iterable[Span]) -> float:
    return sum(span.width for span in line)


def joined(spans: Iterable[Span]) -> Line:
    """Neighbors of one style as one span, so that they are kerned and selected together."""
    line: list[Span] = []
    for style, group in groupby(spans, lambda s: (s.font, s.color, s.href, s.formula)):
        alike = list(group)
        line += alike if style[-1] else [Span("".join(span.text for span in alike), *style)]
    return tuple(span for span in line if span.text)


def joined_width(spans: Iterable[Span]) -> float:
    return line_width(joined(spans))
