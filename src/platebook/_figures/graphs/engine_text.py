"""Replace a layout engine's text by plain lines, in the fonts that it was measured with."""

from collections.abc import Callable
from dataclasses import dataclass, field

from platebook._figures.graphs import rich_text
from platebook._figures.graphs.drawing import classes, engine_font, fragment
from platebook._figures.graphs.rich_text import Line, Run, Style
from platebook._figures.svg.tree import Element, floats, inherited, length

Reader = Callable[[str, Style], list[Line]]
"""Gives the lines that a piece of the engine's text stands for."""

_BASELINE_DROP = {
    **{"middle": 0.28, "central": 0.33, "hanging": 0.78, "text-before-edge": 0.96},
    **{"sub": 0.2, "super": -0.35},
}
_KEPT = {"id", "class", "transform", "opacity", "fill-opacity", "text-decoration", "visibility"}


@dataclass
class _TextRow:
    holder: Element
    x: float
    y: float
    pieces: list[Run] = field(default_factory=list)


def replace_text(root: Element, read: Reader, leading: float | None = None) -> None:
    """Replace each `<text>` by a group of lines. `leading` is given if the engine guessed it."""
    for text in list(root.iter("{*}text")):
        parent = text.getparent()
        if parent is None or text.find("{*}textPath") is not None:
            continue
        group = fragment(f"<g>{_drawn(text, read, leading)}</g>")
        group.attrib.update({name: value for name, value in text.items() if name in _KEPT})
        parent.replace(text, group)


def _drawn(text: Element, read: Reader, leading: float | None) -> str:
    rows = _rows(text)
    lines = [_line(row, read) for row in rows]
    if any("text-outer-tspan" in classes(span) for span in text):
        _stack(rows, lines, leading)
    markup = ""
    for row, line in zip(rows, lines, strict=True):
        anchor = inherited(row.holder, "text-anchor", "start")
        color = inherited(row.holder, "fill", "black")
        markup += rich_text.draw(line, row.x, row.y, engine_font(row.holder), anchor, color)
    return markup


def _rows(text: Element) -> list[_TextRow]:
    rows: list[_TextRow] = []
    x = y = 0.0
    *_, wide, high = floats(inherited(text, "viewBox")) or (0, 0)
    for span in text.iter("{*}text", "{*}tspan"):
        font = engine_font(span)
        if not rows or {"x", "y", "dy"} & set(span.keys()):
            x = length(span.get("x"), x, em=font.size, whole=wide)
            y = length(span.get("y"), y, em=font.size, whole=high)
            x += length(span.get("dx"), em=font.size)
            y += length(span.get("dy"), em=font.size)
            drop = _BASELINE_DROP.get(inherited(span, "dominant-baseline"), 0)
            drop += _BASELINE_DROP.get(span.get("baseline-shift", ""), 0)
            rows.append(_TextRow(span, x, y + drop * font.size))
        bold = font.weight >= 600 > engine_font(rows[-1].holder).weight
        rows[-1].pieces.append(Run(span.text or "", Style(bold=bold, italic=font.italic)))
        rows[-1].pieces.append(Run(span.tail or "" if span is not text else ""))
    return [row for row in rows if row.holder is not text or rich_text.joined(row.pieces)]


def _line(row: _TextRow, read: Reader) -> Line:
    pieces = ((str(run.content), run.style) for run in rich_text.joined(row.pieces))
    lines = (line for text, style in pieces for line in read(text.replace("\n", " "), style))
    return rich_text.joined(run for line in lines for run in line)


def _stack(rows: list[_TextRow], lines: list[Line], leading: float | None) -> None:
    """Space a label's rows as we measured them. Mermaid reserves that room but sets them closer."""
    heights = [sum(rich_text.extent(line)) for line in lines]
    top = (leading * len(rows) - sum(heights)) / 2 if leading else 0
    for row, line, height in zip(rows, lines, heights, strict=True):
        row.y = (top + rich_text.extent(line)[0]) * engine_font(row.holder).size
        top += height
