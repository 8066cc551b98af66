"""Adjust what Mermaid's themes cannot set: corners, arrowheads and the places of labels."""

import re
from itertools import count, product

from platebook._figures.graphs import drawing
from platebook._figures.graphs.drawing import box_of, first_shape, of_kind, text_boxes, with_class
from platebook._figures.mermaid.placeholders import real_name
from platebook._figures.svg.tree import Element, inherited, length, name_of, remove
from platebook._text.formula import numbers
from platebook._text.geometry import Rect
from platebook._text.palette import WHITE, palette

# By a part of the marker's id: its outline, and the point of it that lies on the end of the line.
_ARROWHEADS = {
    "-pointEnd": ("M0 1.3L10 5L0 8.7Z", "6.6"),
    "-pointStart": ("M10 1.3L0 5L10 8.7Z", "3.4"),
    "-arrowhead": ("M0 1.3L10 5L0 8.7Z", "7"),
}


def restyle_shapes(root: Element) -> None:
    for marker in root.iter("{*}marker"):
        for name, (head, tip) in _ARROWHEADS.items():
            is_usual = marker.get("refY") == "5" and "margin" not in marker.get("id", "")
            if is_usual and name in marker.get("id", ""):
                marker.attrib.update({"refX": tip, "markerWidth": "10", "markerHeight": "10"})
                marker[0].attrib.update({"d": head, "stroke": "none"})
    for element in root.iter("{*}*"):
        element.attrib.pop("filter", "")  # A shadow or a glow would turn its text into pixels.
    for node in with_class(root, "timeline-node"):
        _center([child for child in node if text_boxes(child)], box_of(node[0]).center[1])
    for group in of_kind(root, "node") + of_kind(root, "group"):
        outline = first_shape(group)
        radius = length(outline.get("rx"))
        is_state = "statediagram-cluster" in drawing.classes(group)
        is_compound = is_state or with_class(group, "divider")
        if name_of(outline) == "rect" and radius <= 5 and not is_compound:
            # Mermaid's own round box stays the rounder one.
            outline.attrib.update(dict.fromkeys(("rx", "ry"), "12" if radius == 5 else "6"))
        _color_bold_text(group, outline)


def _color_bold_text(group: Element, outline: Element) -> None:
    """In a box with a role, bold text in the default ink takes the role's color."""
    for name in palette().classes.keys() & {*drawing.classes(group), *drawing.classes(outline)}:
        color = palette().classes[name].stroke
        for span in group.iter("{*}text", "{*}tspan"):
            is_ink = inherited(span, "fill").upper() == palette().ink
            is_bold = span.get("font-weight") == "700"
            if is_bold and is_ink and inherited(outline, "stroke").upper() == color:
                span.set("fill", color)


def thin_dates(root: Element) -> None:
    """Where a Gantt chart's dates would run together, keep every second one, or every third."""
    for axis in with_class(root, "grid"):
        dates = [part for tick in with_class(axis, "tick") for part in tick if text_boxes(part)]
        boxes = [box_of(date).grown(2) for date in dates]
        steps = (n for n in count(1) if not any(map(Rect.overlaps, boxes[::n], boxes[n::n])))
        for date in set(dates) - set(dates[:: next(steps)]):
            remove(date)


def color_titles(root: Element, source: str) -> None:
    """Apply the `color` of a `style` statement to a subgraph or a class, which Mermaid omits."""
    styled = re.findall(r"(?m)^\s*style +(\S+) (?:.*[ ,])?color: *(#?\w+(?:\(.*?\))?)", source)
    colors = {real_name(name): color for names, color in styled for name in names.split(",")}
    for group in of_kind(root, "node") + of_kind(root, "group"):
        for text in group.iter("{*}text", "{*}g"):
            if text.get("fill") == palette().ink and group.get("id") in colors:
                text.set("fill", colors[group.get("id", "")])


def align_sequence_text(root: Element) -> None:
    """Align a sequence diagram's text. Mermaid's fixed spacing misplaces formulas and Chinese."""
    for node in of_kind(root, "node"):
        rows = [child for child in node if text_boxes(child)]
        _center(rows, box_of(first_shape(node)).center[1])
    for tab in with_class(root, "labelBox"):
        for row in tab.itersiblings():
            if "loopText" in drawing.classes(row):
                drawing.move(row, max(0, box_of(tab).right + 6 - box_of(row).x), 0)
                _widen_frame(list(tab.itersiblings(preceding=True)), box_of(row).right + 8)
    lifelines = [box_of(line) for line in with_class(root, "actor-line")]
    for connector in of_kind(root, "connector"):
        for label in with_class(connector, "edgeLabel"):
            if text_boxes(label):
                route, box = box_of(connector[0]), box_of(label)
                gap = 10 if route.height else 5  # A message to oneself may have a number there.
                drawing.move(label, _indent(label, route, lifelines), route.y - gap - box.bottom)


def _widen_frame(sides: list[Element], right: float) -> None:
    edge = max((length(side.get("x2")) for side in sides), default=right)
    for side, name in product(sides, ("x1", "x2")):
        if length(side.get(name)) == edge < right:
            side.set(name, numbers((right,)))


def _indent(label: Element, route: Rect, lifelines: list[Rect]) -> float:
    """How far a left-aligned message must move to start where all the others do."""
    if any(text.get("text-anchor") != "start" for text in label.iter("{*}text")):
        return 0
    nearest = min((line.x for line in lifelines), key=lambda x: abs(x - route.x))
    is_at_left = box_of(label).x - route.x < 20 and route.height < 1
    return nearest + 15 - box_of(label).x if is_at_left else 0


def _center(rows: list[Element], middle: float) -> None:
    boxes = [box_of(row) for row in rows]
    top = middle - (sum(box.height + 3 for box in boxes) - 3) / 2
    for row, box in zip(rows, boxes, strict=True):
        drawing.move(row, 0, top - box.y)
        top += box.height + 3


def fill_behind_edge_labels(root: Element) -> None:
    """Give each edge label a background of the color under it, to hide the lines behind it."""
    frames = [*map(first_shape, of_kind(root, "group")), *with_class(root, "rect")]
    areas = [(box_of(frame), inherited(frame, "fill", "none")) for frame in frames]
    areas.sort(key=lambda area: area[0].width * area[0].height)
    lifelines = [box_of(line).grown(1) for line in with_class(root, "actor-line")]
    for label in filter(text_boxes, with_class(root, "edgeLabel")):
        box = box_of(label)
        fills = (fill for area, fill in areas if area.holds(box.center) and fill != "none")
        fill = next(fills, WHITE)
        if patches := [rect for rect in label.iter("{*}rect") if drawing.points(rect)]:
            if rows := [row for row in patches[0].itersiblings() if text_boxes(row)]:
                _center(rows, box_of(patches[0]).center[1])
            if inherited(patches[0], "fill").upper() == WHITE:
                patches[0].set("fill", fill)
        elif not lifelines or any(map(box.overlaps, lifelines)):
            add_background(label, box.grown(2), fill)


def add_background(label: Element, box: Rect, fill: str) -> None:
    """Put a patch of color behind a label."""
    patch = drawing.fragment('<rect stroke="none"/>')
    patch.set("fill", fill)
    label.insert(0, patch)
    place_rect(patch, box)


def place_rect(rect: Element, box: Rect) -> None:
    """Make a `rect` cover `box`, which is in the picture's coordinates."""
    box = box.transformed(drawing.matrix(rect).inverse())
    for name in ("x", "y", "width", "height"):
        rect.set(name, numbers((getattr(box, name),)))
