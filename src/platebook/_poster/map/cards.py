"""Draw method cards, family headings and link labels. A card's station is at the origin."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from platebook._poster.map.chart import Chart, Family, MapLink, Method
from platebook._poster.map.drawing import Card, MapShape, MapText, tint
from platebook._poster.map.line_breaking import balance, wrap
from platebook._poster.map.styler import Styler, sans, set_lines, symbol
from platebook._text.geometry import Point, Rect
from platebook._text.palette import WHITE, palette
from platebook._text.spans import Line, Span, line_width

SMALL = 13
"""The size of the smallest text on a card."""
_RULE_SIZE, _RULE_PADDING = 15, 7
_HEADING_MEASURE = 640
_OVERHANG = 28
"""How much wider than its measure a card grows, to save a line."""


@dataclass(frozen=True)
class StationStyle:
    """The sizes of a station, its text and its tracks. Those of the main line are larger."""

    radius: float
    ring: float
    line: float
    offset: Point
    """From the station to the corner of its card."""
    name: float
    year: float
    label: float
    measure: float


LOCAL = StationStyle(9, 4.5, 5.5, (13, 7), 24, 17, 15.5, 228)
MAIN = StationStyle(16.5, 8, 15, (20, 12), 35, 19, 19, 255)


def station(at: Point, style: StationStyle, color: str) -> MapShape:
    return MapShape(Rect(*at).grown(style.radius), style.radius, WHITE, color, style.ring)


def pill(line: Line, y: float, fill: str) -> tuple[MapShape, MapText]:
    """A line of text on a rounded, colored background."""
    text = set_lines([line], 7, y, 1.35)
    box = Rect(0, y, text.box.width + 14, text.box.height)
    return MapShape(box, box.height / 2, fill), text


def in_rows(
    pieces: Iterable[Sequence[MapText | MapShape]],
    left: float,
    y: float,
    right: float,
    row_gap: float,
) -> list[MapText | MapShape]:
    """Set pieces side by side like words, starting a new row where one would pass `right`."""
    parts: list[MapText | MapShape] = []
    x = left
    for piece in pieces:
        if x > left and x + piece[0].box.width > right:
            x, y = left, max(part.box.bottom for part in parts) + row_gap
        parts += [part.moved(x, y) for part in piece]
        x += piece[0].box.width + 5
    return parts


@dataclass(frozen=True)
class CardMaker:
    chart: Chart
    styler: Styler
    sources: Mapping[str, str]
    """For each reference's key, the short citation that cards show."""

    def heading(self, family: Family) -> Card:
        spans = self.styler.spans
        lines = balance(spans(family.name, sans(44, 700), family.color), _HEADING_MEASURE)
        name = set_lines(lines, 0, 0, 1.14, "h2")
        lines = wrap(spans(family.summary, sans(20), palette().soft), _HEADING_MEASURE)
        return Card.of(family.place, name, set_lines(lines, 0, name.box.bottom))

    def label(self, link: MapLink) -> list[Card]:
        """The ways to set a link's label: on one line, then on two."""
        style, child = MAIN if link.main else LOCAL, self.chart.methods[link.child]
        spans = self.styler.spans(link.label, sans(style.label, 600, italic=True), link.color)
        settings = (balance(spans, style.measure, aim) for aim in (None, line_width(spans) * 0.72))
        return [Card.of(child.place, set_lines(lines, 0, 0, 1.1)) for lines in settings]

    def method(self, method: Method, transfers: Sequence[MapLink]) -> Card:
        style = MAIN if method.on_main_line else LOCAL
        x, y = style.offset
        name = set_lines(self._name(method, style), x, y, 1.14, "h3")
        parts: list[MapText | MapShape] = [name]
        rule = self._rule(method, x)
        measure = max(style.measure, name.box.width, *(part.box.width for part in rule))

        def below(gap: float) -> float:
            return max(part.box.bottom for part in parts) + gap

        idea = self.styler.spans(method.idea, sans(15), palette().soft)
        parts.append(set_lines(balance(idea, measure), x, below(0), 1.2))
        top = below(5)
        parts += [part.moved(0, top) for part in rule]
        parts.append(self._facts(method, measure + _OVERHANG).moved(x, below(4 if rule else 2)))
        parts += self._transfers(transfers, x, below(4), measure)
        color = palette().ink if method.on_main_line else method.family.color
        href = next((w.url for w in self.chart.works if w.key == method.reference), None)
        card = Card.of(method.place, *parts)
        return replace(card, station=station((0, 0), style, color), id=method.id, href=href or "")

    def _name(self, method: Method, style: StationStyle) -> list[Line]:
        name = self.styler.spans(f"{method.name} ", sans(style.name, 700))
        year = Span(str(method.year), sans(style.year, 600), method.family.color)
        return balance((*name, year), style.measure + _OVERHANG)

    def _rule(self, method: Method, x: float) -> tuple[MapShape | MapText, ...]:
        formula = self.styler.formulas.get((method.rule, True))
        if formula is None:
            return ()
        span = Span(formula.tex, sans(_RULE_SIZE), palette().ink, formula=formula)
        box = Rect(x + _RULE_PADDING, _RULE_PADDING, span.width, formula.height * _RULE_SIZE)
        panel = MapShape(box.grown(_RULE_PADDING), 6, WHITE, tint(method.family.color, 0.4), 0.8)
        return panel, MapText(box, ((span,),), "rule")

    def _facts(self, method: Method, measure: float) -> MapText:
        """Set the marks, citation and plate number. Room is kept for the number of a planned
        plate, so that writing the plate does not rearrange the map."""
        spans, source = self.styler.spans, self.sources.get(method.reference, "")
        facts = (
            *(symbol(f"{mark.symbol}\u2009", SMALL, mark.color) for mark in method.marks),
            *spans(source and f"{source}\u2009 ", sans(SMALL), palette().muted),
        )
        number = method.plate and self.styler.phrase("map_plate", number=method.plate)
        plate = spans(number, sans(SMALL, 700), palette().soft)
        text = set_lines(wrap(facts + plate, measure), 0, 0, 1.25)
        shown = text.lines if method.plate_is_written else (*wrap(facts, measure), ())
        return replace(text, lines=shown[: len(text.lines)])

    def _transfers(
        self, links: Sequence[MapLink], left: float, y: float, measure: float
    ) -> list[MapText | MapShape]:
        """Set a tag for each parent whose link is not drawn, followed by the link's label."""
        pieces: list[tuple[MapText | MapShape, ...]] = []
        for link in links:
            parent = self.chart.methods[link.parent]
            text = self.styler.phrase("map_from", parent=parent.name)
            spans = self.styler.spans(text, sans(SMALL + 1, 600), WHITE)
            pieces.append(pill(spans, 0, parent.family.color))
            font = sans(SMALL + 1, 600, italic=True)
            if label := self.styler.spans(link.label, font, parent.family.color):
                pieces.append((set_lines(wrap(label, measure), 0, 0, 1.35),))
        return in_rows(pieces, left, y, left + measure + _OVERHANG, 2)
