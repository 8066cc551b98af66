"""The one palette. Pages, equations, kit figures and Mermaid plates all color by these roles."""

from collections.abc import Iterable
from dataclasses import dataclass

INK = "#1B2430"
MUTED = "#5B6675"
RULE = "#CBD1D9"
PANEL = "#F5F7F9"
WHITE = "#FFFFFF"


@dataclass(frozen=True)
class Role:
    """What a color means. `stroke` also colors text; `macro` colors TeX, as in `\\policy{x}`."""

    name: str
    stroke: str
    fill: str
    macro: str


ROLES = {
    role.name: role
    for role in (
        Role("policy", "#0B63B6", "#DCEBFA", "policy"),
        Role("value", "#7A4FB5", "#EBE2F7", "critic"),
        Role("reward", "#AD4A08", "#FDE7D3", "reward"),
        Role("frozen", "#5B6675", "#ECEFF3", "frozen"),
        Role("data", "#856900", "#FFF5CC", "data"),
        Role("positive", "#0C7655", "#D9F2E8", "positive"),
        Role("negative", "#B4233C", "#FBE0E5", "negative"),
    )
}


def contrast_ratio(first: Iterable[float], second: Iterable[float]) -> float:
    """WCAG's ratio, from 1 to 21, of two colors given as red, green and blue from 0 to 1."""
    dark, light = sorted((_luminance(first), _luminance(second)))
    return (light + 0.05) / (dark + 0.05)


def _luminance(color: Iterable[float]) -> float:
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color)
    return float(0.2126 * r + 0.7152 * g + 0.0722 * b)
