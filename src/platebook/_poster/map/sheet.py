"""Stack the title, the map, the panels and the fine print so that they fill the paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import sqrt

from platebook._base.cache import digest, fingerprint
from platebook._base.diagnostics import SourceError
from platebook._base.paper import Paper
from platebook._base.world import World
from platebook._document.citation import SelfCitation
from platebook._document.figure import Figure
from platebook._poster.map.cards import CardMaker
from platebook._poster.map.chart import Chart
from platebook._poster.map.drawing import Graphic
from platebook._poster.map.geometry import Size
from platebook._poster.map.header_footer import HeaderFooter
from platebook._poster.map.network import GUTTER, draw_network
from platebook._poster.map.panels import PanelMaker
from platebook._poster.map.references import ShortReference
from platebook._poster.map.styler import Styler
from platebook._text.geometry import Rect
from platebook._text.palette import palette, run_with

_DESIGNED_FOR = Paper.parse("A0")
_MARGIN, _EDGE, _GAP = 48, 32, 20
_NARROWEST, _LOWEST_MAP = 1100, 400
_SECONDS = 600


@dataclass(frozen=True)
class MapLayout:
    """A laid-out map. Lengths are points on the paper."""

    drawing: Graphic
    dark: tuple[Rect, ...]
    """The bands behind the title and the imprint."""
    figure: Rect | None


def lay_out_sheet(
    chart: Chart,
    styler: Styler,
    works: Sequence[ShortReference],
    citation: SelfCitation | None,
    figure: Figure | None,
    paper: Paper,
    world: World,
) -> MapLayout:
    """Raises `SourceError` if the content cannot fit."""
    # Sizes are those of A0. Any other paper is laid out at A0's area, and then scaled.
    scale = sqrt(paper.width * paper.height / (_DESIGNED_FOR.width * _DESIGNED_FOR.height))
    width, height = paper.width / scale, paper.height / scale
    inner = width - 2 * _MARGIN
    edges = HeaderFooter(chart, styler, inner)
    header = edges.header().moved(_MARGIN, _EDGE)
    top = header.bottom + _EDGE - 4
    imprint, references = edges.imprint(citation), edges.references(works)
    foot = height - (imprint.bottom + _EDGE + 18 if imprint.cards else _GAP)
    panels, inset = PanelMaker(chart, styler).draw(figure, inner)
    references_at = foot - _GAP + 4 - references.bottom
    panels_at = references_at - _GAP - 6 - panels.bottom
    room = Rect(_MARGIN, top + _GAP, inner, panels_at - top - 2 * _GAP).grown(GUTTER / 2)
    if width < _NARROWEST or room.height < _LOWEST_MAP:
        raise SourceError(
            f"the map does not fit on {paper.name}, with its title, legend and references",
            "choose a squarer paper",
        )
    names = {work.key: f"{work.authors}\u00a0[{work.number}]" for work in works}
    network = _network(CardMaker(chart, styler, names), (room.width, room.height), world)
    drawing = (
        header
        + network.moved(room.x, room.y)
        + panels.moved(_MARGIN, panels_at)
        + references.moved(_MARGIN, references_at)
        + imprint.moved(_MARGIN, foot + 18)
    )
    dark = [Rect(0, 0, width, top), *[Rect(0, foot, width, height - foot)] * bool(imprint.cards)]
    inset = inset and inset.moved(_MARGIN, panels_at).moved(0, 0, scale)
    bands = tuple(band.moved(0, 0, scale) for band in dark)
    return MapLayout(drawing.moved(0, 0, scale), bands, inset)


def _network(maker: CardMaker, room: Size, world: World) -> Graphic:
    """Lay out the network in a worker, or take it from the cache, since this is the slow step."""
    room = round(room[0], 2), round(room[1], 2)
    code = fingerprint(("_poster/map", "kit", "_text"), ("uharfbuzz",))
    key = digest(code, maker, room, palette())
    job = {key: (key, partial(run_with, palette(), partial(draw_network, maker, room)))}
    network = world.run_cached("Laying out the map", "maps", Graphic, job, _SECONDS)[key]
    if isinstance(network, SourceError):
        raise network
    return network
