"""Tidy C4 diagrams. Mermaid puts their boxes in rows, and ignores what their lines then cross."""

from collections.abc import Iterator
from itertools import takewhile
from math import dist

from platebook._figures.graphs import drawing
from platebook._figures.graphs.drawing import box_of, of_kind, text_boxes
from platebook._figures.mermaid.adjust import add_background
from platebook._figures.svg.tree import Element, name_of
from platebook._text.geometry import Rect
from platebook._text.palette import WHITE


def with_shorter_rows(text: str) -> Iterator[str]:
    """The source with fewer boxes to a row, unless its author has said how many."""
    if "UpdateLayoutConfig" not in text:
        yield from (f'{text}\nUpdateLayoutConfig($c4ShapeInRow="{count}")' for count in (3, 2))


def boxes_crossed(root: Element) -> int:
    boxes = _boxes(root)
    return sum(
        any(map(box.holds, course)) and not any(map(box.grown(8).holds, (course[0], course[-1])))
        for route in _routes(root)
        for course in [drawing.points_along(route, 12)]
        for box in boxes
    )


def move_labels_off_boxes(root: Element) -> None:
    """Slide each relation's label along its line, off the boxes and other text."""
    labels = {route: list(takewhile(text_boxes, route.itersiblings())) for route in _routes(root)}
    own = [box for rows in labels.values() for row in rows for box in text_boxes(row)]
    taken = _boxes(root) + [box for box in text_boxes(root) if box not in own]
    for route, rows in labels.items():
        if not rows or (layer := route.getparent()) is None:
            continue
        box = box_of(label := drawing.wrap_in_group(rows, {})).grown(1)
        x, y = box.center
        places = sorted(drawing.points_along(route, 6), key=lambda point: dist(point, (x, y)))
        shifts = [(0.0, 0.0), *((a - x, b - y) for a, b in places)]
        free = (shift for shift in shifts if not any(map(box.moved(*shift).overlaps, taken)))
        if (shift := next(free, None)) is None:
            continue
        add_background(label, box, WHITE)
        drawing.move(label, *shift)
        taken.append(box.moved(*shift))
        layer.append(label)  # Above the lines that are drawn later.


def _boxes(root: Element) -> list[Rect]:
    return [box_of(node) for node in of_kind(root, "node")]


def _routes(root: Element) -> list[Element]:
    lines = (one for one in root.iter("{*}*") if name_of(one) in {"line", "path"})
    return [line for line in lines if line.get("marker-end") or line.get("marker-start")]
