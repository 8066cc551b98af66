"""Passes that drop what an SVG itself says is not drawn, and what its editor noted in it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from platebook._figures.svg.redact import characters, redact, strings
from platebook._figures.svg.tree import Drawing, Element, length, name_of, remove, url_target

SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
GROUPS = {"svg", "g"}
STEP_MARKS = {"data-step", "data-beats", "data-kind", "data-mark"}
"""Animations fade and move the elements that have one of these."""

_NAMING = ("data-from", "data-to", "data-mark", "data-replaces")
_OUR_DATA = {*STEP_MARKS, *_NAMING, "data-shift", "data-tex", "data-box"}
_NOTE = re.compile(r"data-|aria-|(class|name|label|title|alt|role|src)$")
_CLEAR = re.compile(r"none|transparent|rgba\(.*, ?0\)")
_URL = re.compile(r"""url\(\s*["']?#([^"')]*)""")
_INHERITED = {
    **{"fill": "black", "fill-opacity": "1", "stroke": "none", "stroke-opacity": "1"},
    **{"visibility": "visible", "font-size": "16"},
    **{"marker-start": "none", "marker-mid": "none", "marker-end": "none"},
}
_EFFECTS = {"filter", "clip-path", "mask"}
_SWITCHES = {*_INHERITED, *STEP_MARKS, *_EFFECTS, "display", "opacity"}


class _State(NamedTuple):
    style: Mapping[str, str]
    is_off: bool
    keeps_shapes: bool
    """An unpainted shape may still give a step its place, or a filter its region."""

    @property
    def shows(self) -> bool:
        return not self.is_off and self.style["visibility"] not in {"hidden", "collapse"}

    @property
    def paints(self) -> bool:
        return self.shows and any(
            not _CLEAR.fullmatch(self.style[paint]) and _is_positive(self.style[f"{paint}-opacity"])
            for paint in ("fill", "stroke")
        )


def drop_hidden(drawing: Drawing) -> None:
    """Keep what is drawn and what that refers to. Titles and unused definitions go too."""
    _keep_drawn(drawing, _Walk(drawing.ids(), judges_text=True))


def drop_unused(drawing: Drawing) -> None:
    """The same for a prepared drawing, whose unpainted text is there to be searched."""
    _keep_drawn(drawing, _Walk(drawing.ids(), judges_text=False))


def _keep_drawn(drawing: Drawing, walk: "_Walk") -> None:
    walk.visit(drawing.root, _State(_INHERITED, False, not is_foreign(drawing)))
    kept = {drawing.root, *walk.with_references()}
    for element in list(drawing.root.iter()):
        if element not in kept:
            remove(element)
    for text, shown in walk.letters.items():
        if text not in walk.whole and len(shown) < (count := len(characters(text))):
            redact(text, set(range(count)) - shown)


class _Walk:
    """Follows the drawing as a renderer does, so that a `use` lends its style to what it copies."""

    def __init__(self, ids: Mapping[str, Element], *, judges_text: bool) -> None:
        self._ids, self._judges_text = ids, judges_text
        self._drawn: set[Element] = set()
        self.whole: set[Element] = set()
        """Formulas, and the content of clips, masks, patterns and the like, which all stays."""
        self.letters: dict[Element, set[int]] = {}
        """The indexes of each text's painted characters."""

    def visit(self, element: Element, state: _State) -> bool:
        name, state = name_of(element), self._within(element, state)
        if is_formula(element) and state.shows:
            self.whole.update(element.iter())
            drawn = True
        elif name in SHAPES:
            marked = any("url" in state.style[f"marker-{at}"] for at in ("start", "mid", "end"))
            drawn = state.keeps_shapes or state.paints or (marked and state.shows)
        elif name == "text":
            drawn = self._visit_text(element, state)
        elif name == "use":
            target = self._ids.get(element.get("href", "")[1:])
            drawn = target is not None and self._visit_target(target, state)
        elif name in GROUPS:
            drawn = self._visit_children(element, state) or state.keeps_shapes
        else:
            drawn = name == "image" and state.shows
        if drawn:
            self._drawn.add(element)
        return drawn

    def _visit_target(self, target: Element, state: _State) -> bool:
        if name_of(target) == "symbol":
            return self._visit_children(target, self._within(target, state))
        return self.visit(target, state)

    def _visit_children(self, parent: Element, state: _State) -> bool:
        return sum(self.visit(child, state) for child in parent) > 0

    def _visit_text(self, text: Element, state: _State) -> bool:
        states = {text: state}
        for span in text.iterdescendants():
            states[span] = self._within(span, states[next(span.iterancestors())])
        shown, start = self.letters.setdefault(text, set()), 0
        for owner, _, string in strings(text):
            is_painted = states[owner].paints and _is_positive(states[owner].style["font-size"])
            if is_painted or not self._judges_text:
                shown.update(range(start, start + len(string)))
            start += len(string)
        if drawn := bool(shown) or has_step(text):
            self._drawn.update(states)
        return drawn

    def _within(self, element: Element, state: _State) -> _State:
        own: dict[Any, Any] = {name: value for name, value in element.items() if name in _SWITCHES}
        if not own:
            return state
        if own.get("display") == "none":
            return _State(state.style, is_off=True, keeps_shapes=False)
        is_sized = not _EFFECTS.isdisjoint(own) and is_sized_by_content(element, self._ids)
        return _State(
            {**state.style, **own},
            is_off=state.is_off or not _is_positive(own.get("opacity")),
            keeps_shapes=state.keeps_shapes or is_sized or not STEP_MARKS.isdisjoint(own),
        )

    def with_references(self) -> set[Element]:
        kept: set[Element] = set()
        waiting = [*self._drawn, *self.whole]
        while waiting:
            if (element := waiting.pop()) in kept:
                continue
            kept.add(element)
            if (parent := element.getparent()) is not None:
                waiting.append(parent)
            if name_of(element) == "use" and element not in self.whole:
                links = _URL.findall(" ".join(map(str, element.values())))
            else:
                links = list(references(element))
            for target in (self._ids[link] for link in links if link in self._ids):
                if target not in self.whole:
                    self.whole.update(parts := list(target.iter()))
                    kept.difference_update(parts)
                    waiting += parts
        return kept


def references(element: Element) -> Iterator[str]:
    """The ids that it refers to."""
    for name, value in element.items():
        if name == "href":
            yield from [str(value[1:])] if value[:1] == "#" else ()
        elif "url(" in value:
            yield from _URL.findall(str(value))


def is_formula(element: Element) -> bool:
    """One of ours, whose unpainted text is there to be searched."""
    return element.get("data-tex") is not None


def has_step(element: Element) -> bool:
    return any(not STEP_MARKS.isdisjoint(part.keys()) for part in element.iter())


def is_sized_by_content(element: Element, ids: Mapping[str, Element]) -> bool:
    """Whether its filter, clip or mask is laid out on the bounds of all that it holds."""
    for name, units in (("clip-path", "clipPathUnits"), ("mask", "maskContentUnits")):
        effect = ids.get(url_target(element.get(name)) or "")
        if effect is not None and effect.get(units) == "objectBoundingBox":
            return True
    return url_target(element.get("filter")) is not None


def _is_positive(number: str | None) -> bool:
    return length(number, 1, whole=1) > 0


def is_foreign(drawing: Drawing) -> bool:
    """Whether another program wrote it. The checks and exports read the names in our own."""
    return drawing.context.source.kind == "svg" or bool(drawing.links)


def drop_notes(drawing: Drawing) -> None:
    """Editors keep the author's words in layer names, labels, data attributes and loose text."""
    if not is_foreign(drawing):
        return
    elements = list(drawing.root.iter())
    needed = {link for element in elements for link in references(element)}
    for element in elements:
        for name in map(str, element.keys()):
            if name in _NAMING:
                needed.add(element.get(name, "").rpartition(" ")[2])
            elif name not in _OUR_DATA and _NOTE.match(name):
                del element.attrib[name]
    for element in elements:
        if element.get("id") not in {None, *needed} and STEP_MARKS.isdisjoint(element.keys()):
            del element.attrib["id"]
        if name_of(element) not in {"text", "tspan", "textPath"}:
            element.text = None
            for child in element:
                child.tail = None
