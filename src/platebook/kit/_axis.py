"""An axis of a plot: its range, its scale and its ticks."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from math import ceil, floor, isfinite, log10

import numpy as np
from numpy.typing import ArrayLike, NDArray

from platebook._base.diagnostics import SourceError
from platebook.kit._text import number

Floats = NDArray[np.float64]

_MOST_TICKS = 6


@dataclass(frozen=True)
class Axis:
    """A name and a range. `ticks` lists positions, or maps each position to its label."""

    label: str
    low: float
    high: float
    _: KW_ONLY
    ticks: Iterable[float] | Mapping[float, str] | None = None
    format: str | None = None
    log: bool = False

    def __post_init__(self) -> None:
        if not (isfinite(self.low) and isfinite(self.high)) or self.low == self.high:
            raise SourceError(f"an axis cannot run from {self.low} to {self.high}", "widen it")
        if self.log and min(self.low, self.high) <= 0:
            raise SourceError("a log axis must stay above 0", "raise its low end")
        if self.ticks is not None and not isinstance(self.ticks, Mapping):
            object.__setattr__(self, "ticks", tuple(self.ticks))
        for tick in self.ticks or ():
            if not -1e-9 <= self._share(tick) <= 1 + 1e-9:
                raise SourceError(f"the tick {tick} is off the axis", "widen the axis, or drop it")

    def _share(self, values: ArrayLike) -> Floats:
        """How far along the axis values lie, from 0 to 1."""
        data, ends = np.asarray(values, float), np.array([self.low, self.high], float)
        if self.log:
            data, ends = np.log(np.maximum(data, 1e-300)), np.log(ends)
        return np.asarray((data - ends[0]) / (ends[1] - ends[0]))

    def _labeled_ticks(self) -> dict[float, str]:
        if isinstance(self.ticks, Mapping):
            return dict(self.ticks)
        ticks = self._round_numbers() if self.ticks is None else list(self.ticks)
        if self.format is not None:
            return {tick: number(tick, self.format) for tick in ticks}
        if not self.log:
            exact = (n for n in range(9) if np.allclose(np.round(ticks, n), ticks, 0, 1e-12))
            places = next(exact, 3)
            return {tick: number(tick, f",.{places}f") if tick else "0" for tick in ticks}
        powers = all(log10(tick) % 1 == 0 for tick in ticks)
        if powers and any(not 0.01 <= tick <= 1000 for tick in ticks):
            return {tick: f"$10^{{{round(log10(tick))}}}$" for tick in ticks}
        return {tick: number(tick) for tick in ticks}

    def _round_numbers(self) -> list[float]:
        low, high = sorted((self.low, self.high))
        if self.log:
            exponents = range(ceil(log10(low) - 1e-9), floor(log10(high) + 1e-9) + 1)
            if len(exponents) > 1:
                return [float(f"1e{n}") for n in exponents[:: ceil(len(exponents) / 7)]]
        unit = 10.0 ** floor(log10((high - low) / _MOST_TICKS))
        strides = (n * unit for n in (1, 2, 5, 10))
        stride = next(s for s in strides if (high - low) / s <= _MOST_TICKS + 1e-9)
        counts = range(ceil(low / stride - 1e-9), floor(high / stride + 1e-9) + 1)
        return [float(f"{count * stride:.12g}") for count in counts]
