"""Connectors as a figure states them: what each joins, and how it looks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from platebook._base.diagnostics import SourceError
from platebook._text.geometry import NORMALS, Point, Side
from platebook.kit._element import Anchor, Element, checked_step, flattened
from platebook.kit._errors import caller, one_of, require_count
from platebook.kit._svg import DASHES, NORMAL, Line, checked_width, colors
from platebook.kit._text import Content, annotation

End = Element | Anchor


@dataclass(frozen=True, eq=False)
class Edge:
    """One line of an arrow, which has several if it fans out or in."""

    arrow: "Arrow"
    source: End
    target: End
    label: Element | None
    text: str
    """The label as written, if it may be wrapped to fit."""


class Arrow:
    """A connector. One end may be a list, for a fan; two lists are joined pair by pair."""

    def __init__(
        self,
        source: End | Iterable[End],
        target: End | Iterable[End],
        label: Content | Sequence[Content] = "",
        *,
        role: str | None = None,
        line: Line = "solid",
        heads: Literal[0, 1, 2] = 1,
        bend: float | None = None,
        width: float = NORMAL,
        label_at: float | None = None,
        label_side: Side | None = None,
        step: int | None = None,
    ) -> None:
        if heads not in {0, 1, 2}:
            raise SourceError(f"an arrow cannot have {heads!r} heads", "use 0, 1 or 2")
        self._role, self._color = role, colors(role).stroke
        self._line, self._width = one_of("line", line, DASHES), checked_width(width)
        self._heads = heads
        self._bend, self._label_at = bend, label_at
        self._label_side = label_side and one_of("side", label_side, NORMALS)
        self._step, self._origin = checked_step(step), caller()
        sources, targets = _ends(source), _ends(target)
        count = max(len(sources), len(targets))
        self._fan = count > 1 and min(len(sources), len(targets)) == 1
        self._fan_group: object = self if self._fan else None
        """Edges of arrows with the same group may run along each other."""
        self._outward: Point | None = None
        """The direction in which its label is preferred, if it is an edge of a tree."""
        self._fork: float | None = None
        """How far from its source it turns, if it is a right-angled edge of a tree."""
        self._fans_out = len(sources) == 1
        self._shared_label = isinstance(label, str | Element)
        if self._fan:
            sources, targets = (ends * (count // len(ends)) for ends in (sources, targets))
        require_count("the list of targets", targets, len(sources))
        labels = [label, *[""] * (count - 1)] if isinstance(label, str | Element) else list(label)
        require_count("the list of labels", labels, count)
        self._edges = [
            Edge(self, a, b, annotation(t, role) if t else None, t if isinstance(t, str) else "")
            for a, b, t in zip(sources, targets, labels, strict=True)
        ]


def element_of(end: End) -> Element:
    return end._element if isinstance(end, Anchor) else end


def _ends(given: End | Iterable[End]) -> list[End]:
    found = list(flattened([given]))
    ends = [end for end in found if isinstance(end, Element | Anchor)]
    if not found or len(ends) != len(found):
        hint = "keep the element in a variable, and pass that or one of its sides"
        raise SourceError("an Arrow joins elements or their sides", hint)
    return ends
