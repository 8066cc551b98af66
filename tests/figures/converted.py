"""Convert one figure in this process, and read the result as a viewer would."""

import io
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module

import pypdfium2 as pdfium
import pytest
from pypdf import PdfReader

from platebook._base.diagnostics import Location
from platebook._base.files import Files
from platebook._document.figure import Figure, FigureSource
from platebook._figures.context import FigureContext
from platebook._figures.pdf_io.content import contents
from platebook._figures.pdf_io.objects import dictionaries

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 128, 0), (0, 0, 255), (255, 255, 255)


def svg(body, attributes='width="400" height="200"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{body}</svg>'


def near(color):
    return pytest.approx(color, abs=12)


@dataclass
class Converted:
    figure: Figure
    context: FigureContext

    @cached_property
    def _page(self):
        return pdfium.PdfDocument(self.figure.pdf)[0]

    @cached_property
    def _text(self):
        return self._page.get_textpage()

    @cached_property
    def _picture(self):
        return self._page.render(scale=400 / max(self.size)).to_pil().convert("RGB")

    @property
    def size(self):
        return self.figure.width, self.figure.height

    @property
    def text(self):
        return " ".join(self._text.get_text_range().split())

    @property
    def codes(self):
        return [warning.code for warning in self.context.warnings]

    @property
    def page(self):
        return PdfReader(io.BytesIO(self.figure.pdf)).pages[0]

    @property
    def objects(self):
        return list(dictionaries(self.page))

    @property
    def images(self):
        return [item for item in self.objects if item.get("/Subtype") == "/Image"]

    @property
    def fonts(self):
        return {item["/BaseFont"].partition("+")[2] for item in self.objects if "/W" in item}

    @property
    def content(self):
        return b"\n".join(stream.get_data() for stream, _ in contents(self.page))

    def color(self, across=0.5, down=0.5):
        """The colour at a point given as shares of the page, from its top left corner."""
        width, height = self._picture.size
        return self._picture.getpixel((int(across * width), int(down * height)))

    def box(self, words):
        """Left, top, right and bottom of the ink of `words`, in CSS pixels from the top left."""
        start, count = self._text.search(words, match_case=True).get_next()
        boxes = [self._text.get_charbox(index) for index in range(start, start + count)]
        lefts, bottoms, rights, tops = zip(*boxes, strict=True)
        height = self.figure.height
        box = (min(lefts), height - max(tops), max(rights), height - min(bottoms))
        return tuple(side / 0.75 for side in box)


def converter(kind, folder, fonts):
    def convert(data, **details):
        data = data.encode() if isinstance(data, str) else data
        source = FigureSource(kind, data, Location(folder / f"figure.{kind}"), **details)
        context = FigureContext(source, Files(folder), fonts)
        return Converted(import_module(f"platebook._figures.{kind}").convert(context), context)

    return convert
