"""A copy of a drawing whose PDF says which element drew what, as typst's otherwise does not.

Before each element goes a faint marker, whose color is that element's number.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import deepcopy

from platebook._figures.pdf_items import Item
from platebook._figures.svg import hidden
from platebook._figures.svg.redact import characters
from platebook._figures.svg.tree import (
    Drawing,
    Element,
    add,
    discard,
    length,
    lineage,
    name_of,
    remove,
    tag,
    update,
    url_target,
    written,
)

_FIRST_MARKER, _MARKER_OPACITY, _MARKER_ALPHAS = 0xA50000, 0.006, (1, 2)
_RECOLORING = re.compile(r"(\s*(invert|hue-rotate|grayscale|sepia|saturate)\([^()]*\))+")
_EFFECTS = {"clipPath", "mask", "pattern", "marker", "filter"}
_TILE_PIXELS = 100


class Probe:
    """With `tiles`, it draws only the tiles of the patterns, side by side."""

    def __init__(self, drawing: Drawing, *, tiles: bool = False) -> None:
        self.root = deepcopy(drawing.root)
        self._originals = dict(zip(self.root.iter(), drawing.root.iter(), strict=True))
        self._ids = Drawing(self.root, drawing.context).ids()
        self._targets = {self._ids.get(i) for e in self.root.iter() for i in hidden.references(e)}
        self._marked: list[Element] = []
        self.twins: dict[Element, list[Element]] = defaultdict(list)
        """The copies of a text or an image that were made for a filter, and share its fate."""
        self._see_through_filters()
        if tiles:
            self._lay_out_tiles()
        self.untraced = {self._originals[element] for element in self._untraced()}
        """What is drawn, perhaps among other places, where no marker comes through."""
        if not hidden.is_foreign(drawing):  # Animations and draw.io files are read from its shapes.
            self.untraced.update(drawing.all(*hidden.SHAPES))
        self._mark_children(self.root)

    def uses(self, items: Iterable[Item]) -> list[tuple[Element, Item, list[Item]]]:
        """Each time that an element is drawn: the element, its marker, and what it draws."""
        found: list[tuple[Element, Item, list[Item]]] = []
        for item in items:
            *color, alpha = item.fill or (0,)
            number = int.from_bytes(color) - _FIRST_MARKER
            if alpha in _MARKER_ALPHAS and 0 <= number < len(self._marked):
                found.append((self._marked[number], item, []))
            elif found:
                found[-1][2].append(item)
        return found

    def _see_through_filters(self) -> None:
        for element in filter(is_filtered, list(self.root.iter())):
            pairs = list(_copies(element, element.getnext()))
            if self._only_recolors(element):
                discard(element, "filter")
                pairs = [(layer, text) for text, layer in pairs if is_text_layer(layer)]
                for layer, text in pairs:
                    remove(layer)
                    _repaint(text)
            for twin, judged in pairs:
                self.twins[self._originals[judged]].append(self._originals[twin])
        for layer in filter(is_text_layer, self.root.iter(tag("text"))):
            _repaint(layer)

    def _only_recolors(self, element: Element) -> bool:
        effect = self._ids.get(url_target(element.get("filter")) or "")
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
        add(self.root, "defs").extend(content)
        width = _TILE_PIXELS * len(patterns)
        update(self.root, width=width, height=_TILE_PIXELS)
        update(self.root, viewBox=written(0, 0, width, _TILE_PIXELS))
        for index, pattern in enumerate(patterns):
            tile = add(self.root, "svg", x=index * _TILE_PIXELS, preserveAspectRatio="none")
            update(tile, width=_TILE_PIXELS, height=_TILE_PIXELS, viewBox=_tile_view(pattern))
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
            if not hidden.STEP_MARKS.isdisjoint(child.keys()):
                # Before its step, an animation shows what lies under it.
                update(child, opacity=length(child.get("opacity"), 1, whole=1) / 2)
            if name in {*hidden.SHAPES, "text", "image", "use"} or hidden.is_formula(child):
                self._mark(child)
            elif name in {*hidden.GROUPS, "defs", "symbol"}:
                (self._mark if self._is_closed(child) else self._mark_children)(child)

    def _mark(self, element: Element) -> None:
        original, name = self._originals[element], name_of(element)
        color = f"#{_FIRST_MARKER + len(self._marked):06x}"
        self._marked.append(original)
        marker = add(self.root, "rect", width=1, height=1, fill=color, stroke="none")
        update(marker, fill_opacity=_MARKER_OPACITY, visibility="visible")
        element.addprevious(marker)
        if element in self._targets:
            if name == "image" or (name == "text" and original not in self.untraced):
                marker.addprevious(group := add(self.root, "g", id=element.get("id", "")))
                group.extend([marker, element])  # So that each `use` of it copies the marker too.
                discard(element, "id")
            else:
                self.untraced.add(original)
        if name == "use" and name_of(self._ids[element.get("href", "")[1:]]) not in hidden.SHAPES:
            self.untraced.add(original)  # What it copies has markers of its own.


def is_filtered(element: Element) -> bool:
    return element.get("filter", "none") != "none"


def tiled_patterns(root: Element) -> list[Element]:
    """The patterns whose tile is a plain window on their content. Figma crops pictures so."""
    return [pattern for pattern in root.iter(tag("pattern")) if _tile_view(pattern)]


def _tile_view(pattern: Element) -> str:
    units = pattern.get("patternUnits", "objectBoundingBox")
    width, height = (length(pattern.get(side), whole=1) for side in ("width", "height"))
    is_plain = pattern.get("viewBox") is None and pattern.get("href") is None and len(pattern)
    if is_plain and units == pattern.get("patternContentUnits", "userSpaceOnUse"):
        return written(0, 0, width, height) if min(width, height) > 0 else ""
    return ""


def _copies(filtered: Element, following: Element | None) -> Iterator[tuple[Element, Element]]:
    """A shadow is followed by what casts it, and other filtered things by their text layer."""

    def look(part: Element) -> list[object]:
        places = [(e.get("x"), e.get("y"), e.get("transform")) for e in lineage(part)]
        return [characters(part), part.get("href"), places]

    if following is None:
        return
    for name in map(tag, ("text", "image")):
        pairs = zip(filtered.iter(name), following.iter(name), strict=False)
        yield from ((one, other) for one, other in pairs if look(one) == look(other))


def is_text_layer(text: Element) -> bool:
    """The author's own unpainted text has gone by now."""
    return name_of(text) == "text" and text.get("fill-opacity") == "0"


def _repaint(text: Element) -> None:
    """Its true color is a filter's doing, so only its place is judged."""
    for span in text.iter():
        update(span, fill="#f0e", fill_opacity=1)
