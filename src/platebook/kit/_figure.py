"""A whole figure: fitted to its width, with its warnings and the values that it publishes."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import SupportsFloat, TypeAlias

import numpy as np

from platebook._base.diagnostics import SourceError
from platebook.kit._arrows import Arrow
from platebook.kit._beats import Beat
from platebook.kit._drawing import PADDING, LaidOutFigure
from platebook.kit._element import Element, flattened
from platebook.kit._errors import Flaw, caller
from platebook.kit._overlays import Overlay
from platebook.kit._text import Content, element

FULL_WIDTH = 481.0
"""The width of a plate's figure in points: just inside 170 mm."""

Extras: TypeAlias = "Arrow | Overlay | Beat | Iterable[Extras] | None"


class Figure:
    """Content, then any arrows, notes, braces and frames. `values` are for the prose to quote."""

    def __init__(
        self,
        content: Content,
        *extras: Extras,
        values: Mapping[str, str | SupportsFloat] | None = None,
        width: float | None = FULL_WIDTH,
    ) -> None:
        self.values = {name: _published(name, value) for name, value in (values or {}).items()}
        drawing = _fitted(element(content), list(flattened(extras)), width or 0)
        self.width, self.height = drawing.bounds.width, drawing.bounds.height
        self.svg = drawing.svg()
        self._flaws = drawing.layout.flaws
        if self.width > (limit := max(width or 0, FULL_WIDTH)) + 0.9:
            message = f"the figure is {self.width:.0f} pt wide, and would be shrunk to {limit:.0f}"
            hint = "wrap long labels with width=, or reduce the gaps"
            self._flaws.append(Flaw(message, hint, caller(), "too-wide"))

    @property
    def warnings(self) -> list[str]:
        """What could not be drawn well. A build reports these with their lines."""
        return [flaw.message for flaw in self._flaws]


def _fitted(root: Element, extras: Sequence[object], width: float) -> LaidOutFigure:
    """Notes and loops that stick out of `width` take their room from the content."""
    room = width
    drawing = LaidOutFigure(root, extras, room - 2 * PADDING)
    for _ in range(3):
        if drawing.bounds.width <= width + 0.05 or room <= root._size[0] + 2 * PADDING:
            break
        room -= drawing.bounds.width - width
        drawing = LaidOutFigure(root, extras, room - 2 * PADDING)
    return drawing


def _published(name: str, value: object) -> str | int | float:
    plain = value.item() if isinstance(value, np.ndarray | np.generic) and not value.ndim else value
    if isinstance(plain, str):
        return plain
    if isinstance(plain, Real) and plain == plain:
        return int(plain) if isinstance(plain, Integral) else float(plain)
    found = "not a number" if isinstance(plain, Real) else f"a {type(value).__name__}"
    raise SourceError(f"the value {name!r} is {found}", "publish single numbers or strings")
