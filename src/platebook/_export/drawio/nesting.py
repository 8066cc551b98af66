"""Nests draw.io's cells: a text becomes its shape's label, and a frame holds what is inside it."""

from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import replace
from math import dist

from platebook._export.drawio.cells import Vertex, grouped
from platebook._export.drawio.labels import CellLabel


def merge_labels(cells: list[Vertex], is_node: bool, apart: Container[Vertex]) -> list[Vertex]:
    """Texts become the labels of the shapes under them, except those that must stay `apart`.
    Outside a node, such as in a matrix, only a text in the very middle of a shape does.
    """
    kept: list[Vertex] = []
    for cell in cells:
        may_merge = cell.kind == "text" and cell not in apart
        host = _shape_under(cell, kept, is_node) if may_merge else None
        if host and cell.label and not host.label:
            host.label = cell.label
        elif host and cell.label and host.label and _follows(cell.label, host.label):
            host.label = CellLabel(host.label.lines + cell.label.lines)
        else:
            kept.append(cell)
    return kept


def group_by_step(cells: list[Vertex], is_node: bool) -> list[Vertex]:
    """Combines the cells into one for each step, since a cell can lie in only one layer."""
    whole = []
    for step in dict.fromkeys(cell.step for cell in cells):
        first, *rest = same = nest_in_frames(cell for cell in cells if cell.step == step)
        is_body = is_node and first is cells[0] and first.kind != "text"
        if is_body and all(first.box.grown(1).encloses(cell.box) for cell in rest):
            first.children += rest
            whole.append(first)
        else:
            whole.append(grouped(same))
    return whole


def nest_in_frames(cells: Iterable[Vertex]) -> list[Vertex]:
    """Moves each cell into the frame around it, unless something is drawn between the two."""
    kept: list[Vertex] = []
    for cell in cells:
        _siblings_for(cell, kept).append(cell)
    return kept


def align_texts(cells: Iterable[Vertex]) -> None:
    """Aligns each text to the edge that it shares with most others, so that columns of text stay
    lined up when draw.io's font is wider.
    """
    texts = [(cell, cell.label) for cell in cells if cell.kind == "text" and cell.label]
    spans = {(round(label.box.x), round(label.box.right)) for _, label in texts}
    lefts, rights = (Counter(span[side] for span in spans) for side in (0, 1))
    middles = Counter(round(sum(span) / 2) for span in spans)
    for cell, label in texts:
        left, right = round(label.box.x), round(label.box.right)
        votes = {
            "center": middles[round((left + right) / 2)],
            "left": lefts[left],
            "right": rights[right],
        }
        cell.label = replace(label, side=max(votes, key=votes.__getitem__))


def _siblings_for(cell: Vertex, siblings: list[Vertex]) -> list[Vertex]:
    near = cell.box.grown(-1.5)
    for other in reversed(siblings):
        if other.step == cell.step and other.box.overlaps(near):
            if other.kind == "frame" and other.box.grown(1).encloses(cell.box):
                return _siblings_for(cell, other.children)
            if other.is_filled or other.children:
                break
    return siblings


def _shape_under(text: Vertex, earlier: list[Vertex], is_node: bool) -> Vertex | None:
    middle = text.box.center
    for shape in reversed(earlier):
        if shape.kind in {"shape", "frame"} and shape.box.holds(middle):
            if shape.step != text.step or not (shape.is_filled or shape is earlier[0]):
                continue
            fits = dist(shape.box.center, middle) < 2 and shape.box.grown(3).encloses(text.box)
            return shape if (is_node or fits) and not shape.children else None
    return None


def _follows(label: CellLabel, above: CellLabel) -> bool:
    """Whether it is the next line, rather than a text further down or to one side."""
    is_next = -1 < label.box.y - above.box.bottom < 0.5 * label.look.size
    is_centered = abs(label.box.center[0] - above.box.center[0]) < label.look.size
    return is_next and (is_centered or abs(label.box.x - above.box.x) < 0.5)
