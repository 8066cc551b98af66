"""Paper sizes and lengths, in points."""

import re
from dataclasses import dataclass

from platebook._base.diagnostics import UsageError

MM = 72 / 25.4
BOOK_PAPERS = ("A4", "Letter")
_UNITS = {"mm": MM, "cm": 10 * MM, "in": 72.0, "pt": 1.0}
_NAMED = {
    "A0": "841x1189mm",
    "A1": "594x841mm",
    "A2": "420x594mm",
    "A3": "297x420mm",
    "A4": "210x297mm",
    "A5": "148x210mm",
    "Letter": "8.5x11in",
    "Tabloid": "11x17in",
}
_NUMBER = r"(\d+(?:\.\d+)?)"
_UNIT = f"({'|'.join(_UNITS)})"


@dataclass(frozen=True)
class Paper:
    name: str
    width: float
    height: float

    @classmethod
    def parse(cls, text: str) -> "Paper":
        """A name such as `A0`, or a size such as `36x48in`."""
        name = next((n for n in _NAMED if n.lower() == text.strip().lower()), text.strip().lower())
        size = re.fullmatch(rf"{_NUMBER} ?[x×] ?{_NUMBER} ?{_UNIT}", _NAMED.get(name, name))
        if not size:
            known = ", ".join(_NAMED)
            raise UsageError(f"unknown paper {text!r}: use {known}, or a size such as 36x48in")
        width, height = (float(side) * _UNITS[size[3]] for side in size.group(1, 2))
        if not all(72 <= side <= 200 * 72 for side in (width, height)):
            raise UsageError(f"paper {text!r} is out of range: each side must be 1 to 200 inches")
        return cls(name, width, height)

    def turned(self) -> "Paper":
        return Paper(self.name, self.height, self.width)

    @property
    def scale(self) -> tuple[float, float]:
        """How much wider and taller a book's text block is on this paper than on A4.

        Letter shares the text block of A4, so that a plate that fits one fits the other.
        """
        return (1, 1) if self.name == "Letter" else (self.width / A4.width, self.height / A4.height)

    def text_blocks(self, kept_free_mm: float = 0) -> list[tuple[float, float]]:
        """The text's width and height on a portrait page, a landscape one and a fold-out."""
        across, down = self.scale
        sizes = (170 * across, 246 * down), (254 * down, 174 * across), (380 * across, 246 * down)
        return [(width * MM, (height - kept_free_mm) * MM) for width, height in sizes]


A4 = Paper.parse("A4")


def parse_length(text: str) -> float:
    """A length such as `3mm`."""
    length = re.fullmatch(rf"{_NUMBER} ?{_UNIT}|0", text.strip().lower())
    if not length:
        raise UsageError(f"{text!r} is not a length: write it like 3mm or 0.125in")
    return float(length[1]) * _UNITS[length[2]] if length[1] else 0.0
