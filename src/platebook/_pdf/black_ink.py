"""Black and gray in black ink alone. Converted from RGB, they would take all four inks, and the
least slip between the plates would blur small type and thin lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, FloatObject, NameObject

from platebook._figures.pdf_io import content as pdf_content
from platebook._figures.pdf_io.content import SHOWS_TEXT, Operation, parse, rewrite, with_state
from platebook._figures.pdf_io.objects import add, entry, stream, update
from platebook._patches.pypdf_internals import object_table
from platebook._text.geometry import magnification
from platebook._text.palette import palette

_LUMA = (0.299, 0.587, 0.114)
# How far from neutral a gray may be. The palette's are bluish, and the more so the darker they are.
_LEAST_CAST, _CAST_BY_DARKNESS, _MOST_CAST = 0.022, 0.2, 0.14
_SOLID = 0.9
# A black shape that is wider than this share of the page is an area, and not a letter or a rule.
_AREA = 1 / 20
_CHANNELS = {"/DeviceGray": 1, "/CalGray": 1, "/DeviceRGB": 3, "/CalRGB": 3}
_PATH = {*pdf_content.BUILDS_PATH, b"W", b"W*"}
_FILLS = {b"f", b"F", b"f*", b"B", b"B*", b"b", b"b*", b"Do", *SHOWS_TEXT}
_STROKES = {b"S", b"s", b"B", b"B*", b"b", b"b*", b"Do", *SHOWS_TEXT}
_OVERPRINTS = {
    f"Overprint{fill:d}{stroke:d}": {"op": fill, "OP": stroke, "OPM": 1}
    for fill in (False, True)
    for stroke in (False, True)
}


@dataclass(frozen=True)
class _Color:
    operations: tuple[Operation, ...] = ()
    """The operations that set it. There are none for the color that a form inherits."""
    channels: int = 0
    """1 for gray and 3 for RGB. 0 for a space whose colors stay as they are."""
    black: float | None = None
    """For a gray, its share of black ink."""


@dataclass(frozen=True)
class _State:
    scale: float = 1
    fill: _Color = field(default_factory=_Color)
    stroke: _Color = field(default_factory=_Color)


def print_grays_in_black(writer: PdfWriter) -> None:
    """Solid black overprints, and tints knock out. Black areas keep four inks, which are deeper.

    The writer must come from `editable`, since a merged one holds its figures as unparsed bytes.
    """
    done: set[int] = set()
    for page in writer.pages:
        area = _AREA * min(page.mediabox.width, page.mediabox.height)
        content = _Separator(area, done).rewritten(pdf_content.page_content(page), page, 1)
        for old in page["/Contents"]:  # type: ignore[attr-defined]
            object_table(writer)[old.idnum - 1] = None
        update(page, Contents=add(writer, stream(content)))


@dataclass(frozen=True)
class _Separator:
    """Rewrites content streams. `done` has the ids of the forms that it has been through."""

    area: float
    done: set[int]

    def rewritten(self, data: bytes, owner: DictionaryObject, scale: float) -> bytes:
        resources, original = entry(owner, "/Resources"), parse(data)
        operations = list(self._separated(original, resources, scale))
        if len(operations) == len(original):
            return data
        update(resources, ExtGState=update(entry(resources, "/ExtGState"), **_OVERPRINTS))
        update(owner, Resources=resources)
        return pdf_content.unparse(operations)

    def _separated(
        self, operations: list[Operation], resources: DictionaryObject, scale: float
    ) -> Iterator[Operation]:
        path, after = list[Operation](), partial(_after, resources)
        for (operands, operator), state in with_state(operations, _State(scale), after):
            if operator in _PATH:
                path.append((operands, operator))
                continue
            fill = state.fill if operator in _FILLS else _Color()
            stroke = state.stroke if operator in _STROKES else _Color()
            if fill.black == 1 and state.scale * _breadth(path) > self.area:
                fill = _Color()
            may_overprint = True
            if operator == b"Do":
                drawn = entry(entry(resources, "/XObject"), operands[0])
                self._enter(drawn, state.scale)
                # A formula's glyph may overprint, but other forms set colors of their own.
                may_overprint = drawn.get("/Subtype") == "/Form" and _is_glyph(drawn)
            yield from _in_black([*path, (operands, operator)], fill, stroke, may_overprint)
            path = []

    def _enter(self, form: Any, scale: float) -> None:
        if form.get("/Subtype") != "/Form" or id(form) in self.done:
            return
        self.done.add(id(form))
        if "/CS" in (group := entry(form, "/Group")):  # Blending in RGB would undo it all.
            update(form, Group=update(DictionaryObject(group), CS="DeviceCMYK"))
        scale *= magnification(form["/Matrix"]) if "/Matrix" in form else 1
        rewrite(form, self.rewritten(form.get_data(), form, scale))


def _in_black(
    painting: list[Operation], fill: _Color, stroke: _Color, may_overprint: bool
) -> list[Operation]:
    """The operations between a change to black ink and a change back."""
    for color, operator in ((fill, b"k"), (stroke, b"K")):
        if color.black is not None:
            ink = [FloatObject(share) for share in (0, 0, 0, color.black)]
            painting = [(ink, operator), *painting, *color.operations]
    if may_overprint and 1 in (fill.black, stroke.black):
        on = NameObject(f"/Overprint{fill.black == 1:d}{stroke.black == 1:d}")
        painting = [([on], b"gs"), *painting, ([NameObject("/Overprint00")], b"gs")]
    return painting


def _after(resources: DictionaryObject, state: _State, operation: Operation) -> _State:
    operands, operator = operation
    color = state.fill if operator.islower() else state.stroke
    match operator.lower():
        case b"cm":
            return replace(state, scale=state.scale * magnification(operands))
        case b"g" | b"rg" | b"k":
            color = _Color((operation,), len(operands) % 4, _black_of(operands))
        case b"cs":
            color = _Color((operation,), _channels(operands[0], resources))
        case b"sc" | b"scn":
            black = _black_of(operands) if color.channels else None
            color = _Color((*color.operations[:1], operation), color.channels, black)
        case _:
            return state
    return replace(state, fill=color) if operator.islower() else replace(state, stroke=color)


def _channels(name: str, resources: DictionaryObject) -> int:
    space = entry(resources, "/ColorSpace").get(name, NameObject(name)).get_object()
    kind, *details = space if isinstance(space, list) else [space]
    return int(details[0].get_object()["/N"]) % 4 if kind == "/ICCBased" else _CHANNELS.get(kind, 0)


def _black_of(color: Any) -> float | None:
    """None for white, and for a color that is no gray. The palette's ink is solid black."""
    if len(color) not in (1, 3):
        return None
    rgb = [float(value) for value in color] * (3 // len(color))
    darkness = _darkness(rgb)
    cast = min(_LEAST_CAST + _CAST_BY_DARKNESS * darkness, _MOST_CAST)
    if darkness < 0.005 or max(rgb) - min(rgb) > cast:
        return None
    share = darkness / _darkness([value / 255 for value in bytes.fromhex(palette().ink[1:])])
    return 1 if share > _SOLID else round(share, 3)


def _darkness(rgb: list[float]) -> float:
    return 1 - sum(weight * value for weight, value in zip(_LUMA, rgb, strict=True))


def _breadth(path: list[Operation]) -> float:
    """The shorter side of a path's box. 0 for one of several pieces, as frames and letters are."""
    if sum(operator in {b"m", b"re"} for _, operator in path) != 1:
        return 0
    if path[0][1] == b"re":
        return min(abs(float(side)) for side in path[0][0][2:])
    values = [float(value) for operands, _ in path for value in operands]
    return min(max(axis) - min(axis) for axis in (values[::2], values[1::2]))


def _is_glyph(form: Any) -> bool:
    return set(re.findall(rb"[A-Za-z]+", form.get_data())) <= {*_PATH, b"f"}
