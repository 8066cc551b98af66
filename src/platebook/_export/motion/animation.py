"""Lays out an animation: one SVG with a title, the figure and a caption panel, and its tracks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from platebook._document.figure import Figure
from platebook._export.items import Captions, ExportItem
from platebook._export.motion.parts import split_into_layers
from platebook._export.motion.schedule import FADE, Interval, Scheduler
from platebook._export.motion.tracks import Track
from platebook._export.outlines import outlined, read
from platebook._figures.graphs.drawing import fragment
from platebook._figures.svg.tree import Element, add, discard, floats, tag, update, written
from platebook._text.geometry import Rect
from platebook._text.palette import WHITE, palette
from platebook._text.scripts import has_cjk
from platebook.kit import FULL_WIDTH
from platebook.kit._richtext import RichText

_MARGIN, _PAD, _BADGE = 14, 9, 17
WIDTH = FULL_WIDTH + 2 * _MARGIN
_TALLEST_ENLARGED, _MOST_ENLARGED = 420, 1.4
# Seconds for which the whole figure shows before the first step.
_OPENING = 3.0
_LETTERS_A_SECOND = 27


@dataclass(frozen=True)
class Animation:
    root: Element
    """The SVG. Its unit is the point, and it is `WIDTH` wide."""
    height: float
    layers: list[Element]
    """All that it draws, from back to front, apart from the `effects` over them."""
    effects: Element
    tracks: list[Track]
    seconds: float


def figure_scale(figure: Figure) -> float:
    """The scale at which the figure fills the width. A small one is enlarged only so far."""
    enlarged = min(max(1, _TALLEST_ENLARGED / figure.height), _MOST_ENLARGED)
    return min(FULL_WIDTH / figure.width, enlarged)


def place(figure: Figure, root: Element, x: float, y: float, scale: float) -> Element:
    """Appends the figure to `root` as a group, with its upper left corner at (x, y)."""
    group = outlined(figure) if figure.svg is None else read(figure.svg.encode())
    left, top, across, down = floats(group.get("viewBox"))
    a, d = scale * figure.width / across, scale * figure.height / down
    group.tag = tag("g")
    discard(group, "viewBox", "width", "height", "preserveAspectRatio", "role", "version")
    group.set("transform", f"matrix({written(a, 0, 0, d, x - left * a, y - top * d)})")
    root.append(group)
    return group


def empty_svg(width: float, height: float) -> Element:
    root = read(b'<svg xmlns="http://www.w3.org/2000/svg"/>')
    size = {"width": f"{written(width)}pt", "height": f"{written(height)}pt"}
    update(root, viewBox=written(0, 0, width, height), **size)
    return root


def animation_of(item: ExportItem) -> Animation:
    captions, figure = item.captions, item.figure
    assert captions is not None
    scale, title = figure_scale(figure), RichText(captions.title, 12.5, bold=True, limit=390)
    top = _MARGIN + title.height + 10
    root = empty_svg(WIDTH, 1)
    split = split_into_layers(place(figure, root, (WIDTH - figure.width * scale) / 2, top, scale))
    words = _step_captions(captions, split.steps, split.numbered)
    schedule = Scheduler(split, root, _OPENING, weight=min(scale, 1))
    intervals = [schedule.add_step(step, _reading_time(text)) for step, _, text in words]
    seconds = schedule.finish()

    fixed = add(root, "g")
    _write(fixed, title, _MARGIN, _MARGIN - 2)
    schedule.layers.append(fixed)
    bottom = top + figure.height * scale + 12
    texts = [(None, captions.summary), *(w[1:] for w in words)]
    caption_layers, bottom = _panel(root, fixed, texts, bottom)
    if captions.credit:
        credit = RichText(captions.credit, 7.5, palette().muted, limit=FULL_WIDTH)
        _write(fixed, credit, WIDTH - _MARGIN - credit.width, bottom - 6)
        bottom += credit.height - 1
    progress = list(_progress_bar(root, fixed, intervals))
    tracks = [*_caption_tracks(caption_layers, intervals, seconds), *progress]
    root.append(schedule.effects)
    update(root, viewBox=written(0, 0, WIDTH, bottom), height=f"{written(bottom)}pt")
    layers = [*schedule.layers, *caption_layers, *(track.elements[0] for track in progress)]
    return Animation(root, bottom, layers, schedule.effects, [*schedule.tracks, *tracks], seconds)


def _step_captions(
    captions: Captions, steps: int, numbered: bool
) -> list[tuple[int, int | None, str]]:
    """For each interval: the step to play, the number on its badge, and its caption."""
    if not numbered:  # Play its flow once, then show each sentence over the whole figure.
        flow = [(1, None, captions.summary)] if steps else []
        return [*flow, *((0, n, text) for n, text in enumerate(captions.sentences, 1))]
    texts = [*captions.sentences, *[""] * (steps - len(captions.sentences))]
    return [(n, n if text else None, text) for n, text in enumerate(texts, 1)]


def _reading_time(text: str) -> float:
    """A Chinese character takes as long as three letters, and a formula as a long word."""
    letters = re.sub(r"\$[^$]*\$", "x" * 10, text)
    return 1.2 + sum(3 if has_cjk(letter) else 1 for letter in letters) / _LETTERS_A_SECOND


def _write(parent: Element, text: RichText, x: float, y: float, ground: str = WHITE) -> None:
    parent.append(fragment(f"<g>{text.svg(Rect(x, y, *text.size), ground, align=0)}</g>"))


def _panel(
    root: Element, fixed: Element, entries: list[tuple[int | None, str]], top: float
) -> tuple[list[Element], float]:
    """Draws the caption panel. Returns a layer for each caption, and the y where the panel ends."""
    if not any(text for _, text in entries):
        return [], top
    indents = [_PAD + (_BADGE + 7 if number else 2) for number, _ in entries]
    texts = [
        RichText(text, 11, limit=FULL_WIDTH - indent - _PAD)
        for (_, text), indent in zip(entries, indents, strict=True)
    ]
    height = max(_BADGE, *(text.height for text in texts)) + 2 * _PAD
    accent, panel = palette().roles["accent"].stroke, palette().panel
    add(fixed, "rect", x=_MARGIN, y=top, width=FULL_WIDTH, height=height, rx=5, fill=panel)
    layers, middle = [add(root, "g") for _ in entries], top + height / 2
    for layer, (number, _), text, indent in zip(layers, entries, texts, indents, strict=True):
        if number:
            x, digits = _MARGIN + _PAD + _BADGE / 2, RichText(str(number), 11, WHITE, bold=True)
            add(layer, "circle", cx=x, cy=middle, r=_BADGE / 2, fill=accent)
            _write(layer, digits, x - digits.width / 2, middle - digits.height / 2, accent)
        _write(layer, text, _MARGIN + indent, middle - text.height / 2, panel)
    return layers, top + height + 11


def _caption_tracks(
    entries: list[Element], intervals: list[Interval], seconds: float
) -> list[Track]:
    """Fades each caption out before the next fades in. The summary shows first and last."""
    tracks = [Track.opacity([layer], float(not n)) for n, layer in enumerate(entries)]
    times = [*(interval.start for interval in intervals), seconds - FADE]
    for old, new, time in zip(tracks, tracks[1:] + tracks[:1], times, strict=False):
        old.change(time, FADE / 2, 0)
        new.change(time + FADE / 2, FADE / 2, 1)
    return tracks


def _progress_bar(root: Element, fixed: Element, intervals: list[Interval]) -> Iterator[Track]:
    """Draws a dash for each step in the upper right corner. Its track lights it from then on."""
    for n, interval in enumerate(intervals if intervals[1:] else ()):
        pitch = min(14, 84 / len(intervals))
        x = WIDTH - _MARGIN - (len(intervals) - n - 0.2) * pitch
        dash = {"x": x, "y": _MARGIN + 5, "width": pitch * 0.8, "height": 3.5, "rx": 1.75}
        add(fixed, "rect", None, **dash, fill=palette().rule)
        track = Track.opacity([layer := add(root, "g")], 0)
        add(layer, "rect", None, **dash, fill=palette().roles["accent"].stroke)
        track.change(interval.start, FADE, 1)
        track.change(intervals[-1].end, FADE, 0)
        yield track
