"""Set all text in our fonts, with one face to each stretch that typst shapes.

Typst shapes everything between two stated positions in one face, and draws a box for whatever
that face lacks. So wherever the face changes, we measure and state the position ourselves.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise

from platebook._figures.svg import values
from platebook._figures.svg.geometry import lengths
from platebook._figures.svg.standins import stand_in
from platebook._figures.svg.symbols import to_unicode
from platebook._figures.svg.tree import (
    XML_SPACE,
    Drawing,
    Element,
    add,
    discard,
    font_size,
    inherited,
    length,
    lineage,
    name_of,
    update,
)
from platebook._text.faces import Face, faces_to_try
from platebook._text.scripts import has_right_to_left
from platebook._text.shaping import (
    SUBSTITUTE,
    Font,
    describe,
    has_character,
    missing_characters,
    printable,
    run_width,
    runs,
)

_KEEPS_SPACES = {"pre", "pre-wrap", "break-spaces"}
ANCHOR_SHARES = {"middle": 0.5, "end": 1.0}
_CASES = {"uppercase": str.upper, "lowercase": str.lower, "capitalize": str.title}


@dataclass
class _Node:
    """A string in the tree: the start of `owner`, or what follows its child `after`."""

    owner: Element
    after: Element | None
    text: str

    def write(self, text: str | None) -> None:
        if self.after is None:
            self.owner.text = text
        else:
            self.after.tail = text


@dataclass
class _Run:
    """Characters of one node and one face, with the position stated for the first of them."""

    node: _Node
    face: Face
    text: str
    stated: dict[str, float]
    x: float | None = None

    @property
    def width(self) -> float:
        return advance(self.text, self.face, self.node.owner)


def font_of(element: Element) -> Font:
    families, weight = inherited(element, "font-family"), inherited(element, "font-weight", "400")
    return _font(families, font_size(element), weight, inherited(element, "font-style"))


@lru_cache(maxsize=1024)
def _font(families: str, size: float, weight: str, style: str) -> Font:
    slanted = style.startswith(("italic", "oblique"))
    return Font(stand_in(families).family, size, _css_weight(values.weight(weight)), slanted)


def _css_weight(weight: int) -> int:
    return 400 if weight <= 500 else 600 if weight <= 600 else 700


def advance(text: str, face: Face, element: Element) -> float:
    size = font_size(element)
    letter, word = (length(inherited(element, f"{n}-spacing"), em=size) for n in ("letter", "word"))
    return run_width(text, face) * size + letter * len(text) + word * text.count(" ")


def set_text(drawing: Drawing) -> None:
    for text in drawing.all("text"):
        if any(name_of(ancestor) == "text" for ancestor in text.iterancestors()):
            continue
        nodes = list(_nodes(text))
        for node in nodes:
            node.text = _legible(node, drawing)
        _collapse_spaces(nodes)
        for node in nodes:
            node.text = node.text.replace("\u00a0", " ")  # So that a search finds it.
            node.write(node.text or None)
        nodes = [node for node in nodes if node.text]
        stretches = {stand_in(inherited(node.owner, "font-family")).stretch for node in nodes}
        if stretches - {None}:
            drawing.stand_ins[text] = (stretches.pop() or 1) if len(stretches) == 1 else 1
        _assign_faces(text, nodes)
    for element in drawing.root.iter():
        discard(element, "font-stretch")
        if (families := element.get("font-family")) is not None:
            # Unquoted, a name with a digit in it draws nothing.
            element.set("font-family", f"'{stand_in(families).family}'")


def _nodes(element: Element) -> Iterator[_Node]:
    if element.text:
        yield _Node(element, None, element.text)
    for child in list(element):
        if child.get("display") == "none":
            child[:], child.text = [], None
        yield from _nodes(child)
        if child.tail:
            yield _Node(element, child, child.tail)


def _legible(node: _Node, drawing: Drawing) -> str:
    text = to_unicode(re.sub("[\n\r\t]", " ", node.text), inherited(node.owner, "font-family"))
    text = _CASES.get(inherited(node.owner, "text-transform"), str)(text)
    if missing := missing_characters(text):
        if not _is_visible(node.owner):
            return printable("".join(c for c in text if c not in missing))
        for character in missing:
            message = f"no font has {describe(character)}; it prints as {SUBSTITUTE}"
            hint = "use another character, or convert this text to outlines"
            drawing.warn(node.owner, message, hint, "missing-glyph")
    return printable(text)


def _is_visible(element: Element) -> bool:
    def painted(paint: str, default: str) -> bool:
        color = inherited(element, paint, default)
        clear = color in {"none", "transparent"} or (color.startswith("rgba") and ",0)" in color)
        return not clear and length(inherited(element, f"{paint}-opacity"), 1, whole=1) > 0

    return (
        (painted("fill", "black") or painted("stroke", "none"))
        and font_size(element) > 0
        and inherited(element, "visibility") not in {"hidden", "collapse"}
        and all(
            above.get("display") != "none" and length(above.get("opacity"), 1, whole=1) > 0
            for above in lineage(element)
        )
    )


def _keeps_spaces(element: Element) -> bool:
    white_space = inherited(element, "white-space")
    return white_space in _KEEPS_SPACES or inherited(element, XML_SPACE) == "preserve"


def _collapse_spaces(nodes: list[_Node]) -> None:
    after_space = True
    for node in nodes:
        if not _keeps_spaces(node.owner):
            node.text = re.sub(" +", " ", node.text.lstrip(" ") if after_space else node.text)
        after_space = node.text.endswith(" ") if node.text else after_space
    for node in reversed(nodes):
        if not _keeps_spaces(node.owner):
            node.text = node.text.rstrip(" ")
        if node.text:
            break


def _assign_faces(text: Element, nodes: list[_Node]) -> None:
    spaced = len(nodes) > 1 or any(node.text != " ".join(node.text.split()) for node in nodes)
    if spaced:
        for span in text.iter():
            discard(span, XML_SPACE)
        text.set(XML_SPACE, "preserve")
    pieces = [(node, face, part) for node in nodes for face, part in _faces(node)]
    if len(pieces) == len(nodes) <= 1:
        for node, face, _ in pieces:
            _name_face(node.owner, face, text)
        return
    chunks = list(_chunks(text, pieces))
    mixed = any(len({run.face for run in chunk}) > 1 for chunk in chunks)
    if not mixed and all(face.family == font_of(node.owner).family for node, face, _ in pieces):
        faces = {node.owner: face for node, face, _ in pieces}
        for owner, face in faces.items():
            _name_face(owner, face, text)
        return
    if _flows_rightward(text, nodes):
        _position(chunks)
    text.set(XML_SPACE, "preserve")
    for _, group in groupby((run for chunk in chunks for run in chunk), lambda run: id(run.node)):
        _wrap(list(group))


def _name_face(element: Element, face: Face, text: Element) -> None:
    """Say what typst might otherwise match differently."""
    if element is text or stand_in(inherited(element, "font-family", "?")).family != face.family:
        element.set("font-family", face.family)
    if values.weight(inherited(element, "font-weight", "400")) != face.weight:
        element.set("font-weight", str(face.weight))


def _faces(node: _Node) -> list[tuple[Face, str]]:
    font = font_of(node.owner)
    if has_right_to_left(node.text):  # Its order depends on its neighbors, so it stays whole.
        for face in faces_to_try(font.family, font.weight, font.italic):
            if all(has_character(face, character) for character in node.text):
                return [(face, node.text)]
    return runs(node.text, font)


def _flows_rightward(text: Element, nodes: list[_Node]) -> bool:
    return not (
        inherited(text, "writing-mode").startswith(("tb", "vertical"))
        or any(name_of(span) == "textPath" or "textLength" in span.attrib for span in text.iter())
        or any(has_right_to_left(node.text) for node in nodes)
    )


def _chunks(text: Element, pieces: list[tuple[_Node, Face, str]]) -> Iterator[list[_Run]]:
    """The runs between one stated x or y and the next."""
    stated = _stated_positions(text)
    chunk: list[_Run] = []
    start = 0
    for node, face, part in pieces:
        cuts = [0, *(i for i in range(1, len(part)) if start + i in stated), len(part)]
        for begin, end in pairwise(cuts):
            run = _Run(node, face, part[begin:end], stated.get(start + begin, {}))
            if chunk and run.stated.keys() & {"x", "y"}:
                yield chunk
                chunk = []
            chunk.append(run)
        start += len(part)
    yield chunk


def _stated_positions(text: Element) -> dict[int, dict[str, float]]:
    """The x, y and dx that apply to each character, by its index."""
    stated: dict[int, dict[str, float]] = {}

    def visit(element: Element, start: int) -> int:
        end = start + len(element.text or "")
        for child in element:
            end = visit(child, end) + len(child.tail or "")
        for name in ("x", "y", "dx"):
            given = lengths(element, name, font_size(element)) if name in element.attrib else []
            for index, value in zip(range(start, end), given, strict=False):
                stated.setdefault(index, {}).setdefault(name, value)  # The innermost wins.
        return end

    visit(text, 0)
    return stated


def _position(chunks: list[list[_Run]]) -> None:
    pen = 0.0
    for chunk in chunks:
        steps = [run.stated.get("dx", 0) + run.width for run in chunk]
        extent = sum(steps) - chunk[0].stated.get("dx", 0)
        anchor = ANCHOR_SHARES.get(inherited(chunk[0].node.owner, "text-anchor"), 0)
        pen = chunk[0].stated.get("x", pen) - anchor * extent
        for run, step in zip(chunk, steps, strict=True):
            run.x, pen = pen, pen + step


def _wrap(group: list[_Run]) -> None:
    """Put the runs of one node in its place, each as a span of its own."""
    node = group[0].node
    node.write(None)
    previous = node.after
    for run in group:
        span = add(node.owner, "tspan", run.text)
        _name_face(span, run.face, span)
        if run.x is not None:
            update(span, x=run.x, text_anchor="start")
        node.owner.insert(0 if previous is None else node.owner.index(previous) + 1, span)
        previous = span
