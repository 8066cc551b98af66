"""Mark the nodes, groups and connectors of Mermaid's picture, under the author's own ids."""

import re

from platebook._figures.graphs import drawing
from platebook._figures.graphs.drawing import box_of, first_shape, with_class
from platebook._figures.mermaid.placeholders import real_name
from platebook._figures.svg.tree import Element, discard, name_of
from platebook._text.geometry import Rect

_KIND_BY_CLASS = {
    **dict.fromkeys(("node", "rough-node", "timeline-node", "icon-shape", "image-shape"), "node"),
    **dict.fromkeys(("cluster", "statediagram-cluster"), "group"),
}
_GENERATED_ID = re.compile(r"(?:flowchart|state|classId|entity)-(.*)-\d+")


def annotate_graph(root: Element) -> None:
    """Set `data-kind` and ids in a diagram of nodes and edges, such as a flowchart."""
    boxes: dict[str, Rect] = {}
    for group in root.iter("{*}g"):
        kinds = [_KIND_BY_CLASS[name] for name in drawing.classes(group) if name in _KIND_BY_CLASS]
        if kinds and len(group):
            group.set("data-kind", kinds[0])
            group.set("id", name := _name(group, root) or f"{kinds[0]}-{len(boxes) + 1}")
            boxes[name] = box_of(first_shape(group))
    labels = {
        inner.get("data-id"): label for label in with_class(root, "edgeLabel") for inner in label
    }
    for route in [path for path in root.iter("{*}path") if path.get("data-et") == "edge"]:
        is_invisible = "edge-thickness-invisible" in drawing.classes(route)
        if is_invisible or not boxes or not drawing.points(route):
            continue
        name = real_name(route.get("data-id", ""))
        start, end = _ends(name, route, boxes)
        label = labels.get(route.get("data-id"))
        attributes = {"data-kind": "connector", "id": name, "data-from": start, "data-to": end}
        drawing.wrap_in_group([route] if label is None else [route, label], attributes)


def _name(group: Element, root: Element) -> str:
    name = real_name(group.get("id", "").removeprefix(f"{root.get('id')}-"))
    return found[1] if (found := _GENERATED_ID.fullmatch(name)) else name


def _ends(name: str, route: Element, boxes: dict[str, Rect]) -> tuple[str, str]:
    """The nodes that an edge joins: read from its generated id, or else found by where it ends."""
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

    course = drawing.points(route)
    return touched(*course[0]), touched(*course[-1])


def annotate_sequence(root: Element) -> None:
    notes = messages = 0
    for element in list(root.iter("{*}*")):
        kind = element.get("data-et")
        if kind == "participant":
            element.set("id", element.get("data-id", ""))
            if element.get("data-type") == "participant":  # An actor's name is not in a box.
                element.set("data-kind", "node")
        elif kind == "note":
            element.set("data-kind", "node")
            element.set("id", f"note-{(notes := notes + 1)}")
        elif kind == "message":
            _annotate_message(element, f"message-{(messages := messages + 1)}")


def _annotate_message(route: Element, name: str) -> None:
    rows: list[Element] = []
    for sibling in route.itersiblings(preceding=True):
        if "messageText" not in drawing.classes(sibling):
            break
        rows.insert(0, sibling)
    if name_of(route) == "line":
        ends = [route.get(name, "0") for name in ("x1", "y1", "x2", "y2")]
        route.tag = route.tag.removesuffix("line") + "path"
        route.set("d", "M{} {}L{} {}".format(*ends))
    attributes = {name: route.get(name, "") for name in ("data-from", "data-to")}
    discard(route, "x1", "y1", "x2", "y2", *attributes)
    group = drawing.wrap_in_group([route], {"data-kind": "connector", "id": name} | attributes)
    if rows:
        group.append(drawing.wrap_in_group(rows, {"class": "edgeLabel"}))
