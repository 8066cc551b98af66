"""Cells and connectors as the XML of a draw.io file."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count
from math import ceil

from lxml import etree

from platebook._export.drawio.cells import Connector, Style, Vertex
from platebook._export.drawio.connectors import attachment, nearest_on
from platebook._export.drawio.labels import FAMILY, CellLabel
from platebook._figures.svg.tree import Element
from platebook._text.formula import numbers
from platebook._text.geometry import Point, Rect

_TOP_SPACING = 5  # What draw.io adds above a label at the top of its shape.
_FRAME: Style = {"container": 1, "collapsible": 0, "recursiveResize": 0}


def document(
    cells: Sequence[Vertex], connectors: Sequence[Connector], size: Point, facts: Mapping[str, str]
) -> bytes:
    """`facts` become the page's data, which draw.io shows under Edit Data."""
    file = etree.Element("mxfile", host="Platebook", compressed="false")
    page = etree.SubElement(file, "diagram", id="figure", name=facts.get("title", "Figure"))
    holders = [*cells, *(extra for connector in connectors for extra in connector.attached)]
    labels = [c.label for c in connectors] + [c.label for cell in holders for c in cell.walk()]
    has_math = any(label.has_math for label in labels if label)
    model = _add(page, "mxGraphModel", grid=0, page=1, math=int(has_math), background="#FFFFFF")
    model.attrib.update({"pageWidth": str(ceil(size[0])), "pageHeight": str(ceil(size[1]))})
    root = etree.SubElement(model, "root")
    etree.SubElement(etree.SubElement(root, "object", {"label": "", **facts, "id": "0"}), "mxCell")
    writer = _XmlWriter(root, cells)
    for step in sorted({0, *(cell.step for cell in cells), *(c.step for c in connectors)}):
        layer = f"step-{step}" if step else "1"
        _add(root, "mxCell", id=layer, value=f"Step {step}" if step else "Figure", parent="0")
        for cell in cells:
            if cell.step == step:
                writer.vertex(cell, layer, (0, 0))
        for connector in connectors:
            if connector.step == step:
                writer.edge(connector, layer)
    return etree.tostring(file, encoding="utf-8", xml_declaration=True, pretty_print=True)


class _XmlWriter:
    def __init__(self, root: Element, cells: Sequence[Vertex]) -> None:
        self._root = root
        # An id is given on first use. The root has 0, and the first layer has 1.
        self._ids: dict[Vertex | Connector, str] = defaultdict(map(str, count(2)).__next__)
        self._parents = {child: c for cell in cells for c in cell.walk() for child in c.children}

    def vertex(self, cell: Vertex, parent: str, origin: Point) -> Element:
        """Writes a cell and its children, and returns its mxGeometry element."""
        box, style = cell.box, cell.style | (_FRAME if cell.kind == "frame" else {})
        if cell.label:
            style |= _font(cell.label) | _placing(cell.label, cell)
        named = {"text": "text;", "group": "group;"}.get(cell.kind, "")
        element = self._cell(cell, parent, named + _written(style), vertex=1)
        place = {"x": box.x - origin[0], "y": box.y - origin[1]}
        geometry = _add(element, "mxGeometry", **place, width=box.width, height=box.height)
        geometry.set("as", "geometry")
        for child in cell.children:
            self.vertex(child, self._ids[cell], (box.x, box.y))
        return geometry

    def edge(self, connector: Connector, layer: str) -> None:
        route, label, style = connector.route, connector.label, dict(connector.style)
        holder = self._holder(connector)
        origin = (holder.box.x, holder.box.y) if holder else (0, 0)
        ends: dict[str, str | float] = {}
        sides = (("source", "exit", route[0]), ("target", "entry", route[-1]))
        for (name, side, point), end in zip(sides, connector.ends, strict=True):
            if end:
                ends[name] = self._ids[end]
                style |= attachment(side, point, end.box)
        style |= _font(label) if label else {"html": 1}
        parent = self._ids[holder] if holder else layer
        element = self._cell(connector, parent, _written(style), edge=1, **ends)
        geometry = _add(element, "mxGeometry", relative=1, **{"as": "geometry"})
        for name, _, point in sides:
            _point(geometry, point, origin).set("as", f"{name}Point")
        if route[2:]:
            corners = _add(geometry, "Array", **{"as": "points"})
            for point in route[1:-1]:
                _point(corners, point, origin)
        if label:
            x = {"left": label.box.x, "right": label.box.right}.get(label.align)
            middle, y = label.box.center
            _place_on_route(geometry, route, label.box, (x or middle, y))
        for extra in connector.attached:
            place = self.vertex(extra, self._ids[connector], (0, 0))
            _place_on_route(place, route, extra.box, (extra.box.x, extra.box.y))

    def _holder(self, connector: Connector) -> Vertex | None:
        """The innermost cell around both ends. Moving it takes the whole route along."""
        source, target = (self._around(end) for end in connector.ends)
        return next((c for c in source if c in target and c.step == connector.step), None)

    def _around(self, cell: Vertex | None) -> list[Vertex]:
        parent = self._parents.get(cell) if cell else None
        return [parent, *self._around(parent)] if parent else []

    def _cell(
        self, item: Vertex | Connector, parent: str, style: str, **more: str | float
    ) -> Element:
        id, value = self._ids[item], item.label.html if item.label else ""
        return _add(self._root, "mxCell", id=id, value=value, style=style, parent=parent, **more)


def _font(label: CellLabel) -> Style:
    look = label.look
    return {
        "html": 1,
        "fontFamily": FAMILY,
        "fontSize": label.pixels(look.size),
        "fontColor": look.color,
        "fontStyle": look.bold + 2 * look.italic,
        "align": label.align,
        "verticalAlign": "middle",
        "spacing": 0,
    }


def _placing(label: CellLabel, cell: Vertex) -> Style:
    """A frame's title keeps to its top, and any extra label to the middle of its shape."""
    box, text = cell.box, label.box
    left, right = text.x - box.x, box.right - text.right
    top, bottom = text.y - box.y, box.bottom - text.bottom
    align = "left" if cell.kind == "frame" and left < right - 2 else label.align
    spacing = {
        "spacingLeft": {"left": left, "center": left - right}.get(align, 0),
        "spacingRight": {"right": right, "center": right - left}.get(align, 0),
        "spacingTop": top - bottom,
        "spacingBottom": bottom - top,
    }
    style: Style = {"align": align} | {name: gap for name, gap in spacing.items() if gap > 0.5}
    if cell.kind == "frame":
        # A single line is as high as draw.io makes it, which is less than in the book.
        slack = 0 if label.lines[1:] else (text.height - 1.2 * label.pixels(label.look.size)) / 2
        style.pop("spacingBottom", None)
        style |= {"verticalAlign": "top", "spacingTop": top + slack - _TOP_SPACING}
    return style


def _place_on_route(geometry: Element, route: Sequence[Point], box: Rect, anchor: Point) -> None:
    """Positions a label or a badge relative to its connector, so that it moves with it."""
    along, nearest = nearest_on(route, box.center)
    geometry.attrib.update({"x": numbers((along,), 4), "y": "0", "relative": "1"})
    _point(geometry, anchor, nearest).set("as", "offset")


def _point(parent: Element, point: Point, origin: Point) -> Element:
    return _add(parent, "mxPoint", x=point[0] - origin[0], y=point[1] - origin[1])


def _add(under: Element, name: str, /, **values: str | float) -> Element:
    return etree.SubElement(under, name, {key: _text(value) for key, value in values.items()})


def _written(style: Style) -> str:
    return "".join(f"{name}={_text(value)};" for name, value in style.items())


def _text(value: str | float) -> str:
    return value if isinstance(value, str) else numbers((value,), 2)
