"""Printed runs of text and math, joined again into labels that draw.io can edit."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from itertools import groupby, pairwise

from platebook._figures.graphs.drawing import matrix
from platebook._figures.svg.text import font_of
from platebook._figures.svg.tree import Element, floats, inherited, length
from platebook._preflight.svg_shapes import paint
from platebook._preflight.svg_text import text_spans
from platebook._text import shaping
from platebook._text.faces import ARIAL_LIKE, MONO
from platebook._text.formula import numbers
from platebook._text.geometry import Rect
from platebook._text.scripts import has_cjk
from platebook._text.shaping import Font
from platebook._text.tex import without_macros

# A draw.io file cannot embed fonts. Most systems have one with Helvetica's widths, which is as wide
# as the book's font at these shares of its size.
FAMILY, _CODE_FAMILY = "Helvetica", "Courier New"
_LATIN_SHARE, _CHINESE_SHARE = 0.91, 0.97
_MATH_SCALE = 1.18  # draw.io's MathJax matches the x-height of the text around it.
_ASCENT, _DESCENT = 0.95, 0.27
_SPACE = 0.12
_STARTS_MATH = re.compile(r"`|\$\$|\\[(\[]|\\begin")


@dataclass(frozen=True)
class TextStyle:
    size: float
    color: str
    bold: bool = False
    italic: bool = False
    code: bool = False
    tags: tuple[str, ...] = ()


@dataclass(frozen=True)
class TextRun:
    text: str
    look: TextStyle
    box: Rect
    baseline: float
    is_math: bool = False

    def continues(self, last: "TextRun") -> bool:
        gap = (self.box.x - last.box.right) / last.look.size
        return abs(self.baseline - last.baseline) < 0.5 and -0.5 < gap < 0.65

    @property
    def new_width(self) -> float:
        """Its width in draw.io's fonts, at the book's font size."""
        look = self.look
        if self.is_math:
            return self.box.width * _MATH_SCALE / 1.08
        font = Font(MONO if look.code else ARIAL_LIKE, look.size, 700 if look.bold else 400)
        return shaping.width(self.text, font)


Line = tuple[TextRun, ...]


@dataclass(frozen=True)
class CellLabel:
    lines: tuple[Line, ...]
    side: str = "center"
    """The edge that stays put when a single line changes its length."""

    @cached_property
    def box(self) -> Rect:
        return _around(run for line in self.lines for run in line)

    @property
    def has_math(self) -> bool:
        return any(run.is_math for line in self.lines for run in line)

    @cached_property
    def align(self) -> str:
        boxes = [_around(line) for line in self.lines]
        if max(box.width for box in boxes) - min(box.width for box in boxes) < 1:
            return self.side
        edges = {"left": [box.x for box in boxes], "right": [box.right for box in boxes]}
        return next((side for side, at in edges.items() if max(at) - min(at) < 0.5), "center")

    @cached_property
    def look(self) -> TextStyle:
        """The base style. It goes into the cell's style, where draw.io's format panel edits it."""
        runs = [run for line in self.lines for run in line]
        texts = [run.look for run in runs if not run.is_math]
        plain = min(texts, key=lambda look: look.bold + len(look.tags), default=runs[0].look)
        bold = min((look.bold for look in texts), default=False)
        italic = min((look.italic for look in texts), default=False)
        return TextStyle(plain.size, plain.color, bold, italic)

    def pixels(self, size: float) -> float:
        """The font size in draw.io, in half pixels, that takes the room of `size` in the book."""
        return max(round(size * self._share * 2 - 0.2), 1) / 2

    @cached_property
    def _share(self) -> float:
        text = "".join(run.text for line in self.lines for run in line)
        widest = max(sum(run.new_width for run in _spaced(line)) for line in self.lines)
        usual = _CHINESE_SHARE if has_cjk(text) else _LATIN_SHARE
        return min(usual, (self.box.width + 3) / (widest or 1))

    @property
    def html(self) -> str:
        if len(self.lines) == 1:
            return self._line(self.lines[0])
        return "".join(
            f'<div style="{self._placing(line)}">{self._line(line)}</div>' for line in self.lines
        )

    def _placing(self, line: Line) -> str:
        """CSS that keeps a line's printed height, and keeps a title clear of the icon beside it."""
        box, total = _around(line), sum(_around(one).height for one in self.lines)
        css = f"line-height:{numbers((box.height * self.box.height / total,), 1)}px"
        shift = 2 * (box.center[0] - self.box.center[0])
        if self.align == "center" and abs(shift) > 2:
            css += f";padding-{'left' if shift > 0 else 'right'}:{abs(shift):.0f}px"
        return css

    def _line(self, line: Line) -> str:
        alike = groupby(_spaced(line), lambda run: run.look)
        return "".join(self._styled("".join(map(_markup, runs)), look) for look, runs in alike)

    def _styled(self, html: str, look: TextStyle) -> str:
        base, css = self.look, []
        if self.pixels(look.size) != self.pixels(base.size) and not {"sub", "sup"} & {*look.tags}:
            css.append(f"font-size:{self.pixels(look.size):g}px")
        css += [f"color:{look.color}"] * (look.color != base.color)
        css += [f"font-family:{_CODE_FAMILY}"] * look.code
        emphasis = ("b",) * (look.bold > base.bold) + ("i",) * (look.italic > base.italic)
        for tag in emphasis + look.tags:
            html = f"<{tag}>{html}</{tag}>"
        return f'<span style="{";".join(css)}">{html}</span>' if css else html


def runs_of(element: Element) -> Iterator[TextRun]:
    """The runs of a `<text>` element, or the single run of a formula."""
    place = matrix(element)
    if tex := element.get("data-tex"):
        x, y, width, height = floats(element.get("data-box"))
        size = place.yy / 1.08
        corners = [(x, min(y, -_ASCENT / 1.08)), (x + width, max(y + height, _DESCENT / 1.08))]
        look = TextStyle(size, hex_color(element, "fill"))
        box = Rect.through(*place.transformPoints(corners))
        yield TextRun(tex, look, box, place.dy, is_math=True)
        return
    baseline = length(element.get("y"))
    for part in text_spans(element):
        font, rise = font_of(part.owner), baseline - part.y
        rule = {"underline": "u", "line-through": "s"}.get(inherited(part.owner, "text-decoration"))
        tags = ("sup" if rise > 0 else "sub",) * (abs(rise) > 0.5) + ((rule,) if rule else ())
        color = hex_color(part.owner, "fill")
        bold, code = font.weight >= 600, font.family == MONO
        look = TextStyle(font.size * place.yy, color, bold, font.italic, code, tags)
        top, bottom = baseline - _ASCENT * font.size, baseline + _DESCENT * font.size
        box = Rect.through(*place.transformPoints([(part.x, top), (part.x + part.advance, bottom)]))
        if part.text and color != "none":
            yield TextRun(part.text, look, box, place.transformPoint((0, baseline))[1])


def lines_of(runs: Iterable[TextRun], one_label: bool) -> list[Line]:
    """Groups runs into lines by baseline. Without `one_label`, a wide gap also ends a line."""
    lines: list[Line] = []
    for run in runs:
        last = lines[-1][-1] if lines else None
        if last and (run.continues(last) or (one_label and abs(run.baseline - last.baseline) < 1)):
            lines[-1] += (run,)
        else:
            lines.append((run,))
    return lines


def hex_color(element: Element, name: str) -> str:
    color = paint(element, name)
    channels = (round(255 * min(max(channel, 0), 1)) for channel in (color or ())[:3])
    return "#" + bytes(channels).hex().upper() if color else "none"


def _spaced(line: Line) -> Iterator[TextRun]:
    """The runs of a line with spaces put back, because the SVG has only gaps between them."""
    yield line[0]
    for last, run in pairwise(line):
        if (gap := (run.box.x - last.box.right) / last.look.size) > _SPACE:
            count = 1 if gap < 0.65 else round(gap / 0.25)
            yield replace(last, text=" " * count, look=replace(last.look, tags=()), is_math=False)
        yield run


def _markup(run: TextRun) -> str:
    if run.is_math:
        return rf"\({escape(without_macros(run.text), quote=False)}\)"
    html = re.sub(r"(?<= ) ", "&nbsp;", escape(run.text, quote=False))
    # MathJax leaves code alone, and would otherwise take such text for a formula.
    return f"<code>{html}</code>" if _STARTS_MATH.search(html) else html


def _around(runs: Iterable[TextRun]) -> Rect:
    return Rect.around(run.box for run in runs)
