"""The size, resolution and background of an export."""

import re
from dataclasses import dataclass

from platebook._base.diagnostics import UsageError
from platebook._base.paper import parse_length
from platebook._document.figure import Figure

MOST_PIXELS_A_SIDE = 32767
_PRINT_DPI, _SCREEN_DPI = 300, 96
_MOST_DPI = 4800
_WIDEST = 200 * 72


@dataclass(frozen=True)
class Settings:
    width: float | None = None
    """In points. None keeps each figure's own."""
    dpi: float | None = None
    transparent: bool = False
    outline_text: bool = False

    @classmethod
    def parse(
        cls, width: int | str | None, dpi: float | None, transparent: bool, outline_text: bool
    ) -> "Settings":
        """`width` is a number of pixels, or a length such as `120mm`. Raises `UsageError`."""
        if dpi is not None and not 1 <= dpi <= _MOST_DPI:
            raise UsageError(f"--dpi must be from 1 to {_MOST_DPI}")
        if width is None:
            return cls(None, dpi, transparent, outline_text)
        if pixels := re.fullmatch(r"([0-9]{1,9})(px)?", str(width).strip()):
            dpi = dpi or _SCREEN_DPI
            points = int(pixels[1]) * 72 / dpi
        else:
            points = parse_length(str(width))
        if not 0 < points <= _WIDEST:
            raise UsageError("--width must be more than nothing, and at most 200 inches")
        return cls(points, dpi, transparent, outline_text)

    def size_of(self, figure: Figure) -> tuple[float, float]:
        width = self.width or figure.width
        return width, figure.height * width / figure.width

    def dpi_of(self, figure: Figure) -> float:
        """Without --dpi, a raster source keeps its own number of pixels."""
        if self.dpi is None and figure.pixels:
            return 72 * figure.pixels[0] / self.size_of(figure)[0]
        return self.dpi or _PRINT_DPI
