"""The order of events inside a step. It affects animations only, and not the printed figure."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from platebook._base.diagnostics import SourceError
from platebook._text.formula import numbers
from platebook.kit._arrows import Arrow
from platebook.kit._element import Element, Layout, Part, checked_step, flattened
from platebook.kit._errors import caller

Members: TypeAlias = "Element | Arrow | Iterable[Members] | None"


class Beat:
    """Elements and arrows that play together in a step, after the beats listed before them.
    With `replaces`, a copy of that element moves to the first of them and turns into it.
    """

    def __init__(self, step: int, *elements: Members, replaces: Element | None = None) -> None:
        self._step, self._origin, self._replaces = checked_step(step), caller(), replaces
        self._members = list(flattened(elements))
        for member in flattened([self._members, replaces]):
            if not isinstance(member, Element | Arrow) or isinstance(member, Part):
                raise SourceError("a Beat takes whole elements and arrows", "name the element")
        if not (step and self._members):
            raise SourceError("a Beat needs a step and an element", "write Beat(2, box, arrow)")
        if replaces and not (
            isinstance(self._members[0], Element) and isinstance(replaces, Element)
        ):
            raise SourceError("only an element can replace another", "list the new element first")


def beat_marks(
    beats: Sequence[Beat], arrows: Sequence[Arrow], layout: Layout
) -> dict[object, dict[str, str]]:
    """The SVG attributes of each element and arrow that a beat names."""
    marks: dict[object, dict[str, str]] = defaultdict(dict)
    for order, beat in enumerate(beats, 1):
        name, new = f"{beat._step}.{order}", beat._members[0]
        for member in beat._members:
            if member not in layout.rects and member not in arrows:
                message = f"this Beat names a {type(member).__name__} that is not in the figure"
                raise beat._origin.error(message, "pass it to the Figure too")
            marks[member]["data_beats"] = f"{marks[member].get('data_beats', '')} {name}".strip()
        if beat._replaces and isinstance(new, Element):
            if "data_replaces" in marks[new]:
                raise beat._origin.error("this element replaces another already", "remove one")
            (x0, y0), (x1, y1) = layout.core(beat._replaces).center, layout.core(new).center
            marks[new]["data_replaces"] = f"{name} {layout.id(beat._replaces)}"
            marks[new]["data_shift"] = numbers((x1 - x0, y1 - y0), 2)
    return dict(marks)
