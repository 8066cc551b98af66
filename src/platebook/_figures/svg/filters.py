"""Keep filters, which PDF can hold only as pixels, small and away from text."""

import re
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import asdict

from platebook._figures.svg import tree, values
from platebook._figures.svg.geometry import bounds, transform_of
from platebook._figures.svg.tree import Drawing, Element, length, name_of
from platebook._text.geometry import Rect

_CSS_SHADOW = re.compile(r"drop-shadow\(((?:[^()]|\([^()]*\))*)\)")
_PAINTS_EVERYWHERE = {
    "feTurbulence",
    "feTile",
    "feImage",
    "feDiffuseLighting",
    "feSpecularLighting",
}
# How far each attribute of a primitive can carry ink, as a multiple of its value.
_REACH = {"stdDeviation": 3, "dx": 1, "dy": 1, "radius": 1, "scale": 1, "order": 1}
_SLACK = 2
_LARGE_CANVAS_POINTS = 1000
_EVERYWHERE = {"x": -1e6, "y": -1e6, "width": 2e6, "height": 2e6}


def keep_vectors_out_of_filters(drawing: Drawing) -> None:
    """Draw a shadow apart from its vector shape. Other filtered text gets an invisible copy."""
    _move_off_root(drawing.root)
    filtered = [element for element in drawing.root.iterdescendants() if element.get("filter")]
    ids = drawing.ids() if filtered else {}
    shadows: dict[Element, str | None] = {}
    for element in filtered:
        _move_rotation_to_group(element)
        effect = _filter_of(element, ids)
        if effect is not None and effect not in shadows:
            shadows[effect] = _shadow_only(effect, ids)
        if name_of(element) in {"tspan", "textPath"}:
            continue
        if effect is not None and (shadow := shadows[effect]):
            element.addprevious(_copy(element, filter=f"url(#{shadow})"))
            tree.discard(element, "filter")
        elif element.get("filter") != "none" and tree.has_text(element):
            element.addnext(_text_layer(element))


def _move_off_root(root: Element) -> None:
    """Move a root filter (Excalidraw's dark mode) to a group, which a text layer can follow."""
    if effect := root.get("filter"):
        content = list(root)
        tree.add(root, "g", filter=effect).extend(content)
        tree.discard(root, "filter")


def _move_rotation_to_group(element: Element) -> None:
    """Move a rotation or skew to a parent group, or typst would filter along upright axes."""
    matrix = transform_of(element)
    if (matrix.xy or matrix.yx) and "transform-origin" not in element.attrib:
        group = element.makeelement(tree.tag("g"), transform=element.get("transform", ""))
        tree.discard(element, "transform")
        element.addprevious(group)
        group.append(element)


def _filter_of(element: Element, ids: dict[str, Element]) -> Element | None:
    value = element.get("filter", "")
    if found := _CSS_SHADOW.fullmatch(value):
        return _css_shadow(found[1], element, ids)
    effect = ids.get(tree.url_target(value) or "")
    is_filter = effect is not None and effect.tag == tree.tag("filter") and len(effect)
    return effect if is_filter else None


def _css_shadow(arguments: str, element: Element, ids: dict[str, Element]) -> Element | None:
    words = re.findall(r"[^\s(]+(?:\([^()]*\))?", arguments)
    sizes = [length(word) for word in words if word[0] in "-+.0123456789"]
    color = next((paint for word in words if (paint := values.paint(word))), "black")
    if len(sizes) < 2 or bounds(element, ids) is None:
        return None
    effect = tree.add(element.getroottree().getroot(), "filter", filterUnits="userSpaceOnUse")
    tree.update(effect, color_interpolation_filters="sRGB", **_EVERYWHERE)
    dx, dy, blur = [*sizes, 0][:3]
    tree.add(effect, "feDropShadow", dx=dx, dy=dy, stdDeviation=blur, flood_color=color)
    return effect


def _shadow_only(effect: Element, ids: dict[str, Element]) -> str | None:
    """If a filter ends by drawing its source on top, the id of a new one that stops before."""
    shadow = deepcopy(effect)
    last = shadow[-1]
    name, source = name_of(last), last.get("in", "SourceGraphic" if len(shadow) == 1 else "")
    on_top = last.get("mode", "normal") == "normal" and last.get("operator", "over") == "over"
    if name == "feMerge" and len(last) > 1 and last[-1].get("in") == "SourceGraphic":
        tree.remove(last[-1])
    elif name in {"feBlend", "feComposite"} and source == "SourceGraphic" and on_top:
        tree.add(shadow, "feOffset", **({"in_": below} if (below := last.get("in2")) else {}))
        tree.remove(last)
    elif name == "feDropShadow" and source == "SourceGraphic":
        blur = last.get("stdDeviation", "2")
        tree.add(shadow, "feGaussianBlur", in_="SourceAlpha", stdDeviation=blur)
        tree.add(shadow, "feOffset", dx=last.get("dx", "2"), dy=last.get("dy", "2"), result="shape")
        flood = {"flood_color": last.get("flood-color", "black")}
        tree.add(shadow, "feFlood", flood_opacity=last.get("flood-opacity", "1"), **flood)
        tree.add(shadow, "feComposite", in2="shape", operator="in")
        tree.remove(last)
    else:
        return None
    id_ = f"shadow-{len(ids)}"
    while id_ in ids:
        id_ += "-"
    shadow.set("id", id_)
    ids[id_] = shadow
    effect.addnext(shadow)
    return id_


def _copy(element: Element, **changes: str) -> Element:
    """A copy without ids, data attributes or filters."""
    copy = deepcopy(element)
    copy.tail = None
    for part in copy.iter():
        data = [name for name in map(str, part.attrib) if name.startswith("data-")]
        tree.discard(part, "id", "filter", *data)
    tree.update(copy, **changes)
    return copy


def _text_layer(element: Element) -> Element:
    """An invisible copy of the element's text, which can be selected and searched."""
    layer = _copy(element)
    texts = list(layer.iter(tree.tag("text")))
    kept = {part for text in texts for part in (*text.iter(), *text.iterancestors())}
    for part in list(layer.iter()):
        if part in kept:
            tree.update(part, fill="black", fill_opacity=0, stroke="none")
        else:
            tree.remove(part)
    return layer


def shrink_regions(drawing: Drawing) -> None:
    """Shrink each filter's region to its shapes. PowerPoint's cover the canvas, which is slow."""
    if not drawing.all("filter"):
        return
    ids = drawing.ids()
    users: dict[str, list[Element]] = {}
    for element in drawing.root.iter():
        if (target := tree.url_target(element.get("filter"))) in ids:
            users.setdefault(target, []).append(element)
    for effect in drawing.all("filter"):
        if (elements := users.get(effect.get("id", ""))) and _stays_near(effect):
            _shrink(effect, elements, ids)
        elif not elements and not effect.get("id"):
            tree.remove(effect)


def blur_zoom(root: Element) -> int:
    """How many times smaller a drawing may be drawn, to be enlarged again with no visible loss.

    typst computes a filter at 288 dpi of the canvas. A blur on a large one needs only half that.
    """
    last_steps = [effect[-1] for effect in root.iter(tree.tag("filter")) if len(effect)]
    blurs = (
        name_of(step) == "feGaussianBlur"
        and min(tree.floats(step.get("stdDeviation")), default=0) >= 1
        for step in last_steps
    )
    large = tree.floats(root.get("width"))[0] >= _LARGE_CANVAS_POINTS
    return 2 if last_steps and large and all(blurs) else 1


def _stays_near(effect: Element) -> bool:
    """Whether a filter paints only near its source, so that its region can safely shrink."""
    names = {name_of(primitive) for primitive in effect}
    floods = any(name_of(p) == "feFlood" and p.get("flood-opacity") != "0" for p in effect)
    return (
        effect.get("filterUnits") == "userSpaceOnUse"
        and effect.get("primitiveUnits") != "objectBoundingBox"
        and not names & _PAINTS_EVERYWHERE
        and (not floods or "feComposite" in names)
    )


def _shrink(effect: Element, elements: list[Element], ids: Mapping[str, Element]) -> None:
    boxes = [box for element in elements if (box := bounds(element, ids))]
    if len(boxes) < len(elements):
        return
    reach = _SLACK + sum(
        factor * max(map(abs, tree.floats(primitive.get(name))), default=0)
        for primitive in effect
        for name, factor in _REACH.items()
    )
    region = Rect(*tree.lengths_of(effect, *tree.BOX))
    if region.overlaps(needed := Rect.around(boxes).grown(reach)):
        tree.update(effect, **asdict(region.intersection(needed) or region))
