"""Turn blurred text and pictures into pixels: people blur to hide, and a filter can be undone."""

import io
import re
from collections.abc import Mapping
from copy import deepcopy
from functools import reduce

from fontTools.misc.transform import Transform
from PIL import Image

from platebook._figures.images import pixels
from platebook._figures.svg import tree
from platebook._figures.svg.geometry import transform_of
from platebook._figures.svg.hidden import drop_unused
from platebook._figures.svg.images import data_url
from platebook._figures.svg.marked_copy import is_text_layer
from platebook._figures.svg.render import render_pictures
from platebook._figures.svg.tree import Drawing, Element, font_size, length, name_of
from platebook._text.formula import numbers
from platebook._text.geometry import magnification

_CSS_BLUR = re.compile(r"blur\(([^()]*)\)")
_MAY_HOLD_WORDS = ("text", "image", "use")
_MOST_DPI, _MOST_PIXELS = 192, 2000


def flatten_blurs(drawing: Drawing) -> None:
    filtered = [element for element in drawing.root.iterdescendants() if element.get("filter")]
    ids = drawing.ids() if filtered else {}
    blurred = [element for element in filtered if _hides_by_blur(element, ids)]
    for element in blurred:
        if not any(above in blurred for above in element.iterancestors()):
            _flatten(element, drawing)
    if blurred:
        drop_unused(drawing)


def _hides_by_blur(element: Element, ids: Mapping[str, Element]) -> bool:
    effect = ids.get(tree.url_target(element.get("filter")) or "")
    # Figma starts each filter by blending the source with a clear flood.
    steps = [] if effect is None else list(effect)
    steps = [step for step in steps if name_of(step) not in {"feFlood", "feBlend"}]
    if found := _CSS_BLUR.fullmatch(element.get("filter", "")):
        deviation = length(found[1])
    elif [name_of(step) for step in steps] == ["feGaussianBlur"] and steps[0].getnext() is None:
        deviation = min(tree.floats(steps[0].get("stdDeviation")), default=0)
    else:
        return False
    matrix, readable = _to_canvas(element), element.iter(*map(tree.tag, _MAY_HOLD_WORDS))
    return (
        any(deviation >= _least_blur(part) for part in readable)
        and name_of(element) not in {"tspan", "textPath"}
        and all(name_of(above) == "g" for above in list(element.iterancestors())[:-1])
        and magnification(matrix) ** 2 > 1e-9
    )


def _least_blur(part: Element) -> float:
    """The least blur radius that makes this text or image unreadable."""
    return font_size(part) / 8 if name_of(part) == "text" else 2


def _to_canvas(element: Element) -> Transform:
    """The transform from the coordinates of the element's parent to the canvas."""
    steps = map(transform_of, reversed(list(element.iterancestors())[:-1]))
    return reduce(Transform.transform, steps, Transform())


def _flatten(element: Element, drawing: Drawing) -> None:
    """Replace an element by a PNG of how it looks, and drop its invisible text layer."""
    side = max(tree.floats(drawing.root.get(name))[0] for name in ("width", "height"))
    dpi = min(_MOST_DPI, 72 * _MOST_PIXELS / side)
    svg = tree.serialize(_alone(element, drawing.root))
    (png,) = render_pictures([svg], drawing.context.fonts, dpi)
    canvas = Image.open(io.BytesIO(png))
    if (layer := element.getnext()) is not None and tree.has_text(element):
        for text in filter(is_text_layer, list(layer.iter(tree.tag("text")))):
            tree.remove(text)
    marks = {name: value for name, value in element.items() if re.match("id$|data-", str(name))}
    element.clear()
    element.tag = tree.tag("g")
    element.attrib.update(marks)
    if box := canvas.getbbox():
        x, y, across, down = tree.floats(drawing.root.get("viewBox"))
        scale = Transform(across / canvas.width, 0, 0, down / canvas.height, x, y)
        place = _to_canvas(element).inverse().transform(scale).translate(*box[:2])
        part = canvas.crop(box)
        image = tree.add(element, "image", width=part.width, height=part.height)
        tree.update(image, href=data_url("png", pixels.encoded(part, lossy=False)))
        tree.update(image, transform=f"matrix({numbers(tuple(place), 8)})")


def _alone(element: Element, root: Element) -> Element:
    """The drawing with nothing else showing, and without the effects that its groups add."""
    copy = deepcopy(root)
    own = next(new for old, new in zip(root.iter(), copy.iter(), strict=True) if old is element)
    path = list(tree.lineage(own))
    for parent in path[1:]:
        tree.discard(parent, "opacity", "mask", "filter", "clip-path")
        others = [child for child in parent if child not in path]
        tree.add(parent, "defs").extend(others)
    return copy
