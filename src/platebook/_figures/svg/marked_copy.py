"""A copy of a drawing whose PDF tells which SVG element drew each object.

Typst's output has no such link. So a faint marker is drawn before each element, in a color that
encodes the element's number.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import deepcopy

from platebook._figures.hidden_content.drawn_items import DrawnItem
from platebook._figures.svg import hidden, tree
from platebook._figures.svg.redact import characters
from platebook._figures.svg.tree import Drawing, Element, length, name_of

_FIRST_MARKER, _MARKER_OPACITY, _MARKER_ALPHAS = 0xA50000, 0.006, (1, 2)
_RECOLORING = re.compile(r"(\s*(invert|hue-rotate|grayscale|sepia|saturate)\([^()]*\))+")
_EFFECTS = {"clipPath", "mask", "pattern", "marker", "filter"}
_TILE_PIXELS = 100


class MarkedCopy:
    """The copy with its markers. With `tiles`, it draws only the patterns' tiles, side by side."""

    def __init__(self, drawing: Drawing, *, tiles: bool = False) -> None:
        self.root = deepcopy(drawing.root)
        self._originals = dict(zip(self.root.iter(), drawing.root.iter(), strict=True))
        self._ids = Drawing(self.root, drawing.context).ids()
        self._targets = {self._ids.get(i) for e in self.root.iter() for i in hidden.references(e)}
        self._marked: list[Element] = []
        self.filter_copies: dict[Element, list[Element]] = defaultdict(list)
        """The copies that a filter pass made of a text or an image. They are removed with it."""
        self._see_through_filters()
        if tiles:
            self._lay_out_tiles()
        self.untraced = {self._originals[element] for element in self._untraced()}
        """Elements that are drawn where markers do not work, such as in a mask. They are kept."""
        if not hidden.is_foreign(drawing):  # Animations and draw.io files are read from its shapes.
            self.untraced.update(drawing.all(*tree.SHAPES))
        self._mark_children(self.root)

    def uses(self, items: Iterable[DrawnItem]) -> list[tuple[Element, DrawnItem, list[DrawnItem]]]:
        """Each time that an element is drawn: the element, its marker, and what it draws."""
        found: list[tuple[Element, DrawnItem, list[DrawnItem]]] = []
        for item in items:
            *color, alpha = item.fill or (0,)
            number = int.from_bytes(color) - _FIRST_MARKER
            if alpha in _MARKER_ALPHAS and 0 <= number < len(self._marked):
                found.append((self._marked[number], item, []))
            elif found:
                found[-1][2].append(item)
        return found

    def _see_through_filters(self) -> None:
        """Make filtered content testable: drop filters that only recolor, and paint text layers."""
        for element in filter(is_filtered, list(self.root.iter())):
            pairs = list(_copies(element, element.getnext()))
            if self._only_recolors(element):
                tree.discard(element, "filter")
                pairs = [(layer, text) for text, layer in pairs if is_text_layer(layer)]
                for layer, text in pairs:
                    tree.remove(layer)
                    _repaint(text)
            for copy, judged in pairs:
                self.filter_copies[self._originals[judged]].append(self._originals[copy])
        for layer in filter(is_text_layer, self.root.iter(tree.tag("text"))):
            _repaint(layer)

    def _only_recolors(self, element: Element) -> bool:
        effect = self._ids.get(tree.url_target(element.get("filter")) or "")
        if effect is None:
            return bool(_RECOLORING.fullmatch(element.get("filter", "")))
        return len(effect) > 0 and all(
            name_of(step) in {"feComponentTransfer", "feFuncR", "feFuncG", "feFuncB"}
            or step.get("type") in {"saturate", "hueRotate"}
            or step.get("values", "").split()[15:] == ["0", "0", "0", "1", "0"]
            for step in effect.iterdescendants()
        )

    def _lay_out_tiles(self) -> None:
        patterns, content = tiled_patterns(self.root), list(self.root)
        tree.add(self.root, "defs").extend(content)
        width = _TILE_PIXELS * len(patterns)
        tree.update(self.root, width=width, height=_TILE_PIXELS)
        tree.update(self.root, viewBox=tree.written(0, 0, width, _TILE_PIXELS))
        for index, pattern in enumerate(patterns):
            tile = tree.add(self.root, "svg", x=index * _TILE_PIXELS, preserveAspectRatio="none")
            tree.update(tile, width=_TILE_PIXELS, height=_TILE_PIXELS, viewBox=_tile_view(pattern))
            tile.extend(list(pattern))

    def _is_closed(self, element: Element) -> bool:
        """Whether a marker inside it would be lost, or would change its look."""
        return is_filtered(element) or hidden.is_sized_by_content(element, self._ids)

    def _untraced(self) -> Iterator[Element]:
        waiting = [e for e in self.root.iter() if name_of(e) in _EFFECTS or self._is_closed(e)]
        followed: set[Element] = set()
        while waiting:
            holder = waiting.pop()
            yield from holder.iterdescendants()
            links = (part.get("href", "")[1:] for part in holder.iter())
            targets = {self._ids[link] for link in links if link in self._ids} - followed
            followed |= targets
            waiting += targets
            yield from targets

    def _mark_children(self, parent: Element) -> None:
        for child in list(parent):
            name = name_of(child)
            if not hidden.STEP_ATTRIBUTES.isdisjoint(child.keys()):
                # Before its step, an animation shows what lies under it.
                tree.update(child, opacity=length(child.get("opacity"), 1, whole=1) / 2)
            if name in {*tree.SHAPES, "text", "image", "use"} or hidden.is_formula(child):
                self._mark(child)
            elif name in {*hidden.GROUPS, "defs", "symbol"}:
                (self._mark if self._is_closed(child) else self._mark_children)(child)

    def _mark(self, element: Element) -> None:
        original, name = self._originals[element], name_of(element)
        color = f"#{_FIRST_MARKER + len(self._marked):06x}"
        self._marked.append(original)
        marker = tree.add(self.root, "rect", width=1, height=1, fill=color, stroke="none")
        tree.update(marker, fill_opacity=_MARKER_OPACITY, visibility="visible")
        element.addprevious(marker)
        if element in self._targets:
            if name == "image" or (name == "text" and original not in self.untraced):
                marker.addprevious(group := tree.add(self.root, "g", id=element.get("id", "")))
                group.extend([marker, element])  # So that each `use` of it copies the marker too.
                tree.discard(element, "id")
            else:
                self.untraced.add(original)
        if name == "use" and name_of(self._ids[element.get("href", "")[1:]]) not in tree.SHAPES:
            self.untraced.add(original)  # What it copies has markers of its own.


def is_filtered(element: Element) -> bool:
    return element.get("filter", "none") != "none"


def tiled_patterns(root: Element) -> list[Element]:
    """The patterns whose tile is a plain window on their content. Figma crops pictures so."""
    return [pattern for pattern in root.iter(tree.tag("pattern")) if _tile_view(pattern)]


def _tile_view(pattern: Element) -> str:
    units = pattern.get("patternUnits", "objectBoundingBox")
    width, height = (length(pattern.get(side), whole=1) for side in ("width", "height"))
    is_plain = pattern.get("viewBox") is None and pattern.get("href") is None and len(pattern)
    if is_plain and units == pattern.get("patternContentUnits", "userSpaceOnUse"):
        return tree.written(0, 0, width, height) if min(width, height) > 0 else ""
    return ""


def _copies(filtered: Element, following: Element | None) -> Iterator[tuple[Element, Element]]:
    """Pair the texts and images of a filtered element with their copies in the next element."""

    def look(part: Element) -> list[object]:
        places = [(e.get("x"), e.get("y"), e.get("transform")) for e in tree.lineage(part)]
        return [characters(part), part.get("href"), places]

    if following is None:
        return
    for name in map(tree.tag, ("text", "image")):
        pairs = zip(filtered.iter(name), following.iter(name), strict=False)
        yield from ((one, other) for one, other in pairs if look(one) == look(other))


def is_text_layer(text: Element) -> bool:
    """Whether it is our invisible copy of filtered text. The author's own is gone by now."""
    return name_of(text) == "text" and text.get("fill-opacity") == "0"


def _repaint(text: Element) -> None:
    """Paint text in a bright color. A filter sets its real one, so only its place is tested."""
    for span in text.iter():
        tree.update(span, fill="#f0e", fill_opacity=1)
