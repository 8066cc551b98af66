"""Inline an SVG that an `image` shows. Left as an image, it would lose its selectable text."""

import re

from platebook._figures.svg.tree import BOX, Element, discard, length, tag, update

# An image inherits no styles, so the group that replaces it resets these.
_INITIAL = {
    **{"fill": "black", "fill-opacity": "1", "fill-rule": "nonzero", "color": "black"},
    **{"stroke": "none", "stroke-width": "1", "stroke-opacity": "1", "stroke-dasharray": "none"},
    **{"stroke-linecap": "butt", "stroke-linejoin": "miter", "text-anchor": "start"},
    **{"font-size": "16", "font-weight": "400", "font-style": "normal"},
    **{"marker-start": "none", "marker-mid": "none", "marker-end": "none"},
}


def inline_svg(inner: Element, image: Element, prefix: str) -> None:
    """Turn `image` into a group that holds `inner`, whose ids all get `prefix`."""
    for element in inner.iter():
        for name, value in element.items():
            if name == "id":
                element.set(name, f"{prefix}{value!s}")
            elif "#" in value:
                start = r"^#" if name == "href" else r"(?<=^url\()#"
                element.set(name, re.sub(start, f"#{prefix}", str(value)))
    wide, high = length(inner.get("width"), 1), length(inner.get("height"), 1)
    width = length(image.get("width"), length(image.get("height"), high) * wide / high)
    update(inner, x=length(image.get("x")), y=length(image.get("y")), width=width)
    update(inner, height=length(image.get("height"), width * high / wide))
    inner.set("preserveAspectRatio", image.get("preserveAspectRatio", "xMidYMid"))
    discard(image, "href", *BOX, "preserveAspectRatio")
    image.tag = tag("g")
    update(image, **_INITIAL)
    image.append(inner)
