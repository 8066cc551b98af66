"""Mark the nodes, groups and connectors of Mermaid's picture, under the author's own ids."""

import re

from platebook._figures.graphs.drawing import (
    box_of,
    classes,
    first_shape,
    points,
    with_class,
    wrap_in_group,
)
from platebook._figures.mermaid.standins import real_name
from platebook._figures.svg.tree import Element, discard, name_of
from platebook._text.geometry import Rect

_KIND_BY_CLASS = {
    **dict.fromkeys(("node", "rough-node", "timeline-node", "icon-shape", "image-shape"), "node"),
    **dict.fromkeys(("cluster", "statediagram-cluster"), "group"),
}
_GENERATED_ID = re.compile(r"(?:flowchart|state|classId|entity)-(.*)-\d+")


def mark_graph(root: Element) -> None:
    """For the types made of nodes and edges: flowcharts, states, classes and so on."""
    boxes: dict[str, Rect] = {}
    for group in root.iter("{*}g"):
        kinds = [_KIND_BY_CLASS[name] for name in classes(group) if name in _KIND_BY_CLASS]
        if kinds and len(group):
            group.set("data-kind", kinds[0])
            group.set("id", name := _name(group, root) or f"{kinds[0]}-{len(boxes) + 1}")
            boxes[name] = box_of(first_shape(group))
    labels = {
        inner.get("data-id"): label for label in with_class(root, "edgeLabel") for inner in label
    }
    for route in [path for path in root.iter("{*}path") if path.get("data-et") == "edge"]:
        if "edge-thickness-invisible" in classes(route) or not boxes or not points(route):
            continue
        name = real_name(route.get("data-id", ""))
        start, end = _ends(name, route, boxes)
        label = labels.get(route.get("data-id"))
        marks = {"data-kind": "connector", "id": name, "data-from": start, "data-to": end}
        wrap_in_group([route] if label is None else [route, label], marks)


def _name(group: Element, root: Element) -> str:
    name = real_name(group.get("id", "").removeprefix(f"{root.get('id')}-"))
    return found[1] if (found := _GENERATED_ID.fullmatch(name)) else name


def _ends(name: str, route: Element, boxes: dict[str, Rect]) -> tuple[str, str]:
    """An edge's id names its ends unless the author chose it. Then they are what it touches."""
    joined = re.sub(r"^L_|_\d+$", "", name)
    splits = [(joined[: bar.start()], joined[bar.end() :]) for bar in re.finditer("_", joined)]
    named = [ends for ends in splits if ends[0] in boxes and ends[1] in boxes]
    if len(named) == 1:
        return named[0]

    def touched(x: float, y: float) -> str:
        def gap(name: str) -> tuple[bool, float, float]:
            box = boxes[name]
            depth = min(x - box.x, box.right - x, y - box.y, box.bottom - y)
            is_frame = depth > 2 and any(o is not box and box.encloses(o) for o in boxes.values())
            return is_frame, box.distance((x, y)), box.width

        return min(boxes, key=gap)

    course = points(route)
    return touched(*course[0]), touched(*course[-1])


def mark_sequence(root: Element) -> None:
    notes = messages = 0
    for element in list(root.iter("{*}*")):
        kind = element.get("data-et")
        if kind == "participant":
            element.set("id", element.get("data-id", ""))
            if element.get("data-type") == "participant":  # A figure has its name underneath.
                element.set("data-kind", "node")
        elif kind == "note":
            element.set("data-kind", "node")
            element.set("id", f"note-{(notes := notes + 1)}")
        elif kind == "message":
            _mark_message(element, f"message-{(messages := messages + 1)}")


def _mark_message(route: Element, name: str) -> None:
    rows: list[Element] = []
    for sibling in route.itersiblings(preceding=True):
        if "messageText" not in classes(sibling):
            break
        rows.insert(0, sibling)
    if name_of(route) == "line":
        ends = [route.get(name, "0") for name in ("x1", "y1", "x2", "y2")]
        route.tag = route.tag.removesuffix("line") + "path"
        route.set("d", "M{} {}L{} {}".format(*ends))
    marks = {name: route.get(name, "") for name in ("data-from", "data-to")}
    discard(route, "x1", "y1", "x2", "y2", *marks)
    group = wrap_in_group([route], {"data-kind": "connector", "id": name} | marks)
    if rows:
        group.append(wrap_in_group(rows, {"class": "edgeLabel"}))
