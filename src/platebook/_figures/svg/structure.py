"""Passes that decide which elements stay: switches, links, scripts and broken references."""

from urllib.parse import unquote

from lxml import etree

from platebook._base import limits
from platebook._base.diagnostics import SourceError
from platebook._figures.svg import tree
from platebook._figures.svg.tree import Drawing, Element, name_of

_DRAWN = {
    *("svg", "g", "defs", "symbol", "use", "image", "text", "tspan", "textPath", "title", "desc"),
    *("path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "marker", "pattern"),
    *("linearGradient", "radialGradient", "stop", "clipPath", "mask", "filter"),
}
_NEVER_SEEN = {"script", "style", "metadata", "view", "cursor", "font", "font-face", "link"}
_NOTES = {"title", "desc"}
_ANIMATIONS = {"animate", "animateMotion", "animateTransform", "animateColor", "set"}
_CONDITIONS = ("requiredFeatures", "requiredExtensions", "systemLanguage")
_EXTENSIONS = {"http://www.w3.org/1999/xhtml", "http://www.w3.org/1998/Math/MathML"}
_EFFECTS = ("filter", "clip-path", "mask", "marker-start", "marker-mid", "marker-end")
_MAY_REFER = {"fill", "stroke", *_EFFECTS}
# draw.io keeps its whole source in `content`. The others have been acted on.
_SPENT = {"content", "white-space", "text-transform", "background-color", "target", *_CONDITIONS}


def choose_switches(drawing: Drawing) -> None:
    """Keep the branch that a browser takes: draw.io's full label, and not its cut-off fallback."""
    source = drawing.context.source
    language = "en" if source.labels is None else source.lang.partition("-")[0]
    for switch in drawing.all("switch"):
        branches = [child for child in switch if name_of(child) not in {"title", "desc", "style"}]
        chosen = next((branch for branch in branches if _applies(branch, language)), None)
        for branch in branches:
            if branch is not chosen:
                tree.remove(branch)
        switch.tag = tree.tag("g")


def _applies(branch: Element, language: str) -> bool:
    languages = branch.get("systemLanguage", language).split(",")
    return (
        branch.tag.startswith(f"{{{tree.SVG}}}")
        and set(branch.get("requiredExtensions", "").split()) <= _EXTENSIONS
        and language in {code.strip().partition("-")[0] for code in languages}
    )


def drop_undrawable(drawing: Drawing) -> None:
    """Leave only what typst draws, and say so when something visible goes."""
    waiting = [drawing.root]
    while waiting:
        element = waiting.pop()
        name, parent = name_of(element), element.getparent()
        in_text = parent is not None and name_of(parent) in {"text", "tspan", "textPath"}
        if element.tag == tree.tag("a"):
            element.tag = tree.tag("tspan" if in_text else "g")
            tree.discard(element, "href", f"{{{tree.XLINK}}}href")
        elif element.tag != tree.tag(name) or name in _NEVER_SEEN or (in_text and name in _NOTES):
            tree.remove(element)
            continue
        elif name not in _DRAWN and not name.startswith("fe"):
            _report(element, drawing)
            tree.remove(element)
            continue
        waiting.extend(reversed(element))


def _report(element: Element, drawing: Drawing) -> None:
    name = name_of(element)
    if name in _ANIMATIONS:
        hint = "the drawing is printed as it stands before it moves"
        drawing.lost(drawing.root, "the SVG's animation is left out", hint)
    elif name != "flowRoot":
        drawing.lost(element, f"<{name}> cannot be drawn", "convert it to plain shapes or text")
    elif words := tree.words_in(element):
        message = f"the flowed text {words[:40]!r} cannot be drawn, here or in a browser"
        drawing.lost(element, message, "in Inkscape, choose Text > Convert to Text")


def check_references(drawing: Drawing) -> None:
    """Cut every reference that leads out of the file or nowhere, and bound what `use` copies."""
    ids = drawing.ids()
    for element in list(drawing.root.iter()):
        if (link := element.get(f"{{{tree.XLINK}}}href")) is not None:
            element.set("href", element.get("href", link))
            tree.discard(element, f"{{{tree.XLINK}}}href")
        if "href" in element.attrib and name_of(element) not in {"image", "feImage"}:
            _check_link(element, ids, drawing)
        for name, value in element.items():
            if name in _MAY_REFER and "url(" in str(value):
                _check_url(element, str(name), ids, drawing)
    if drawing.all("use"):
        _count(drawing.root, ids, {}, ())


def _check_link(element: Element, ids: dict[str, Element], drawing: Drawing) -> None:
    link = element.get("href", "").strip()
    known = [id_ for id_ in (link[1:], unquote(link[1:])) if link.startswith("#") and id_ in ids]
    if known:
        element.set("href", f"#{known[0]}")
    else:
        message = f"<{name_of(element)}> refers to {link[:80]!r}, which is not in this file"
        drawing.lost(element, message, "copy what it refers to into the file")
        tree.discard(element, "href")


def _check_url(element: Element, name: str, ids: dict[str, Element], drawing: Drawing) -> None:
    value = element.get(name, "")
    target, fallback = tree.url_target(value), value.partition(")")[2].strip()
    if target in ids:
        element.set(name, f"url(#{target}) {fallback}".strip())
        return
    if name in _EFFECTS:
        tree.discard(element, name)  # A browser draws the element without it; typst draws nothing.
    else:
        element.set(name, fallback if fallback and "url(" not in fallback else "none")
    if target is None or (name not in _EFFECTS and not fallback):
        message = f"the {name} {value[:80]!r} is not in this file"
        drawing.lost(element, message, "copy what it refers to into the file")


def _count(
    element: Element,
    ids: dict[str, Element],
    known: dict[Element, tuple[int, int]],
    path: tuple[Element, ...],
) -> tuple[int, int]:
    """How many elements this one stands for once each `use` is copied, and how deep they go."""
    if element in path:
        message = "a <use> refers to itself, or to a group that holds it"
        raise SourceError(message, "remove that <use>", tree.line_of(path[-1]))
    if element not in known and len(path) < limits.DEPTH:
        parts = list(element)
        if element.tag == tree.tag("use") and (link := element.get("href")):
            parts.append(ids[link[1:]])
        counts = [_count(part, ids, known, (*path, element)) for part in parts]
        known[element] = 1 + sum(n for n, _ in counts), 1 + max((d for _, d in counts), default=0)
    count, depth = known.get(element, (1, 1))
    if len(path) + depth > limits.DEPTH:
        message = f"<use> elements nest more than {limits.DEPTH} deep"
        raise SourceError(message, "unlink some of the copies", tree.line_of(element))
    if count > limits.SVG_ELEMENTS:
        message = f"<use> copies make more than {limits.SVG_ELEMENTS:,} elements"
        raise SourceError(message, "simplify it, or export it as a PNG", tree.line_of(element))
    return count, depth


def drop_unneeded_attributes(drawing: Drawing) -> None:
    """Remove event handlers, editors' own attributes, and those already applied."""
    for element in drawing.root.iter():
        for name in map(str, element.keys()):
            if name in _SPENT or (name.startswith(("on", "{")) and name != tree.XML_SPACE):
                del element.attrib[name]
    etree.cleanup_namespaces(drawing.root)
