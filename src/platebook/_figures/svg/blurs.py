"""Turn blurred text and pictures into pixels: people blur to hide, and a filter can be undone."""

import io
import re
from collections.abc import Mapping
from copy import deepcopy
from functools import reduce

from fontTools.misc.transform import Transform
from PIL import Image

from platebook._figures import pixels
from platebook._figures.svg.geometry import transform_of
from platebook._figures.svg.hidden import drop_unused
from platebook._figures.svg.images import address_of
from platebook._figures.svg.probe import is_text_layer
from platebook._figures.svg.render import render_pictures
from platebook._figures.svg.tree import (
    Drawing,
    Element,
    add,
    discard,
    floats,
    font_size,
    length,
    lineage,
    name_of,
    remove,
    serialize,
    tag,
    update,
    url_target,
)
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
    effect = ids.get(url_target(element.get("filter")) or "")
    # Figma starts each filter by blending the source with a clear flood.
    steps = (
        [] if effect is None else [s for s in effect if name_of(s) not in {"feFlood", "feBlend"}]
    )
    if found := _CSS_BLUR.fullmatch(element.get("filter", "")):
        deviation = length(found[1])
    elif [name_of(step) for step in steps] == ["feGaussianBlur"] and steps[0].getnext() is None:
        deviation = min(floats(steps[0].get("stdDeviation")), default=0)
    else:
        return False
    matrix = _to_canvas(element)
    return (
        any(deviation >= _least_blur(part) for part in element.iter(*map(tag, _MAY_HOLD_WORDS)))
        and name_of(element) not in {"tspan", "textPath"}
        and all(name_of(above) == "g" for above in list(element.iterancestors())[:-1])
        and magnification(matrix) ** 2 > 1e-9
    )


def _least_blur(part: Element) -> float:
    """Under less, it can still be read."""
    return font_size(part) / 8 if name_of(part) == "text" else 2


def _to_canvas(element: Element) -> Transform:
    """From the coordinates of its parent."""
    steps = map(transform_of, reversed(list(element.iterancestors())[:-1]))
    return reduce(Transform.transform, steps, Transform())


def _flatten(element: Element, drawing: Drawing) -> None:
    side = max(floats(drawing.root.get(name))[0] for name in ("width", "height"))
    dpi = min(_MOST_DPI, 72 * _MOST_PIXELS / side)
    (png,) = render_pictures([serialize(_alone(element, drawing.root))], drawing.context.fonts, dpi)
    canvas = Image.open(io.BytesIO(png))
    if (layer := element.getnext()) is not None and next(
        element.iter(tag("text")), None
    ) is not None:
        for text in filter(is_text_layer, list(layer.iter(tag("text")))):
            remove(text)
    marks = {name: value for name, value in element.items() if re.match("id$|data-", str(name))}
    element.clear()
    element.tag = tag("g")
    element.attrib.update(marks)
    if box := canvas.getbbox():
        x, y, across, down = floats(drawing.root.get("viewBox"))
        scale = Transform(across / canvas.width, 0, 0, down / canvas.height, x, y)
        place = _to_canvas(element).inverse().transform(scale).translate(*box[:2])
        part = canvas.crop(box)
        image = add(element, "image", width=part.width, height=part.height)
        update(image, href=address_of("png", pixels.encoded(part, lossy=False)))
        update(image, transform=f"matrix({numbers(tuple(place), 8)})")


def _alone(element: Element, root: Element) -> Element:
    """The drawing with nothing else showing, and without the effects that its groups add."""
    copy = deepcopy(root)
    own = next(new for old, new in zip(root.iter(), copy.iter(), strict=True) if old is element)
    path = list(lineage(own))
    for parent in path[1:]:
        discard(parent, "opacity", "mask", "filter", "clip-path")
        others = [child for child in parent if child not in path]
        add(parent, "defs").extend(others)
    return copy
