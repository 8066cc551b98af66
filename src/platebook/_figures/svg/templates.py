"""Spell out what a gradient, pattern or filter takes from another by `href`."""

from collections.abc import Iterator
from copy import deepcopy
from urllib.parse import unquote

from platebook._base import limits
from platebook._base.diagnostics import SourceError
from platebook._figures.svg.tree import (
    XLINK,
    Drawing,
    Element,
    discard,
    inherited,
    line_of,
    name_of,
)

_LINKS = ("href", f"{{{XLINK}}}href")
_REGION = ("x", "y", "width", "height")
_GRADIENT = ("gradientUnits", "gradientTransform", "spreadMethod")
_INHERITED = {
    "linearGradient": (*_GRADIENT, "x1", "y1", "x2", "y2"),
    "radialGradient": (*_GRADIENT, "cx", "cy", "r", "fx", "fy", "fr"),
    "pattern": (
        *("patternUnits", "patternContentUnits", "patternTransform"),
        *(*_REGION, "viewBox", "preserveAspectRatio"),
    ),
    "filter": ("filterUnits", "primitiveUnits", *_REGION),
}
_NO_CONTENT = {"title", "desc", "metadata", "animate", "animateTransform", "set"}


def apply_templates(drawing: Drawing) -> None:
    """Later passes can then read and change each one alone."""
    heirs = [element for element in drawing.all(*_INHERITED) if _link(element)]
    ids = drawing.ids() if heirs else {}
    room = limits.SVG_ELEMENTS
    for heir, templates in [(heir, list(_templates(heir, ids))) for heir in heirs]:
        for template in templates:
            for name in _INHERITED[name_of(heir)]:
                if name not in heir.attrib and name in _INHERITED[name_of(template)]:
                    heir.attrib.update({name: v} if (v := template.get(name)) else {})
        # A pattern's content may be large, and typst finds that by itself.
        if not templates or name_of(heir) == "pattern":
            continue
        discard(heir, *_LINKS)
        source = next((one for one in (heir, *templates) if _content(one)), heir)
        for part in _content(source) if source is not heir else ():
            heir.append(copy := deepcopy(part))
            discard(copy, "id")
            if copy.get("stop-color") == "currentColor":
                copy.set("stop-color", inherited(part, "color", "black"))
        if (room := room - len(heir)) < 0:
            message = f"gradients and filters make more than {limits.SVG_ELEMENTS:,} elements"
            raise SourceError(message, "simplify it, or export it as a PNG", line_of(heir))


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
