"""Convert a Mermaid or Graphviz source in this process, and read the result as a reader would."""

from dataclasses import dataclass
from functools import cached_property
from importlib import import_module

import pypdfium2
import pytest

from platebook._base.diagnostics import Location
from platebook._base.files import Files
from platebook._document.figure import Figure, FigureSource
from platebook._figures.context import FigureContext
from platebook._figures.graphs.drawing import box_of, first_shape, of_kind
from platebook._figures.svg.parse import parse
from platebook._figures.svg.tree import floats
from platebook._text.geometry import Rect

AWKWARD = 'say "hi" [x] (y); #1 {a|b} <b> & &amp; %% `t` *s* --> end \\N'


@dataclass
class Drawn:
    figure: Figure
    context: FigureContext

    @cached_property
    def root(self):
        return parse(self.figure.svg)

    @cached_property
    def page(self):
        return pypdfium2.PdfDocument(self.figure.pdf)[0].get_textpage()

    @property
    def text(self):
        return " ".join(self.page.get_text_range().split())

    @property
    def warnings(self):
        return [(warning.line, warning.hint) for warning in dict.fromkeys(self.context.warnings)]

    def __getitem__(self, name):
        (found,) = self.root.xpath("//*[@id=$name]", name=name)
        return found

    def all(self, kind):
        return of_kind(self.root, kind)

    def outline(self, name):
        return first_shape(self[name])

    def letters(self):
        """Each printed character with its box in the PDF, in the SVG's coordinates."""
        x, y, width, _ = floats(self.root.get("viewBox"))
        unit = width / self.figure.width
        origin = self.page.page.get_mediabox()
        for index in range(self.page.count_chars()):
            if (letter := self.page.get_text_range(index, 1)).strip():
                left, bottom, right, top = self.page.get_charbox(index)
                across, down = (left - origin[0]) * unit, (origin[3] - top) * unit
                yield (
                    letter,
                    Rect(x + across, y + down, (right - left) * unit, (top - bottom) * unit),
                )

    def inside(self, name):
        """The characters that are printed wholly within a node's outline."""
        box = box_of(self.outline(name))
        return "".join(letter for letter, place in self.letters() if box.encloses(place))


@pytest.fixture
def draw(tmp_path, fonts):
    def drawn(text, kind="mermaid", labels=None, steps=()):
        folder = tmp_path.resolve() / "book"
        folder.mkdir(exist_ok=True)
        source = FigureSource(
            kind,
            text.encode(),
            Location(folder / "figure"),
            labels=None if labels is None else tuple(labels.items()),
            steps=steps,
            steps_place=Location(folder / "steps.toml"),
        )
        context = FigureContext(source, Files(folder), fonts)
        return Drawn(import_module(f"platebook._figures.{kind}").convert(context), context)

    return drawn
