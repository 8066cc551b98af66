"""Labels as styled runs of text and math: read from markup, measured, wrapped and drawn."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from html import escape, unescape
from itertools import count, groupby, takewhile
from typing import Any

from platebook._figures.graphs.icons import Icon
from platebook._text import shaping
from platebook._text.faces import MONO
from platebook._text.formula import Formula, numbers
from platebook._text.line_breaking import balance, split, words
from platebook._text.palette import palette
from platebook._text.shaping import Font
from platebook._text.tex import typeset


@dataclass(frozen=True)
class Style:
    """How a run differs from the text around it. `scale` and `rise` are in that text's ems."""

    bold: bool = False
    italic: bool = False
    code: bool = False
    scale: float = 1
    rise: float = 0
    color: str = ""
    decoration: str = ""

    def font(self, base: Font) -> Font:
        family = MONO if self.code else base.family
        weight = 700 if self.bold else base.weight
        return Font(family, base.size * self.scale, weight, self.italic or base.italic)


PLAIN = Style()


@dataclass(frozen=True)
class Run:
    content: str | Formula | Icon
    style: Style = PLAIN

    @property
    def text(self) -> str:
        """A formula or an icon breaks like a letter."""
        return self.content if isinstance(self.content, str) else "x"

    def width(self, base: Font) -> float:
        font = self.style.font(base)
        if not isinstance(self.content, str):
            return self.content.width * font.size
        return shaping.width(self.content, font)


Line = tuple[Run, ...]

DISPLAY_MATH = re.compile(r"\$\$(.+?)\$\$")
_ANY_MATH = re.compile(r"\$\$(.+?)\$\$|(?<![\\\d])\$(?=\S)([^$]*[^\s\\$])\$(?!\d)")
_TAGS: dict[str, dict[str, Any]] = {
    **{tag: {"bold": True} for tag in ("b", "strong")},
    **{tag: {"italic": True} for tag in ("i", "em")},
    **{tag: {"code": True, "scale": 0.87} for tag in ("code", "tt", "kbd")},
    **{tag: {"decoration": "line-through"} for tag in ("s", "del")},
    **{tag: {} for tag in ("span", "font", "a", "div", "p", "center")},
    "u": {"decoration": "underline"},
    "small": {"scale": 0.9},
    "sub": {"scale": 0.75, "rise": -0.2},
    "sup": {"scale": 0.75, "rise": 0.35},
}
_MARKUP = re.compile(rf"(?i)<(/?)(br|{'|'.join(_TAGS)})((?:\s+[\w-]+\s*=[^<>]*)?)\s*/?>|\n")
_ENTITY = re.compile(r"&#?\w+;|#(\w+);")
# The room that a line of text takes above and below its baseline, in ems.
ASCENT, DESCENT = 0.96, 0.3


def read_plain(text: str) -> list[Line]:
    """A plate's label, in which only line ends and `$math$` are special."""
    return [tuple(_plain_runs(line)) for line in text.strip("\n").split("\n")]


def _plain_runs(line: str) -> Iterator[Run]:
    for index, part in enumerate(_ANY_MATH.split(line)):
        if part:
            yield Run(typeset(part) if index % 3 else part.replace(r"\$", "$"))


def read_markup(markup: str, style: Style = PLAIN) -> list[Line]:
    """Text with entities and simple HTML. Any other tag, such as `<eos>`, is text."""
    lines: list[list[Run]] = [[]]
    styles, position = [style], 0
    for tag in _MARKUP.finditer(markup):
        lines[-1].append(Run(_decode(markup[position : tag.start()]), styles[-1]))
        name, position = (tag[2] or "br").lower(), tag.end()
        if name == "br" or (tag[1] and name in {"div", "p"} and markup[position:].strip()):
            lines.append([])
        if name == "br":
            continue
        if tag[1] and styles[1:]:
            styles.pop()
        elif re.search(rf"(?i)</{name}\s*>", markup[position:]) and not tag[1]:
            styles.append(replace(styles[-1], **_TAGS[name] | _color_of(name, tag[3])))
        else:  # An unmatched tag is ordinary text, such as the token <s>.
            lines[-1].append(Run(tag[0], styles[-1]))
    lines[-1].append(Run(_decode(markup[position:]), styles[-1]))
    return [joined(line) for line in lines]


def _decode(text: str) -> str:
    def character(entity: re.Match[str]) -> str:
        name = entity[1] or ""
        html = f"&{'#' * name.isdigit()}{name};" if name else entity[0]
        return entity[0] if unescape(html).endswith(html[-2:]) else unescape(html)

    return _ENTITY.sub(character, re.sub(r"[ \t]+", " ", text))


def _color_of(tag: str, attributes: str) -> dict[str, Any]:
    if found := re.search(r"(?<![\w-])color\s*[:=]\s*['\"]?(#?\w+(\([^)]*\))?)", attributes):
        return {"color": found[1]}
    role = re.search(r"class\s*=\s*['\"]?(\w+)", attributes)
    if role and role[1] in palette().classes:
        return {"color": palette().classes[role[1]].stroke}
    return {"color": palette().muted} if tag == "small" else {}


def joined(runs: Iterable[Run]) -> Line:
    """The same runs, with neighbors of one style as one."""
    line: list[Run] = []
    for run in runs:
        last = line[-1].content if line and line[-1].style == run.style else None
        if isinstance(last, str) and isinstance(run.content, str):
            line[-1] = Run(last + run.content, run.style)
        elif run.content:
            line.append(run)
    return tuple(line)


def stripped(line: Sequence[Run]) -> Line:
    runs = list(line)
    for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
        if runs and isinstance(text := runs[end].content, str):
            runs[end] = replace(runs[end], content=strip(text, " "))
    return joined(runs)


def width(line: Iterable[Run], font: Font) -> float:
    return sum(run.width(font) for run in line)


def extent(line: Line) -> tuple[float, float]:
    """The room that a line needs above and below its baseline, in ems."""
    formulas = [run.content for run in line if not isinstance(run.content, str)]
    above = max([ASCENT, *(formula.ascent + 0.1 for formula in formulas)])
    return above, max([DESCENT, *(formula.descent + 0.1 for formula in formulas)])


def wrap(line: Line, font: Font, limit: float) -> list[Line]:
    """As few lines as fit the limit, of even length. Words stay whole; Chinese breaks anywhere."""
    if width(line, font) <= limit:
        return [line]
    pieces = [
        Run(piece, run.style)
        for run in line
        for piece in (split(run.content) if isinstance(run.content, str) else [run.content])
    ]
    narrower = takewhile(lambda tighter: tighter >= font.size, (limit * 0.96**n for n in count(1)))
    lines = balance(words(pieces), lambda runs: width(stripped(runs), font), limit, narrower)
    return [stripped(runs) for runs in lines]


def draw(line: Line, x: float, y: float, font: Font, anchor: str, color: str) -> str:
    """SVG for one line on the baseline `y`: live text, and outlines for formulas and icons."""
    is_text = all(isinstance(run.content, str) for run in line)
    if not is_text:
        x -= width(line, font) * {"middle": 0.5, "end": 1}.get(anchor, 0)
    parts: list[str] = []
    for is_outlined, group in groupby(line, lambda run: not isinstance(run.content, str)):
        runs = tuple(group)
        if is_outlined:
            parts += _outlines(runs, x, y, font, color)
        elif shown := stripped(runs):
            spaces = len(first := str(runs[0].content)) - len(first.lstrip(" "))
            left = x + Run(" " * spaces, runs[0].style).width(font)
            parts.append(_text(shown, left, y, font, anchor if is_text else "start", color))
        x += width(runs, font)
    return "".join(parts)


def _outlines(runs: Line, x: float, y: float, font: Font, color: str) -> Iterator[str]:
    for run in runs:
        assert not isinstance(run.content, str)
        yield run.content.svg(x, y, font.size * run.style.scale, escape(run.style.color or color))
        x += run.width(font)


def _text(runs: Line, x: float, y: float, font: Font, anchor: str, color: str) -> str:
    base = _font_attributes(font) | {"fill": color}
    spans, rise = [], 0.0
    for run in runs:
        own = _font_attributes(run.style.font(font)) | {"fill": run.style.color or color}
        own = {name: value for name, value in own.items() if value != base[name]}
        if run.style.decoration:
            own["text-decoration"] = run.style.decoration
        if run.style.rise != rise:
            own["dy"], rise = numbers(((rise - run.style.rise) * font.size,)), run.style.rise
        content = escape(re.sub(r"[\x00-\x1f]", " ", str(run.content)), quote=False)
        spans.append(f"<tspan{_written(own)}>{content}</tspan>" if own else content)
    place = {"x": numbers((x,)), "y": numbers((y,)), "text-anchor": anchor, "xml:space": "preserve"}
    return f'<text{_written(place | base)} stroke="none">{"".join(spans)}</text>'


def _font_attributes(font: Font) -> dict[str, str]:
    return {
        "font-family": f"'{font.family}'",
        "font-size": numbers((font.size,)),
        "font-weight": str(font.weight),
        "font-style": "italic" if font.italic else "normal",
    }


def _written(attributes: dict[str, str]) -> str:
    return "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
