"""Spell out what a gradient, pattern or filter takes from another by `href`."""

from collections.abc import Iterator
from copy import deepcopy
from urllib.parse import unquote

from platebook._base import limits
from platebook._base.diagnostics import SourceError
from platebook._figures.svg import tree
from platebook._figures.svg.tree import Drawing, Element, inherited, name_of

_LINKS = ("href", f"{{{tree.XLINK}}}href")
_GRADIENT = ("gradientUnits", "gradientTransform", "spreadMethod")
_INHERITED = {
    "linearGradient": (*_GRADIENT, "x1", "y1", "x2", "y2"),
    "radialGradient": (*_GRADIENT, "cx", "cy", "r", "fx", "fy", "fr"),
    "pattern": (
        *("patternUnits", "patternContentUnits", "patternTransform"),
        *(*tree.BOX, "viewBox", "preserveAspectRatio"),
    ),
    "filter": ("filterUnits", "primitiveUnits", *tree.BOX),
}
_NO_CONTENT = {"title", "desc", "metadata", "animate", "animateTransform", "set"}


def resolve_href_inheritance(drawing: Drawing) -> None:
    """Copy the inherited attributes and children, so that later passes can treat each one alone."""
    elements = [element for element in drawing.all(*_INHERITED) if _link(element)]
    ids = drawing.ids() if elements else {}
    room = limits.SVG_ELEMENTS
    for element, templates in [(element, list(_templates(element, ids))) for element in elements]:
        for template in templates:
            for name in _INHERITED[name_of(element)]:
                if name not in element.attrib and name in _INHERITED[name_of(template)]:
                    element.attrib.update({name: v} if (v := template.get(name)) else {})
        # A pattern's content may be large, and typst finds that by itself.
        if not templates or name_of(element) == "pattern":
            continue
        tree.discard(element, *_LINKS)
        source = next((one for one in (element, *templates) if _content(one)), element)
        for part in _content(source) if source is not element else ():
            element.append(copy := deepcopy(part))
            tree.discard(copy, "id")
            if copy.get("stop-color") == "currentColor":
                copy.set("stop-color", inherited(part, "color", "black"))
        if (room := room - len(element)) < 0:
            message = f"gradients and filters make more than {limits.SVG_ELEMENTS:,} elements"
            raise SourceError(message, "simplify it, or export it as a PNG", tree.line_of(element))


def _link(element: Element) -> str:
    return next(filter(None, map(element.get, _LINKS)), "").strip()


def _content(element: Element) -> list[Element]:
    return [child for child in element if name_of(child) not in _NO_CONTENT]


def _templates(element: Element, ids: dict[str, Element]) -> Iterator[Element]:
    """Nearest first. The two kinds of gradient inherit from each other."""
    kind = name_of(element).removeprefix("linear").removeprefix("radial")
    seen = {element}
    while (link := _link(element)).startswith("#") and len(seen) < limits.DEPTH:
        found = ids.get(link[1:], ids.get(unquote(link[1:])))
        if found is None or found in seen or name_of(found) not in _INHERITED:
            return
        if not name_of(found).endswith(kind):
            return
        seen.add(element := found)
        yield element
