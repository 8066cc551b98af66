"""The order of events inside a step. It is for animations, and prints nothing."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from platebook._base.diagnostics import SourceError
from platebook._text.formula import numbers
from platebook.kit._arrows import Arrow
from platebook.kit._element import Element, Part, Sheet, checked_step, flattened
from platebook.kit._misuse import caller

Players: TypeAlias = "Element | Arrow | Iterable[Players] | None"


class Beat:
    """Elements and arrows that play together in a step, after the beats listed before them.
    With `replaces`, a copy of that element moves to the first of them and turns into it.
    """

    def __init__(self, step: int, *elements: Players, replaces: Element | None = None) -> None:
        self._step, self._origin, self._replaces = checked_step(step), caller(), replaces
        self._players = list(flattened(elements))
        for player in flattened([self._players, replaces]):
            if not isinstance(player, Element | Arrow) or isinstance(player, Part):
                raise SourceError("a Beat takes whole elements and arrows", "name the element")
        if not (step and self._players):
            raise SourceError("a Beat needs a step and an element", "write Beat(2, box, arrow)")
        if replaces and not (
            isinstance(self._players[0], Element) and isinstance(replaces, Element)
        ):
            raise SourceError("only an element can replace another", "list the new element first")


def beat_marks(
    beats: Sequence[Beat], arrows: Sequence[Arrow], sheet: Sheet
) -> dict[object, dict[str, str]]:
    """The SVG attributes of each element and arrow that a beat names."""
    marks: dict[object, dict[str, str]] = defaultdict(dict)
    for order, beat in enumerate(beats, 1):
        name, new = f"{beat._step}.{order}", beat._players[0]
        for player in beat._players:
            if player not in sheet.rects and player not in arrows:
                message = f"this Beat names a {type(player).__name__} that is not in the figure"
                raise beat._origin.error(message, "pass it to the Figure too")
            marks[player]["data_beats"] = f"{marks[player].get('data_beats', '')} {name}".strip()
        if beat._replaces and isinstance(new, Element):
            if "data_replaces" in marks[new]:
                raise beat._origin.error("this element replaces another already", "remove one")
            (x0, y0), (x1, y1) = sheet.core(beat._replaces).center, sheet.core(new).center
            marks[new]["data_replaces"] = f"{name} {sheet.id(beat._replaces)}"
            marks[new]["data_shift"] = numbers((x1 - x0, y1 - y0), 2)
    return dict(marks)
