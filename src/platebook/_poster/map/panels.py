"""The row of panels under the map: a figure, which method to use when, and the legend."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil

from platebook._document.figure import Figure
from platebook._poster.map.cards import LOCAL, MAIN, in_rows, pill, station
from platebook._poster.map.chart import Advice, Chart, MapMark
from platebook._poster.map.drawing import Card, Graphic, MapShape, MapTrack
from platebook._poster.map.line_breaking import wrap
from platebook._poster.map.styler import Styler, sans, set_lines, symbol
from platebook._text.geometry import Rect
from platebook._text.palette import WHITE, palette

_GAP, _TITLE, _BODY = 48, 44, 17
_FIGURE_HEIGHT, _FIGURE_SHARE = 180, 0.26
_COLUMN, _COLUMN_GAP, _ROW_GAP = 330, 24, 6
_SHARES = {"map_advice": 2.9, "map_legend": 2.4, "map_marks": 1}

DrawItem = Callable[[float], Graphic]
"""Draws one entry of a list at the origin, in a given width."""


@dataclass(frozen=True)
class PanelMaker:
    chart: Chart
    styler: Styler

    def draw(self, figure: Figure | None, width: float) -> tuple[Graphic, Rect | None]:
        """The panels, and the box that is kept free for `figure`."""
        drawing, x, frame = Graphic(), 0.0, None
        if figure and self.chart.inset:
            scale = min(_FIGURE_HEIGHT / figure.height, _FIGURE_SHARE * width / figure.width)
            frame = Rect(0, _TITLE + 4, figure.width * scale, figure.height * scale)
            room = max(frame.width, _COLUMN)
            drawing = self._title(self.chart.inset.title, room)
            drawing += Graphic(cards=(Card(frame, (), self.chart.place),))
            x = room + _GAP
        lists: dict[str, list[DrawItem]] = {
            "map_advice": [partial(self._advice, advice) for advice in self.chart.advice],
            "map_legend": self._legend(),
            "map_marks": [self._mark(mark) for mark in self.chart.marks],
        }
        lists = {key: items for key, items in lists.items() if items}
        unit = (width - x + _GAP) / max(sum(_SHARES[key] for key in lists), 1)
        for key, items in lists.items():
            room = unit * _SHARES[key] - _GAP
            panel = self._title(self.styler.phrase(key), room)
            drawing += (panel + _in_columns(items, room).moved(0, _TITLE)).moved(x, 0)
            x += room + _GAP
        return drawing, frame

    def _title(self, text: str, width: float) -> Graphic:
        line = MapShape(Rect(0, 0, width, 2.5), 0, palette().ink)
        title = set_lines([self.styler.spans(text, sans(25, 700))], 0, 7, role="h2")
        return Graphic.of(self.chart.place, line, title)

    def _advice(self, advice: Advice, width: float) -> Graphic:
        spans = self.styler.spans
        when = set_lines(wrap(spans(advice.when, sans(_BODY)), width), 0, 0)
        pills = (pill(spans(m.name, sans(15, 700), WHITE), 0, m.family.color) for m in advice.use)
        return Graphic.of(self.chart.place, when, *in_rows(pills, 0, when.box.bottom + 1, width, 3))

    def _legend(self) -> list[DrawItem]:
        chart, phrase = self.chart, self.styler.phrase
        sample = partial(Graphic.of, chart.place)
        links, methods = list(chart.links()), chart.methods.values()
        tag = self.styler.spans(phrase("map_from", parent="…"), sans(14, 600), WHITE)
        change = self.styler.spans(phrase("map_change"), sans(15, 600, True), palette().muted)
        plate = self.styler.spans(phrase("map_plate", number="1.1"), sans(14, 700))
        entries = {
            "main": (any(link.main for link in links), self._line(main=True)),
            "link": (bool(links), self._line(main=False)),
            "change": (any(link.label for link in links), sample(set_lines([change], 0, 1))),
            "transfer": (bool(links), sample(*pill(tag, 1, palette().muted))),
            "plate": (any(m.plate_is_written for m in methods), sample(set_lines([plate], 0, 2))),
        }
        return [
            partial(self._entry, drawing, phrase(f"map_key_{key}", book=chart.book_title), 84)
            for key, (is_used, drawing) in entries.items()
            if is_used
        ]

    def _mark(self, mark: MapMark) -> DrawItem:
        sample = set_lines([(symbol(mark.symbol, _BODY, mark.color),)], 0, 0)
        drawing = Graphic.of(self.chart.place, sample)
        return partial(self._entry, drawing, mark.label, sample.box.width + 10)

    def _line(self, main: bool) -> Graphic:
        style, color, zoom = (MAIN, palette().ink, 0.55) if main else (LOCAL, palette().muted, 0.8)
        end = 62 / zoom
        stop = station((end, 0), style, color)
        points = (0, 0), (end - style.radius - style.ring / 2, 0)
        track = MapTrack(points, color, style.line, color, bold=main)
        card = replace(Card.of(self.chart.place, stop), box=stop.box.grown(-style.radius / 2))
        return Graphic((), (track,), (card,)).moved(0, 11, zoom)

    def _entry(self, sample: Graphic, text: str, indent: float, width: float) -> Graphic:
        """A line of the legend: a sample of a symbol, and the text that explains it."""
        indent = max(indent, sample.cards[0].box.right + 8)
        lines = wrap(self.styler.spans(text, sans(_BODY)), width - indent)
        return sample + Graphic.of(self.chart.place, set_lines(lines, indent, 0))


def _in_columns(items: Sequence[DrawItem], width: float) -> Graphic:
    """Items down one column after another."""
    count = max(1, min(int((width + _COLUMN_GAP) // _COLUMN), len(items)))
    rows = ceil(len(items) / count)
    pitch = (width + _COLUMN_GAP) / ceil(len(items) / rows)
    drawing, y = Graphic(), 0.0
    for index, item in enumerate(items):
        column, row = divmod(index, rows)
        drawn = item(pitch - _COLUMN_GAP).moved(column * pitch, y if row else 0)
        y = drawn.bottom + _ROW_GAP
        drawing += drawn
    return drawing
