"""Font Awesome's free icons, as outlines."""

import re
from dataclasses import dataclass
from functools import cache

from platebook._patches.package_data import font_awesome_icons
from platebook._text.formula import numbers

_STYLES = {"far": "regular", "fab": "brands"}
_ASCENT = 0.85
all_icons = cache(font_awesome_icons)


@dataclass(frozen=True)
class Icon:
    """One em tall, and set in a line like a letter."""

    path: str
    box: tuple[int, int]
    """The width and height that its path is drawn in."""
    ascent = _ASCENT
    descent = 1 - _ASCENT

    @property
    def width(self) -> float:
        return self.box[0] / self.box[1]

    def svg(self, x: float, y: float, size: float, color: str) -> str:
        scale = size / self.box[1]
        matrix = numbers((scale, 0, 0, scale, x, y - _ASCENT * size), 6)
        return f'<path transform="matrix({matrix})" d="{self.path}" fill="{color}" stroke="none"/>'


def find_icon(name: str, prefix: str = "fa") -> Icon | None:
    """By its present name or an older one, in which `-o` asked for the outlined style."""
    plain = re.sub(r"-o(?=-|$)", "", name := name.removeprefix("fa-"))
    if (styles := all_icons().get(name) or all_icons().get(plain)) is None:
        return None
    wanted = "regular" if plain != name else _STYLES.get(prefix, "solid")
    drawn = styles.get(wanted) or next(iter(styles.values()))
    return Icon(drawn["path"], (drawn["width"], drawn["height"]))


def fallback_icon(name: str = "circle-question") -> Icon:
    """What stands where an icon or a picture cannot be drawn."""
    icon = find_icon(name, "far")
    assert icon is not None
    return icon
