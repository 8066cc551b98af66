"""Read the SVG of a kit figure or a flowchart into cells and connectors."""

from collections.abc import Iterator
from itertools import groupby, pairwise, starmap

from platebook._export.drawio import nesting
from platebook._export.drawio.cells import UNPAINTED, Connector, Vertex
from platebook._export.drawio.connectors import connector_of
from platebook._export.drawio.labels import CellLabel, hex_color, lines_of, runs_of
from platebook._export.drawio.layers import Layers
from platebook._export.drawio.shapes import is_visible, retraces, shape_cell, style_of
from platebook._export.motion.parts import split_into_layers
from platebook._figures.graphs.drawing import SHAPES, classes, of_kind
from platebook._figures.svg.tree import Element, inherited, lineage, name_of
from platebook._text.geometry import Point, Rect

_GROUPED = {"group", "tokens", "legend", "step"}
"""The kit's elements that draw nothing themselves, and yet should move as one."""
_MOST_TILES = 150  # More patches of color than this are a heat map, which is one shape.
_PEN = ("stroke", "stroke-width", "stroke-dasharray")
_REACH = 30  # An arrow whose target has no cell attaches to a shape within this many pixels.


def read_cells(root: Element) -> tuple[list[Vertex], list[Connector]]:
    """The cells and the connectors, each from back to front. `root` must have the transform to
    draw.io's pixels, and is altered.
    """
    reader = _SvgReader(root)
    cells = nesting.nest_in_frames(reader.contents(root))
    every = [inner for cell in cells for inner in cell.walk()]
    nesting.align_texts(every)
    return cells, [reader.connector(arrow, every) for arrow in reader.arrows]


class _SvgReader:
    def __init__(self, root: Element) -> None:
        split = split_into_layers(root)
        self._steps = {part.element: part.step or 0 for part in split.parts if split.numbered}
        self.arrows = [
            arrow
            for arrow in of_kind(root, "connector")
            if any(name_of(part) == "path" and is_visible(part) for part in _parts(arrow))
        ]
        self._ends = {arrow.get(f"data-{end}") for arrow in self.arrows for end in ("from", "to")}
        self._named: dict[str, Vertex] = {}
        self._layers = Layers()

    def contents(self, unit: Element, parts: list[Element] | None = None) -> list[Vertex]:
        cells: list[Vertex] = []
        parts = list(_parts(unit)) if parts is None else parts
        for (category, step), alike in groupby(parts, lambda e: (_category(e), self._step(e))):
            if category == "unit":
                cells += (cell for inner in alike for cell in self._unit(inner))
                continue
            for cell in (_texts if category == "text" else _shapes)(unit, list(alike)):
                if unit.get("data-kind") == "group" and category == "shape" and not cells:
                    cell.kind = "frame"
                cells.append(self._layers.place(cell, step))
        return cells

    def connector(self, arrow: Element, cells: list[Vertex]) -> Connector:
        parts = list(_parts(arrow))
        shaft, *heads = paths = [part for part in parts if name_of(part) == "path"]
        patches = [part for part in parts if name_of(part) == "rect"]
        connector = connector_of(shaft, heads)
        cells_on_it = self.contents(arrow, [part for part in parts if part not in paths + patches])
        attached = [c for e in cells_on_it for c in (e.children if e.kind == "group" else [e])]
        if text := next((cell for cell in attached if cell.kind == "text"), None):
            connector.label = text.label
        connector.attached = [cell for cell in attached if cell is not text]
        ground = next((hex_color(patch, "fill") for patch in patches if is_visible(patch)), "none")
        connector.style["labelBackgroundColor"] = ground
        boxes = [*starmap(Rect.through, pairwise(connector.route)), *(c.box for c in attached)]
        connector.step = self._layers.lowest(boxes, self._step(arrow))
        connector.ends = (
            self._end(arrow.get("data-from", ""), connector.route[0], cells),
            self._end(arrow.get("data-to", ""), connector.route[-1], cells),
        )
        return connector

    def _unit(self, unit: Element) -> list[Vertex]:
        kind, name = unit.get("data-kind"), unit.get("id", "")
        if kind == "connector":
            return []
        cells = self.contents(unit)
        draws = any(_category(part) == "shape" for part in _parts(unit))
        if draws:
            cells = nesting.merge_labels(cells, bool(kind), list(self._named.values()))
        if draws or name in self._ends or name.partition("-")[0] in _GROUPED:
            cells = nesting.group_by_step(cells, bool(kind))
        if cells and name in self._ends:
            self._named[name] = cells[0]
        return cells

    def _step(self, element: Element) -> int:
        return next((self._steps[one] for one in lineage(element) if one in self._steps), 0)

    def _end(self, name: str, point: Point, cells: list[Vertex]) -> Vertex | None:
        if name in self._named:
            return self._named[name]
        near = (c for c in cells if c.box.distance(point) < _REACH and not c.box.holds(point))
        return min(near, key=lambda cell: cell.box.distance(point), default=None)


def _parts(unit: Element) -> Iterator[Element]:
    """The shapes, texts and units inside a unit, looking through groups that are no units."""
    for child in unit.iterchildren("{*}*"):
        if _category(child):
            yield child
        elif name_of(child) in {"g", "a"}:
            yield from _parts(child)


def _category(element: Element) -> str:
    """Says if it is a text, a shape, or a unit: the group of a kit element or a Mermaid node."""
    name = name_of(element)
    if name == "text" or element.get("data-tex"):
        return "text"
    if name == "g" and (element.get("data-kind") or (element.get("id") and not classes(element))):
        return "unit"
    return "shape" if name in SHAPES else ""


def _texts(unit: Element, elements: list[Element]) -> list[Vertex]:
    is_one = bool(unit.get("data-kind")) or unit.get("id", "").startswith("text-")
    lines = lines_of((run for element in elements for run in runs_of(element)), is_one)
    labels = map(CellLabel, [tuple(lines)] if is_one and lines else [(line,) for line in lines])
    return [Vertex("text", label.box, dict(UNPAINTED), label=label) for label in labels]


def _shapes(unit: Element, elements: list[Element]) -> list[Vertex]:
    """A cell for each shape. Thin lines of one style, such as a plot's ticks, share a cell."""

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
    cells: list[Vertex] = []
    for key, alike in groupby(shapes, batch):
        run = list(alike)
        is_one = key != "tile" or len(run) > _MOST_TILES
        cells += map(shape_cell, [run] if is_one else [[shape] for shape in run])
    return cells
