"""Checks of a figure at the size at which it prints."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from platebook._preflight.finding import Issue, quoted
from platebook._preflight.placed_figure import LabelIssue, PlacedFigure
from platebook._text.geometry import Edges, Rect

THINNEST_LINE = 0.5
LEAST_RESOLUTION = 150
LEAST_CONTRAST = 4.5
_BODY_TEXT = 9.45
_AROUND_A_CLASH = 7
# What rounding in the drawing's numbers may take off a size, in points.
_TEXT_ROUNDING, _LINE_ROUNDING = 0.05, 0.005


class _ClashMessages(NamedTuple):
    """The messages for one kind of clash: `sentence` for one, `summary` and `item` for many."""

    sentence: str
    summary: str
    item: str
    hint: str


CLASHES = {
    "label-overlap": _ClashMessages(
        "the label {label} overlaps {other} by {amount}",
        "pairs of labels overlap",
        "{label} and {other}",
        "move them apart, or shorten one",
    ),
    "label-outside-box": _ClashMessages(
        "the label {label} sticks {amount} out of its box",
        "labels leave their boxes",
        "{label} by {amount}",
        "shorten or wrap it, or enlarge the box",
    ),
    "label-outside-figure": _ClashMessages(
        "the label {label} is cut off: it runs {amount} past the figure's {other} edge",
        "labels are cut off at the figure's edge",
        "{label} by {amount} at the {other}",
        "move or shorten it, or enlarge the viewBox",
    ),
    "label-covered": _ClashMessages(
        "{other} covers some of the label {label}",
        "labels are painted over",
        "{label} by {other}",
        "move one of the two",
    ),
    "line-crosses-label": _ClashMessages(
        "{other} crosses the label {label}",
        "labels are crossed by a line",
        "{label} by {other}",
        "move the label, or lead the line around it",
    ),
    "connector-crosses-box": _ClashMessages(
        "{other} runs through the box {label}",
        "connectors run through a box",
        "{other} through {label}",
        "let it leave from another side, or move the box out of its way",
    ),
}


def small_text(placed: PlacedFigure) -> Iterator[Issue]:
    least = placed.book.minimum_text_size
    visible = (label for label in placed.metrics.labels if label.is_visible)
    measured = ((label.size * placed.scale, label.text, label.box) for label in visible)
    sizes = sorted(measured, key=lambda one: one[:2])
    small = [(size, text, box) for size, text, box in sizes if size < least - _TEXT_ROUNDING]
    if not small:
        return
    below = f"below the minimum of {least:g} pt"
    found = [_below_limit(text, "prints at", f"{pt:.1f} pt", below, box) for pt, text, box in small]
    summary = f"of {len(sizes)} labels print below {least:g} pt on {placed.book.paper}"
    hint = _how_to_enlarge(placed, least / small[0][0], "smallest text")
    yield from placed.label_issues(found, summary, hint)


def hairlines(placed: PlacedFigure) -> Iterator[Issue]:
    strokes = ((width * placed.scale, color) for width, color in placed.metrics.strokes)
    thin = Counter(stroke for stroke in strokes if stroke[0] < THINNEST_LINE - _LINE_ROUNDING)
    if thin:
        width, color = min(thin)
        subject = "a line prints" if thin.total() == 1 else f"{thin.total()} lines print"
        message = f"{subject} thinner than {THINNEST_LINE} pt, down to {width:.2f} pt ({color})"
        growth = THINNEST_LINE / max(width, 0.01)
        yield placed.issue(message, _how_to_enlarge(placed, growth, "thinnest line"))


def low_resolution(placed: PlacedFigure) -> Iterator[Issue]:
    dpi = min(placed.metrics.resolutions, default=math.inf) / placed.scale
    if dpi < LEAST_RESOLUTION - 0.5:
        subject = "this image" if placed.figure.pixels else "an image in this figure"
        message = f"{subject} prints at {dpi:.0f} dpi, below {LEAST_RESOLUTION}"
        more = math.ceil(10 * LEAST_RESOLUTION / dpi) / 10
        yield placed.issue(message, f"use vectors, or {more:g} times as many pixels a side")


def low_contrast(placed: PlacedFigure) -> Iterator[Issue]:
    # A covered label is reported as covered, since what covers it is not its background.
    covered = {clash.label for clash in placed.metrics.clashes if clash.code == "label-covered"}
    faint = (
        (math.floor(10 * label.contrast) / 10, label.text, label.colors, label.box)
        for label in placed.metrics.labels
        if label.contrast and label.contrast < LEAST_CONTRAST and label.text not in covered
        # In a collection of ready-made figures, invisible text was hidden on purpose.
        if label.is_visible or placed.book.print_figures
    )
    found = [
        _below_limit(text, "has a contrast of", f"{ratio}:1 ({colors})", "below 4.5:1", box)
        for ratio, text, colors, box in sorted(faint, key=lambda one: one[:3])
    ]
    hint = "darken the text or lighten what is behind it, or the reverse"
    yield from placed.label_issues(found, "labels have a contrast below 4.5:1", hint)


def clashes(code: str, placed: PlacedFigure) -> Iterator[Issue]:
    messages, found = CLASHES[code], []
    for clash in sorted(placed.metrics.clashes, key=lambda clash: -clash.amount):
        if clash.code == code:
            facts = {"other": clash.other, "amount": f"{clash.amount * placed.scale:.1f} pt"}
            x, y = (round(side * placed.scale) for side in clash.at)
            sentence = messages.sentence.format(label=quoted(clash.label), **facts)
            item = messages.item.format(label=quoted(clash.label, 30), **facts)
            where = f"{x} pt from the figure's left and {y} pt from its top"
            box = Rect(*clash.at).grown(_AROUND_A_CLASH / placed.scale).edges
            found.append(LabelIssue(clash.label, f"{sentence} ({where})", item, box))
    yield from placed.label_issues(found, messages.summary, messages.hint)


def _below_limit(text: str, verb: str, value: str, limit: str, box: Edges | None) -> LabelIssue:
    """Word the problem of a label whose measured `value` falls short of `limit`."""
    sentence = f"the label {quoted(text)} {verb} {value}, {limit}"
    return LabelIssue(text, sentence, f"{quoted(text, 30)} at {value}", box)


def _how_to_enlarge(placed: PlacedFigure, growth: float, thing: str) -> str:
    """Word the hint for something too small. If the figure was shrunk, suggest a smaller one."""
    figure, placement = placed.figure, placed.placement
    enlarge = f"make the {thing} {math.ceil(100 * (growth - 1))}% larger"
    too_wide = placement.width > placement.frame.width - 0.5
    if placed.scale >= 0.999:
        return enlarge
    side = "width" if too_wide else "height"
    if placed.source.kind == "python":
        natural, room = (getattr(size, side) for size in (figure, placement))
        shrunk = f"the figure's {side} is {natural:.0f} pt, so it is shrunk to {placed.scale:.0%}"
        return f"{shrunk}: bring it down to {math.floor(room)} pt"
    fitted = f"the figure is shrunk to {placed.scale:.0%}: {enlarge}"
    if figure.text_size and figure.text_size * placed.scale > _BODY_TEXT:
        return fitted  # It is as large as the page's text allows, whatever its sides.
    return f"{fitted}, or cut the drawing's {side} by {math.ceil(100 * (1 - 1 / growth))}%"
