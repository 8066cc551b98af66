"""One layout of a figure: places its content and overlays, routes arrows and writes the SVG."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from platebook._base.diagnostics import SourceError
from platebook._text.formula import numbers
from platebook._text.geometry import Point, Rect, between, heading, is_curve, length, moved
from platebook.kit._arrows import Arrow, Wire, element_of
from platebook.kit._beats import Beat, beat_marks
from platebook.kit._element import Element, Sheet
from platebook.kit._layout import Grid
from platebook.kit._lettering import Crowd, along, longest_middle
from platebook.kit._misuse import Flaw
from platebook.kit._notes import Brace, Note, Overlay
from platebook.kit._richtext import SMALL
from platebook.kit._svg import arrow, tag
from platebook.kit._text import Text
from platebook.kit._wiring import Wiring

EDGE = 1.0
"""Room for the outer half of an outline."""


@dataclass
class _Connector:
    wire: Wire
    line: list[Point]
    label: Element | None = None


class Drawing:
    """One attempt at a layout, with the content spread over `room` if it can spread."""

    def __init__(self, root: Element, extras: Sequence[object], room: float) -> None:
        self.sheet = sheet = Sheet()
        spreads = root._grow or (isinstance(root, Grid) and root._columns.spreads)
        width, height = root._size
        sheet.place(root, Rect(0, 0, max(width, room) if spreads else width, height))
        if laid_out := [e for e in sheet.rects if isinstance(e, Overlay)]:
            message = f"a {type(laid_out[0]).__name__} cannot be laid out"
            raise laid_out[0]._origin.error(message, "pass it after the content of the Figure")
        sheet.settle()
        for extra in extras:
            if isinstance(extra, Overlay):
                extra._attach(sheet)
                sheet.settle()
            elif not isinstance(extra, Arrow | Beat):
                message = f"a {type(extra).__name__} cannot follow the content of a Figure"
                raise SourceError(message, "put all the content in one Row, Column or Grid")
        self._check_notes()
        links = [link for placed in sheet.rects for link in placed._arrows]
        arrows = [link for link in (*links, *extras) if isinstance(link, Arrow)]
        self._layers = list(sheet.children[None])
        self._connectors = [_Connector(*found) for found in Wiring(arrows, sheet).routes()]
        self._place_labels()
        sheet.marks = beat_marks([e for e in extras if isinstance(e, Beat)], arrows, sheet)
        self.bounds = self._extent().grown(EDGE)

    def _extent(self) -> Rect:
        lines = [Rect.through(*connector.line) for connector in self._connectors]
        return Rect.around([*self.sheet.rects.values(), *lines])

    def _check_notes(self) -> None:
        sheet = self.sheet
        for note in sheet.children[None]:
            if isinstance(note, Note | Brace) and note._side != "corner":
                holders = {e for target in note._targets for e in sheet.lineage(target)}
                others = (e for e in sheet.solids(holders) if note not in sheet.lineage(e))
                if any(sheet.rect(note).grown(-1).shared_area(sheet.rect(e)) for e in others):
                    hint = "widen the gap there, or choose another side"
                    message = f"this {type(note).__name__} covers another element"
                    sheet.flaws.append(Flaw(message, hint, note._origin, "label"))

    def _place_labels(self) -> None:
        sheet = self.sheet
        groups = [e for e in sheet.rects if e._kind == "group"]
        lines = [c.line for c in self._connectors]
        lines += [sheet.rects[group].outline for group in groups if not group._ground]
        ends = [element_of(e) for c in self._connectors for e in (c.wire.source, c.wire.target)]
        holders = {holder for end in ends for holder in sheet.lineage(end)[1:]}
        crowd = Crowd(map(sheet.rect, sheet.solids(holders)), lines, self._extent().grown(0, 24))
        crowd.tints = [sheet.rects[group] for group in groups if group._ground]
        for connector in self._connectors:
            if connector.wire.label is not None:
                self._place_label(connector, connector.wire.label, crowd)

    def _place_label(self, connector: _Connector, label: Element, crowd: Crowd) -> None:
        wire, style, line = connector.wire, connector.wire.arrow, connector.line
        if style._fan and style._label_at is None and style._bend is None:
            # One label goes on the stem of a fan; one for each goes on the branches.
            at_start = style._shared_label == style._fans_out
            lines = (c.line for c in self._connectors if c.wire.arrow is style)
            legs = [length(other[:2] if at_start else other[-2:]) for other in lines]
            start, end = line[:2] if at_start else line[:-3:-1]
            line = [start, moved(start, heading(start, end), min(legs))]
        lean = style._outward
        if style._bend and not lean:  # The outside of a curve.
            lean = heading(between(line[0], line[-1]), line[len(line) // 2])
        wish = longest_middle(line) if style._label_at is None else style._label_at
        pull = 6 if style._label_at is None else 60
        options = []
        for rank, form in enumerate(_forms(wire, label)):
            spots = along(line, form._size, wish, pull, style._label_side, lean)
            options += [(crowd.cost(spot) + 8 * rank, spot[0], form) for spot in spots]
            if options and min(option[0] for option in options) < 8:
                break
        if not options:
            message = f"this arrow has no {style._label_side} side for its label"
            raise style._origin.error(message, "choose a side across the line")
        _, rect, connector.label = min(options, key=lambda option: option[0])
        if crowd.clashes(rect):
            hint = f"it needs a gap of {label._size[0] + 8:.0f} by {label._size[1] + 4:.0f} pt"
            message = f"no clear place for the label {wire.text or 'of this arrow'!r}"
            self.sheet.flaws.append(Flaw(message, hint, style._origin, "label"))
        crowd.add(rect)
        self.sheet.place(connector.label, rect)

    def svg(self) -> str:
        box = self.bounds
        drawn = [*map(self.sheet.svg, self._layers)]
        drawn += [self._connector_svg(n, c) for n, c in enumerate(self._connectors, 1)]
        return tag(
            "svg",
            "\n".join(drawn),
            xmlns="http://www.w3.org/2000/svg",
            width=f"{box.width:.2f}pt",
            height=f"{box.height:.2f}pt",
            viewBox=numbers((box.x, box.y, box.width, box.height), 2),
            stroke_linejoin="round",
        )

    def _connector_svg(self, index: int, connector: _Connector) -> str:
        wire, style = connector.wire, connector.wire.arrow
        radius = 0 if is_curve(connector.line) else 3.5
        drawn = arrow(connector.line, style._color, style._width, style._line, style._heads, radius)
        return tag(
            "g",
            drawn + (self.sheet.svg(connector.label) if connector.label else ""),
            id=f"arrow-{index}",
            data_kind="connector",
            data_from=self.sheet.id(element_of(wire.source)),
            data_to=self.sheet.id(element_of(wire.target)),
            data_step=style._step,
            **self.sheet.marks.get(style, {}),
        )


def _forms(wire: Wire, label: Element) -> Iterable[Element]:
    """The label as given, then wrapped more and more narrowly."""
    yield label
    for share in (0.7, 0.45) if wire.text else ():
        role = wire.arrow._role or "quiet"
        yield Text(wire.text, role=role, size=SMALL, width=max(label._size[0] * share, 26))
