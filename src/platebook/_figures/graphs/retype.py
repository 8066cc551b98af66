"""Set an engine's text again: whole lines, on plain baselines, in the fonts that measured it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from platebook._figures.graphs import lettering
from platebook._figures.graphs.drawing import classes, font_of, fragment
from platebook._figures.graphs.lettering import Line, Run, Style
from platebook._figures.svg.tree import Element, floats, inherited, length

Reader = Callable[[str, Style], list[Line]]
"""Gives the lines that a piece of the engine's text stands for."""

_BASELINE_DROP = {
    **{"middle": 0.28, "central": 0.33, "hanging": 0.78, "text-before-edge": 0.96},
    **{"sub": 0.2, "super": -0.35},
}
_KEPT = {"id", "class", "transform", "opacity", "fill-opacity", "text-decoration", "visibility"}


@dataclass
class _Row:
    holder: Element
    x: float
    y: float
    pieces: list[Run] = field(default_factory=list)


def retype(root: Element, read: Reader, leading: float | None = None) -> None:
    """Replace each `<text>` by a group of lines. `leading` is given if the engine guessed it."""
    for text in list(root.iter("{*}text")):
        parent = text.getparent()
        if parent is None or text.find("{*}textPath") is not None:
            continue
        group = fragment(f"<g>{_drawn(text, read, leading)}</g>")
        for name, value in text.items():
            if name in _KEPT:
                group.set(name, value)
        parent.replace(text, group)


def _drawn(text: Element, read: Reader, leading: float | None) -> str:
    rows = _rows(text)
    lines = [_line(row, read) for row in rows]
    if any("text-outer-tspan" in classes(span) for span in text):
        _stack(rows, lines, leading)
    return "".join(
        lettering.draw(
            line,
            row.x,
            row.y,
            font_of(row.holder),
            inherited(row.holder, "text-anchor", "start"),
            inherited(row.holder, "fill", "black"),
        )
        for row, line in zip(rows, lines, strict=True)
    )


def _rows(text: Element) -> list[_Row]:
    rows: list[_Row] = []
    x = y = 0.0
    *_, wide, high = floats(inherited(text, "viewBox")) or (0, 0)
    for span in text.iter("{*}text", "{*}tspan"):
        font = font_of(span)
        if not rows or {"x", "y", "dy"} & set(span.keys()):
            x = length(span.get("x"), x, em=font.size, whole=wide)
            y = length(span.get("y"), y, em=font.size, whole=high)
            x += length(span.get("dx"), em=font.size)
            y += length(span.get("dy"), em=font.size)
            drop = _BASELINE_DROP.get(inherited(span, "dominant-baseline"), 0)
            drop += _BASELINE_DROP.get(span.get("baseline-shift", ""), 0)
            rows.append(_Row(span, x, y + drop * font.size))
        bold = font.weight >= 600 > font_of(rows[-1].holder).weight
        rows[-1].pieces.append(Run(span.text or "", Style(bold=bold, italic=font.italic)))
        rows[-1].pieces.append(Run(span.tail or "" if span is not text else ""))
    return [row for row in rows if row.holder is not text or lettering.joined(row.pieces)]


def _line(row: _Row, read: Reader) -> Line:
    pieces = lettering.joined(row.pieces)
    lines = [
        line for run in pieces for line in read(str(run.content).replace("\n", " "), run.style)
    ]
    return lettering.joined(run for line in lines for run in line)


def _stack(rows: list[_Row], lines: list[Line], leading: float | None) -> None:
    """Mermaid makes room for a label as we measured it, but would set its rows closer."""
    heights = [sum(lettering.extent(line)) for line in lines]
    top = (leading * len(rows) - sum(heights)) / 2 if leading else 0
    for row, line, height in zip(rows, lines, heights, strict=True):
        row.y = (top + lettering.extent(line)[0]) * font_of(row.holder).size
        top += height
