"""Keep the titles of groups clear of edges, which no layout engine does."""

from platebook._figures.graphs import drawing
from platebook._figures.graphs.drawing import box_of, first_shape, of_kind, text_boxes, with_class
from platebook._figures.mermaid.adjust import add_background, place_rect
from platebook._figures.svg.tree import Element, inherited, name_of
from platebook._text.geometry import Point, Rect

_INSET, _CLEARANCE = 10, 4
_BESIDE_EDGES = 8


def move_titles_off_edges(root: Element) -> None:
    """Slide each title along its frame; else widen the frame; else print it over the edges."""
    connectors = of_kind(root, "connector")
    routes = [point for connector in connectors for point in drawing.points_along(connector[0])]
    things = [box_of(first_shape(node)) for node in of_kind(root, "node")]
    things += [box for connector in connectors for box in text_boxes(connector)]
    frames = {group: box_of(first_shape(group)) for group in of_kind(root, "group")}
    for group, frame in sorted(frames.items(), key=lambda item: -item[1].width):
        titles = [title for title in with_class(group, "cluster-label") if text_boxes(title)]
        if not titles or name_of(outline := first_shape(group)) != "rect":
            continue
        title, others = titles[0], [box for box in frames.values() if box is not frame]
        box = box_of(title)
        inner = [other for other in others if frame.encloses(other)]
        spot, wider = _clear_spot(box, frame, routes, things + inner, things + others)
        drawing.move(title, spot.x - box.x, 0)
        if wider is None:
            add_background(title, spot.grown(2), inherited(outline, "fill"))
            _bring_to_front(title, root)
        else:
            frames[group] = wider
            place_rect(outline, wider)


def _clear_spot(
    title: Rect, frame: Rect, routes: list[Point], obstacles: list[Rect], neighbors: list[Rect]
) -> tuple[Rect, Rect | None]:
    """Where the title goes, and the frame that then holds it; None if no place is clear."""
    band = [point for point in routes if title.y - 2 <= point[1] <= title.bottom + 2]
    first, last = frame.x + _INSET, frame.right - _INSET - title.width
    inside = [first, last, *range(int(first), int(last), 4)] if first <= last else []
    outside = [x for d in range(0, int(title.width), 4) for x in (min(first, last) - d, last + d)]
    for left in inside + outside:
        spot = title.moved(left - title.x, 0)
        wider = Rect.around([frame, Rect(spot.x, frame.y, spot.width).grown(_INSET, 0)])
        is_crossed = any(map(spot.grown(_BESIDE_EDGES).holds, band))
        if is_crossed or any(map(spot.overlaps, obstacles)):
            continue
        if all(_keeps_its_distance(frame, wider, other) for other in neighbors):
            return spot, wider
    return title, None


def _keeps_its_distance(frame: Rect, wider: Rect, other: Rect) -> bool:
    if other.encloses(frame):
        return other.encloses(wider.grown(_CLEARANCE))
    return frame.grown(_CLEARANCE).overlaps(other) or not wider.grown(_CLEARANCE).overlaps(other)


def _bring_to_front(element: Element, root: Element) -> None:
    """Move an element to the end of the picture, so that it is drawn on top, in the same place."""
    matrix = drawing.matrix(element).toPS().strip("[]")
    element.set("transform", f"matrix({matrix})")
    root.append(element)
