"""Redraw a tree's edges as a textbook would: one stem, a bar, and a straight branch to each."""

from dataclasses import replace

from platebook._figures.graphs import drawing
from platebook._figures.graphs.drawing import box_of, first_shape, of_kind, text_boxes, with_class
from platebook._figures.mermaid.adjust import place_rect
from platebook._figures.svg.tree import Element, name_of
from platebook._text.formula import numbers
from platebook._text.geometry import Point, Rect

_STEM, _ARROW_GAP = 14, 4


def square_tree(root: Element, direction: str) -> bool:
    """Give a flowchart right-angled edges, if it is a tree that leaves room for them."""
    nodes = {node.get("id"): first_shape(node) for node in of_kind(root, "node")}
    connectors = of_kind(root, "connector")
    ends = [(one.get("data-from"), one.get("data-to")) for one in connectors]
    if len({end for _, end in ends}) < len(ends) or not {n for e in ends for n in e} <= set(nodes):
        return False
    if direction in {"LR", "RL"}:
        _even_columns(list(nodes.values()))
    boxes = {name: _turned_box(box_of(shape), direction) for name, shape in nodes.items()}
    routes = [_route(boxes[start], boxes[end], list(boxes.values())) for start, end in ends]
    if not all(routes):
        return False
    for connector, route in zip(connectors, routes, strict=True):
        _redraw(connector, [_turned(point, direction, back=True) for point in route])
    return True


def _even_columns(outlines: list[Element]) -> None:
    boxes = [box_of(outline) for outline in outlines]
    for outline, box in zip(outlines, boxes, strict=True):
        column = [other for other in boxes if abs(other.center[0] - box.center[0]) < 1]
        widest = max(column, key=lambda other: other.width)
        if name_of(outline) == "rect":
            place_rect(outline, replace(box, x=widest.x, width=widest.width))


def _route(start: Rect, end: Rect, boxes: list[Rect]) -> list[Point]:
    """The corners of an edge in a tree that grows to the right; none if a node is in the way."""
    bar = max(box.right for box in boxes if box.x < start.center[0] < box.right) + _STEM
    y0, y1 = start.center[1], end.center[1]
    y1 = y0 if abs(y1 - y0) < 3 else y1
    route = [(start.right, y0), (bar, y0), (bar, y1), (end.x - _ARROW_GAP, y1)]
    legs = [Rect.through(*route[1:3]).grown(2), Rect.through(*route[2:]).grown(2)]
    blocked = bar > end.x - _STEM or any(leg.overlaps(box) for leg in legs for box in boxes)
    return [] if blocked else route


def _redraw(connector: Element, route: list[Point]) -> None:
    own = drawing.matrix(connector[0]).inverse().transformPoints(route)
    connector[0].set("d", "M" + "L".join(numbers(point) for point in dict.fromkeys(own)))
    branch = Rect.through(*route[2:])
    for label in with_class(connector, "edgeLabel"):
        if not text_boxes(label):
            continue
        box = box_of(label)
        x, y = branch.center
        if branch.width > branch.height:  # Above a level branch, so that the line stays whole.
            x, y = x - _ARROW_GAP * (1 if route[3] > route[2] else -1), y - box.height / 2 - 2
        drawing.move(label, x - box.center[0], y - box.center[1])


def _turned(point: Point, direction: str, back: bool = False) -> Point:
    """The point as if the chart ran from left to right, or `back` from there."""
    x, y = point
    turns = {"LR": (x, y), "RL": (-x, y), "BT": (y, -x) if back else (-y, x)}
    return turns.get(direction, (y, x))


def _turned_box(box: Rect, direction: str) -> Rect:
    return Rect.through(*(_turned(corner, direction) for corner in box.corners))
