"""How one property of one element changes with time."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import Literal

from platebook._figures.svg.tree import Element, written

Property = Literal["opacity", "stroke-dashoffset", "transform"]
Value = tuple[float, ...]
INSTANT = 0.001
_EASED_KEYS = 10


@dataclass
class Track:
    """Values at rising times in seconds, joined by straight lines. A transform is a shift."""

    elements: list[Element]
    property: Property
    keys: list[tuple[float, Value]]

    @classmethod
    def opacity(cls, elements: list[Element], initial: float) -> "Track":
        return cls(elements, "opacity", [(0, (initial,))])

    def at(self, time: float) -> Value:
        index = bisect_right(self.keys, time, key=lambda key: key[0])
        if index == len(self.keys):
            return self.keys[-1][1]
        (start, old), (end, new) = self.keys[index - 1], self.keys[index]
        share = (time - start) / (end - start)
        return tuple(a + (b - a) * share for a, b in zip(old, new, strict=True))

    def change(self, start: float, seconds: float, *value: float, eased: bool = False) -> None:
        """Moves to `value` over `seconds` from `start`. Keys after `start` are dropped."""
        old = self.at(start)
        self.keys = [*(key for key in self.keys if key[0] < start), (start, old)]
        count = 0 if old == value else _EASED_KEYS if eased else 1
        for share in (step / count for step in range(1, count + 1)):
            done = share * share * (3 - 2 * share)
            between = tuple(a + (b - a) * done for a, b in zip(old, value, strict=True))
            self.keys.append((start + seconds * share, value if share == 1 else between))

    def show(self, time: float) -> None:
        """Set the elements' attributes as they are at `time`."""
        text = written(*self.at(time))
        text = f"translate({text})" if self.property == "transform" else text
        for element in self.elements:
            element.set(self.property, text)
