"""Numbers as shades of color, for matrices, grid worlds and fields on a canvas."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from platebook._text.geometry import Point
from platebook._text.palette import WHITE
from platebook.kit._svg import colors, mix


@dataclass(frozen=True)
class Heat:
    """Numbers as shades of a role. Without a role, the sign chooses positive or negative."""

    role: str | None
    low: float
    high: float
    strength: float
    """How near the largest value gets to the role's stroke color. It is lower under text."""

    @staticmethod
    def of(values: NDArray[Any], role: str | None, limits: Point | None, strength: float) -> "Heat":
        finite = values[np.isfinite(values)]
        low, high = limits or (finite.min(initial=0), finite.max(initial=0))
        return Heat(role or (None if low < 0 else "accent"), low, high, strength)

    def color(self, value: float) -> str:
        if not np.isfinite(value):
            return WHITE
        if self.role is None:
            role = colors("negative" if value < 0 else "positive")
            share = abs(value) / (max(-self.low, self.high) or 1)
        else:
            role, share = colors(self.role), (value - self.low) / (self.high - self.low or 1)
        share = min(max(share, 0), 1) * self.strength
        # Shade through the role's fill color, which looks cleaner than its stroke mixed with white.
        if share < 0.15:
            return mix(WHITE, role.fill, share / 0.15)
        return mix(role.fill, role.stroke, (share - 0.15) / 0.85)
