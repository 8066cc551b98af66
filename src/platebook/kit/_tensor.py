"""A tensor as a block, with the name of each dimension along its edge."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

from platebook._base.diagnostics import SourceError
from platebook._text.geometry import Point, Rect
from platebook._text.palette import WHITE
from platebook.kit._element import Element, Layout, Placements
from platebook.kit._errors import require_count
from platebook.kit._svg import THIN, colors, mix, pen, polygon
from platebook.kit._text import Content, annotation, element

_SLANT = 0.5  # How far one cell of depth moves right, and up.


class Tensor(Element):
    """`shape` is the rows, columns and perhaps depth to draw; `dims` names the real ones."""

    def __init__(
        self,
        shape: Sequence[float],
        dims: Sequence[str] = (),
        name: Content = "",
        *,
        role: str | None = None,
        cell: float = 8,
        lines: bool | None = None,
        highlight: Any = None,
        highlight_role: str = "accent",
        step: int | None = None,
    ) -> None:
        super().__init__((0, 0), step)
        if len(shape) not in {2, 3} or min(shape) <= 0:
            hint = "give (rows, columns) or (rows, columns, depth)"
            raise SourceError(f"a Tensor cannot have the shape {tuple(shape)}", hint)
        require_count("dims", dims or shape, len(shape))
        self._extent = [size * cell for size in (*shape, 0)[:3]]
        self._chosen = np.zeros([max(round(size), 1) for size in shape], bool)
        if highlight is not None:
            self._chosen[highlight] = True
        self._chosen = np.atleast_3d(self._chosen)
        self._lines = not name if lines is None else lines
        self._colors, self._accent = colors(role), colors(highlight_role)
        self._name = element(name) if name else None
        self._dims = [annotation(dim) if dim else None for dim in (*dims, "", "", "")[:3]]
        left, below, deep = (dim._size if dim else (-3, -2) for dim in self._dims)
        self._depth = self._extent[2] * _SLANT
        right = max(deep[0] + 3 - self._depth / 2, 0)
        core = (self._extent[1] + self._depth, self._extent[0] + self._depth)
        self._set_core(core, (left[0] + 3, 0, right, below[1] + 2))

    def _front(self, layout: Layout) -> Rect:
        return layout.core(self).inset(0, self._depth, self._depth, 0)

    def _arrange(self, rect: Rect, layout: Layout) -> Placements:
        front = self._front(layout)
        layout.tints.append((front, self._colors.fill))
        receding = Rect(front.right + self._depth / 2, front.bottom - self._depth / 2)
        sides = [(front, (-1, 0), 3), (front, (0, 1), 2), (receding, (1, 1), 1), (front, (0, 0), 0)]
        for label, (edge, toward, gap) in zip([*self._dims, self._name], sides, strict=True):
            if label:
                yield label, edge.beside(label._size, toward, gap)

    def _draw(self, rect: Rect, layout: Layout) -> str:
        front, (rows, columns, layers) = self._front(layout), self._chosen.shape

        def corners(*box: tuple[float, float]) -> list[Point]:
            """The face whose rows, columns and layers run between the given bounds."""
            a, b, d, c = (
                (
                    front.x + front.width * column / columns + self._depth * layer / layers,
                    front.y + front.height * row / rows - self._depth * layer / layers,
                )
                for row, column, layer in product(*map(dict.fromkeys, box))
            )
            return [a, b, c, d]

        whole = [(0, rows), (0, columns), (0, layers)]
        faces = [(2, 0, 0.0), (0, 0, 0.07), (1, columns, 0.16)][: 3 if self._depth else 1]
        drawn = ""
        for axis, position, shade in faces:
            face = [(position, position) if n == axis else span for n, span in enumerate(whole)]
            fill, stroke = mix(self._colors.fill, self._colors.stroke, shade), self._colors.stroke
            drawn += polygon(corners(*face), pen(fill))
            for at, chosen in np.ndenumerate(self._chosen):
                if at[axis] == max(position - 1, 0) and (chosen or self._lines):
                    box = [face[n] if n == axis else (i, i + 1) for n, i in enumerate(at)]
                    own = mix(self._accent.stroke, WHITE, 0.45 - shade) if chosen else None
                    seam = mix(own or fill, WHITE if chosen else stroke, 0.4)
                    drawn += polygon(corners(*box), pen(own, seam if self._lines else own, THIN))
            drawn += polygon(corners(*face), pen(None, stroke))
        return drawn
