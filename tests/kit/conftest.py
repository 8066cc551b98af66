"""Runs figure code as a book would, and reads back what was drawn."""

import re
from dataclasses import replace
from xml.etree.ElementTree import fromstring

import pytest

from platebook._base.diagnostics import Location, Report
from platebook._document.figure import FigureSource
from platebook._figures.convert import convert_figures


@pytest.fixture
def run(world):
    """Convert `code` as plate/figure.py. Returns the figure, or None, and the diagnostics."""

    def convert(code, labels=(), **options):
        path = world.files.root / "plate" / "figure.py"
        path.parent.mkdir(exist_ok=True)
        path.write_text(code, "utf-8")
        source = FigureSource(
            "python", code.encode(), Location(path), "en", tuple(dict(labels).items())
        )
        fresh = replace(world, report=Report(), allow_code=True, **options)
        return convert_figures([source], fresh).get(source), fresh.report.diagnostics

    return convert


class Drawn:
    """The marks in a figure's SVG."""

    def __init__(self, figure):
        self.root = fromstring(figure.svg)
        self.texts = self.root.findall(".//{*}text")
        self.words = [text.text for text in self.texts]

    def of_kind(self, kind):
        return self.root.findall(f".//*[@data-kind='{kind}']")

    def text(self, words):
        return self.texts[self.words.index(words)]

    def box(self, words):
        """Left, top, right and bottom of the node that says `words`."""
        (node,) = (n for n in self.of_kind("node") if "".join(n.itertext()) == words)
        x, y, width, height = (float(node[0].get(key)) for key in ("x", "y", "width", "height"))
        return x, y, x + width, y + height

    def middle(self, words):
        left, top, right, bottom = self.box(words)
        return (left + right) / 2, (top + bottom) / 2

    @property
    def routes(self):
        """The ends and corners of each connector."""
        paths = (re.sub(r"L[^LQ]*(?=Q)", "", c[0].get("d")) for c in self.of_kind("connector"))
        found = (re.findall(r"[MLQ](\S+) (-?[\d.]+)", path) for path in paths)
        return [[(float(x), float(y)) for x, y in route] for route in found]


@pytest.fixture
def drawn():
    return Drawn
