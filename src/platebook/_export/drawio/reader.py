"""Read the SVG of a kit figure or a flowchart into cells and connectors."""

from collections.abc import Iterator
from itertools import groupby, pairwise, starmap

from platebook._export.drawio.cells import UNPAINTED, Cell, Connector
from platebook._export.drawio.connectors import connector_of
from platebook._export.drawio.labels import Label, hex_color, lines_of, runs_of
from platebook._export.drawio.layers import Layers
from platebook._export.drawio.nesting import align_texts, framed, held, lettered
from platebook._export.drawio.shapes import is_visible, retraces, shape_cell, style_of
from platebook._export.motion.cast import cast_of
from platebook._figures.graphs.drawing import SHAPES, classes, of_kind
from platebook._figures.svg.tree import Element, inherited, lineage, name_of
from platebook._text.geometry import Point, Rect

_WHOLES = {"group", "tokens", "legend", "step"}
"""The kit's elements that draw nothing themselves, and yet should move as one."""
_MOST_TILES = 150  # More patches of color than this are a heat map, which is one shape.
_PEN = ("stroke", "stroke-width", "stroke-dasharray")
_REACH = 30  # How far from a shape an arrow may end, if what it points at is unseen.


def read_cells(root: Element) -> tuple[list[Cell], list[Connector]]:
    """Both from back to front. `root` has the transform to draw.io's pixels, and is altered."""
    reader = _Reader(root)
    cells = framed(reader.contents(root))
    every = [inner for cell in cells for inner in cell.walk()]
    align_texts(every)
    return cells, [reader.connector(arrow, every) for arrow in reader.arrows]


class _Reader:
    def __init__(self, root: Element) -> None:
        cast = cast_of(root)
        self._steps = {actor.element: actor.step or 0 for actor in cast.actors if cast.numbered}
        self.arrows = [
            arrow
            for arrow in of_kind(root, "connector")
            if any(name_of(part) == "path" and is_visible(part) for part in _parts(arrow))
        ]
        self._ends = {arrow.get(f"data-{end}") for arrow in self.arrows for end in ("from", "to")}
        self._named: dict[str, Cell] = {}
        self._layers = Layers()

    def contents(self, unit: Element, parts: list[Element] | None = None) -> list[Cell]:
        cells: list[Cell] = []
        parts = list(_parts(unit)) if parts is None else parts
        for (sort, step), alike in groupby(parts, lambda part: (_sort(part), self._step(part))):
            if sort == "unit":
                cells += (cell for inner in alike for cell in self._unit(inner))
                continue
            for cell in (_texts if sort == "text" else _shapes)(unit, list(alike)):
                if unit.get("data-kind") == "group" and sort == "shape" and not cells:
                    cell.kind = "frame"
                cells.append(self._layers.place(cell, step))
        return cells

    def connector(self, arrow: Element, cells: list[Cell]) -> Connector:
        parts = list(_parts(arrow))
        shaft, *heads = paths = [part for part in parts if name_of(part) == "path"]
        patches = [part for part in parts if name_of(part) == "rect"]
        connector = connector_of(shaft, heads)
        riders = self.contents(arrow, [part for part in parts if part not in paths + patches])
        riders = [c for cell in riders for c in (cell.children if cell.kind == "group" else [cell])]
        if text := next((cell for cell in riders if cell.kind == "text"), None):
            connector.label = text.label
        connector.riders = [cell for cell in riders if cell is not text]
        ground = next((hex_color(patch, "fill") for patch in patches if is_visible(patch)), "none")
        connector.style["labelBackgroundColor"] = ground
        boxes = [*starmap(Rect.through, pairwise(connector.route)), *(cell.box for cell in riders)]
        connector.step = self._layers.lowest(boxes, self._step(arrow))
        connector.ends = (
            self._end(arrow.get("data-from", ""), connector.route[0], cells),
            self._end(arrow.get("data-to", ""), connector.route[-1], cells),
        )
        return connector

    def _unit(self, unit: Element) -> list[Cell]:
        kind, name = unit.get("data-kind"), unit.get("id", "")
        if kind == "connector":
            return []
        cells = self.contents(unit)
        draws = any(_sort(part) == "shape" for part in _parts(unit))
        if draws:
            cells = lettered(cells, bool(kind), list(self._named.values()))
        if draws or name in self._ends or name.partition("-")[0] in _WHOLES:
            cells = held(cells, bool(kind))
        if cells and name in self._ends:
            self._named[name] = cells[0]
        return cells

    def _step(self, element: Element) -> int:
        return next((self._steps[one] for one in lineage(element) if one in self._steps), 0)

    def _end(self, name: str, point: Point, cells: list[Cell]) -> Cell | None:
        if name in self._named:
            return self._named[name]
        near = (c for c in cells if c.box.distance(point) < _REACH and not c.box.holds(point))
        return min(near, key=lambda cell: cell.box.distance(point), default=None)


def _parts(unit: Element) -> Iterator[Element]:
    """Its shapes, texts and inner units, through any groups that mean nothing."""
    for child in unit.iterchildren("{*}*"):
        if _sort(child):
            yield child
        elif name_of(child) in {"g", "a"}:
            yield from _parts(child)


def _sort(element: Element) -> str:
    name = name_of(element)
    if name == "text" or element.get("data-tex"):
        return "text"
    if name == "g" and (element.get("data-kind") or (element.get("id") and not classes(element))):
        return "unit"
    return "shape" if name in SHAPES else ""


def _texts(unit: Element, elements: list[Element]) -> list[Cell]:
    is_one = bool(unit.get("data-kind")) or unit.get("id", "").startswith("text-")
    lines = lines_of((run for element in elements for run in runs_of(element)), is_one)
    labels = [Label(tuple(lines))] if is_one and lines else [Label((line,)) for line in lines]
    return [Cell("text", label.box, dict(UNPAINTED), label=label) for label in labels]


def _shapes(unit: Element, elements: list[Element]) -> list[Cell]:
    """Thin lines of one pen, such as a plot's ticks, are one shape."""

    def batch(shape: Element) -> object:
        style = style_of(shape)
        if name_of(shape) == "rect" and style["strokeColor"] == "none" and len(style) == 2:
            return "tile"
        is_thin = float(style.get("strokeWidth", 0)) < 1.5 and style["fillColor"] == "none"
        return style if is_thin and name_of(shape) == "path" else shape

    shapes = list(filter(is_visible, elements))
    if unit.get("data-kind") == "node" and shapes[1:] and retraces(*shapes[:2]):
        edge = shapes.pop(1)  # Mermaid draws some shapes twice: the inside, and then the edge.
        shapes[0].attrib.update({name: inherited(edge, name) for name in _PEN})
    cells: list[Cell] = []
    for key, alike in groupby(shapes, batch):
        run = list(alike)
        is_one = key != "tile" or len(run) > _MOST_TILES
        cells += map(shape_cell, [run] if is_one else [[shape] for shape in run])
    return cells
