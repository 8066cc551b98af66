"""Labels with emphasis, code and TeX: parsed, broken into lines, measured and drawn."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape
from itertools import groupby

from platebook._base.diagnostics import SourceError
from platebook._text import text as shaping
from platebook._text.faces import MONO
from platebook._text.formula import Formula
from platebook._text.palette import INK, WHITE
from platebook._text.text import Font
from platebook.kit._geometry import Point, Rect
from platebook.kit._ink import legible, tag, text_color

BODY, SMALL, SMALLEST = 8.5, 8.0, 7.5
BOLD = 600
_MATH_SCALE = 1.08  # Brings the x-height of the math font near that of the text.
_ASCENT, _DESCENT = 0.95, 0.27

_MARKUP = re.compile(
    r"\\(?P<escaped>[$*`\[])|`(?P<code>[^`]+)`|\$(?P<math>(?:\\.|[^$\\])+)\$"
    r"|\*\*(?P<bold>(?:\$[^$]+\$|.)+?)\*\*(?!\*)"
    r"|(?<![A-Za-z0-9])\*(?P<italic>(?![\s*])(?:\$[^$]+\$|[^*$])+?)(?<!\s)\*"
    r"|\[(?P<colored>(?:\$[^$]+\$|[^\[\]$])+)\]\{\.(?P<role>\w+)\}",
    re.DOTALL,
)
_MINUS = re.compile(r"(?<![A-Za-z0-9)\]%-])-(?=\.?\d|∞)")
_HAN = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_PIECE = re.compile(rf"\n| +|[{_HAN}]|[^ \n{_HAN}]+")
_IS_HAN = re.compile(f"[{_HAN}]").match
_NEVER_STARTS = set("，。、；：？！）》〉】」』”’…—·％%,.;:?!)]")
_NEVER_ENDS = set("（《〈【「『“‘([")


@dataclass(frozen=True)
class _Atom:
    """A word, a space, a Chinese character or a formula."""

    text: str
    font: Font
    color: str
    formula: Formula | None = None

    @property
    def extent(self) -> tuple[float, float, float]:
        """Width, ascent and descent."""
        size = self.font.size
        if self.formula is None:
            return shaping.width(self.text, self.font), _ASCENT * size, _DESCENT * size
        size *= _MATH_SCALE
        box = self.formula
        return box.width * size, (box.ascent + 0.04) * size, box.descent * size


class Paragraph:
    """Rich text, set in lines no longer than `limit` where it can be broken."""

    def __init__(
        self,
        source: str,
        size: float = BODY,
        color: str = INK,
        bold: bool = False,
        limit: float | None = None,
    ) -> None:
        if size < SMALLEST:
            raise SourceError(f"text of {size:g} pt is too small", f"use {SMALLEST} pt or more")
        self.missing = shaping.missing_characters(source)
        font = Font(size=size, weight=BOLD if bold else 400)
        atoms = list(_parse(shaping.printable(source.strip("\n")), font, color))
        self._lines = [line for hard in _hard_lines(atoms) for line in _wrap(hard, limit)]
        self._rises = [max([_ASCENT * size, *(a.extent[1] for a in n)]) for n in self._lines]
        self._drops = [max([_DESCENT * size, *(a.extent[2] for a in n)]) for n in self._lines]
        self.baseline = self._rises[0]
        self.width = max(map(_width, self._lines))
        self.height = sum(self._rises) + sum(self._drops)
        self.size: Point = (self.width, self.height)

    def svg(self, rect: Rect, ground: str = WHITE, align: float = 0.5) -> str:
        """Drawn in the middle of the height of `rect`; `align` is 0 for left and 1 for right."""
        y, drawn = rect.center[1] - self.height / 2, ""
        for line, rise, drop in zip(self._lines, self._rises, self._drops, strict=True):
            x = rect.x + (rect.width - _width(line)) * align
            for atom in _joined(line):
                drawn += _draw(atom, x, y + rise, ground)
                x += atom.extent[0]
            y += rise + drop
        return drawn


def _parse(source: str, font: Font, color: str) -> Iterator[_Atom]:
    start = 0
    for found in _MARKUP.finditer(source):
        yield from _plain(source[start : found.start()], font, color)
        start = found.end()
        if found["math"]:
            from platebook._text.tex import typeset

            yield _Atom("$", font, color, typeset(found["math"]))
        elif found["code"]:
            size = max(font.size * 0.92, SMALLEST)
            yield _Atom(found["code"], replace(font, family=MONO, size=size), color)
        elif found["bold"]:
            yield from _parse(found["bold"], replace(font, weight=BOLD), color)
        elif found["italic"]:
            yield from _parse(found["italic"], replace(font, italic=True), color)
        elif found["colored"]:
            yield from _parse(found["colored"], font, text_color(found["role"]))
        else:
            yield _Atom(found["escaped"], font, color)
    yield from _plain(source[start:], font, color)


def _plain(source: str, font: Font, color: str) -> Iterator[_Atom]:
    return (_Atom(piece, font, color) for piece in _PIECE.findall(_MINUS.sub("−", source)))


def _hard_lines(atoms: list[_Atom]) -> list[list[_Atom]]:
    lines: list[list[_Atom]] = [[]]
    for atom in atoms:
        if atom.text == "\n":
            lines.append([])
        else:
            lines[-1].append(atom)
    return lines


def _wrap(atoms: list[_Atom], limit: float | None) -> list[list[_Atom]]:
    """The fewest lines, made as even as they can be."""
    if limit is None or _width(atoms) <= limit + 0.01:
        return [atoms]
    words: list[list[_Atom]] = []
    for atom in atoms:
        if not words or _may_break(words[-1][-1].text, atom.text):
            words.append([])
        words[-1].append(atom)
    lines = _fill(words, limit)
    for percent in range(96, 50, -4):
        if len(narrower := _fill(words, limit * percent / 100)) > len(lines):
            break
        lines = narrower
    return lines


def _may_break(before: str, after: str) -> bool:
    if after[0] == " " or after[0] in _NEVER_STARTS - {"…", "."} or before[-1] in _NEVER_ENDS:
        return False
    chinese = bool(_IS_HAN(before[-1]) or _IS_HAN(after))
    return before[-1] == " " or (chinese and after[0] not in _NEVER_STARTS)


def _fill(words: list[list[_Atom]], limit: float) -> list[list[_Atom]]:
    lines: list[list[_Atom]] = [[]]
    for word in words:
        if lines[-1] and _width(_trimmed(lines[-1] + word)) > limit:
            lines.append([])
        lines[-1] += word
    return [_trimmed(line) for line in lines]


def _trimmed(line: list[_Atom]) -> list[_Atom]:
    return line[:-1] if line and line[-1].text.isspace() else line


def _width(line: list[_Atom]) -> float:
    return sum(atom.extent[0] for atom in _joined(line))


def _joined(line: list[_Atom]) -> Iterator[_Atom]:
    """Neighbors of one style as one atom, so that they are kerned and selected together."""
    for (font, color, formula), alike in groupby(line, lambda a: (a.font, a.color, a.formula)):
        atoms = list(alike)
        yield from atoms if formula else [_Atom("".join(a.text for a in atoms), font, color)]


def _draw(atom: _Atom, x: float, y: float, ground: str) -> str:
    size, color = atom.font.size, legible(atom.color, ground)
    if atom.formula:
        marks = (replace(m, color=m.color and legible(m.color, ground)) for m in atom.formula.marks)
        return replace(atom.formula, marks=tuple(marks)).svg(x, y, size * _MATH_SCALE, color)
    drawn = ""
    # One <text> for each face: a single Chinese character would set all of it in that face.
    for face, run in shaping.runs(atom.text, atom.font):
        if visible := run.strip(" "):
            drawn += tag(
                "text",
                escape(visible),
                x=x + shaping.run_width(run[: run.index(visible)], face) * size,
                y=y,
                font_family=f"'{face.family}'",
                font_size=size,
                font_weight=face.weight if face.weight != 400 else None,
                font_style="italic" if face.italic else None,
                fill=color,
                **{"xml:space": "preserve" if "  " in visible else None},
            )
        x += shaping.run_width(run, face) * size
    return drawn
