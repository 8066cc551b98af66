"""Narrow or widen text set in a substitute font, so that it takes the room of the original.

PowerPoint places each run of a line on its own. The start of the next run then tells how wide this
one was, whatever font it was in.
"""

from platebook._figures.svg import tree
from platebook._figures.svg.geometry import lengths, transform_of
from platebook._figures.svg.text import advance, font_of
from platebook._figures.svg.tree import Drawing, Element, font_size, inherited
from platebook._text.geometry import magnification
from platebook._text.scripts import has_cjk
from platebook._text.shaping import runs

_NARROWEST = 0.7
_WIDEST = 1.12
# Gaps between runs, in ems.
_TOUCHING = 0.1
_LESS_THAN_A_SPACE = 0.18
_SPACE = 0.25
_SAME_LINE = 0.55
"""How far a subscript or a superscript may be shifted, in ems."""
_CLINGS = set("-,.:;)，。、：；）")
_NEGLIGIBLE = 0.005


def fit_widths(drawing: Drawing) -> None:
    stretches = {text: _stretch(text, usual) for text, usual in drawing.substituted_texts.items()}
    for text, stretch in stretches.items():
        # Lines that start at several places have no one point to be scaled about.
        starts = {x for span in text.iter() for x in lengths(span, "x", font_size(span))}
        one_line = not any(span.get("y") or span.get("dy") for span in text.iterdescendants())
        if abs(stretch - 1) > _NEGLIGIBLE and (len(starts) <= 1 or one_line):
            squeeze(text, stretch, starts.pop() if len(starts) == 1 else _start(text)[0])


def squeeze(text: Element, stretch: float, pivot: float) -> None:
    """Scale a text's width about the line x = pivot."""
    matrix = tree.written(stretch, 0, 0, 1, pivot * (1 - stretch), 0)
    tree.append_transform(text, f"matrix({matrix})")


def _stretch(text: Element, usual: float) -> float:
    """The factor for a text's width. `usual` is the typical one for its font."""
    parts = [(span, span.text) for span in text.iter() if span.text]
    parts += [(span, child.tail) for span in text.iter() for child in span if child.tail]
    words = "".join(part for _, part in parts)
    if has_cjk(words):
        usual = 1  # Chinese characters are one em wide in every font.
    following = text.getnext()
    if following is None or (room := _room(text, following)) is None:
        return usual
    width = sum(advance(run, face, s) for s, part in parts for face, run in runs(part, font_of(s)))
    if width <= 0 or room / width < _NARROWEST:
        return usual
    size, exact, widest = font_size(text), room / width, usual * _WIDEST
    slack, joint = (room - width * usual) / size, words[-1:] + tree.words_in(following)[:1]
    if slack > _TOUCHING and len(words) > 1 and joint.isascii() and joint.isalnum():
        # PowerPoint drops the space that ends a run, but leaves its room.
        return min(usual, max((room - _SPACE * size) / width, usual / _WIDEST))
    if slack < _LESS_THAN_A_SPACE or (joint[1:] in _CLINGS and exact < widest):
        return min(exact, widest)
    return usual


def _room(text: Element, following: Element) -> float | None:
    """The distance to the next element, if that is a text which continues this one's line."""
    if following.tag != tree.tag("text"):
        return None
    if any(inherited(each, "text-anchor", "start") != "start" for each in (text, following)):
        return None
    if any(span.get("y") or span.get("dy") or span.get("dx") for span in text.iterdescendants()):
        return None
    here, there = transform_of(text), transform_of(following)
    if magnification(here) ** 2 < 1e-9:
        return None
    x, y = here.inverse().transformPoint(there.transformPoint(_start(following)))
    left, baseline = _start(text)
    return float(x - left) if abs(y - baseline) < _SAME_LINE * font_size(text) else None


def _start(text: Element) -> tuple[float, float]:
    x, y = (next(iter(lengths(text, name, font_size(text))), 0) for name in "xy")
    return x, y
