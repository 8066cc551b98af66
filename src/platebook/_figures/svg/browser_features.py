"""Rewrite SVG features that browsers support and typst lacks, or warn that they are ignored."""

import math

from platebook._figures.svg import tree
from platebook._figures.svg.geometry import transform_of
from platebook._figures.svg.tree import Drawing, Element, font_size, inherited, length
from platebook._text.geometry import magnification

# How far below the stated y the alphabetic baseline lies, in ems of a typical font. Typst would
# ask each face in turn, and set Chinese and Latin words of one line at different heights.
_BASELINES = {
    **{"central": 0.35, "middle": 0.26, "mathematical": 0.45, "hanging": 0.72},
    **dict.fromkeys(("text-before-edge", "before-edge", "text-top"), 0.9),
    **dict.fromkeys(("text-after-edge", "after-edge", "text-bottom", "ideographic"), -0.21),
}
_SHIFTS = {"sub": "-0.55em", "super": "0.55em"}  # Half the height of a font, as in Chromium.
_OWN_BOXES = {"fill-box", "stroke-box", "content-box", "border-box"}


def resolve_baselines(drawing: Drawing) -> None:
    """Turn the baseline properties into plain vertical offsets."""
    for text in drawing.all("text"):
        first = next((span for span in text.iter() if (span.text or "").strip()), text)
        baseline = inherited(first, "alignment-baseline")
        if baseline not in _BASELINES:
            baseline = inherited(first, "dominant-baseline")
        upright = not inherited(text, "writing-mode").startswith(("tb", "vertical"))
        drop = upright * _BASELINES.get(baseline, 0) * font_size(first) - _shift(text)
        if drop:
            tree.append_transform(text, f"translate(0 {tree.written(drop)})")
        tree.discard(text, "baseline-shift")
        for span in text.iterdescendants():
            if "baseline-shift" in span.attrib:
                tree.update(span, baseline_shift=_shift(span))
    for element in drawing.root.iter():
        tree.discard(element, "dominant-baseline", "alignment-baseline")


def _shift(element: Element) -> float:
    if not (shift := element.get("baseline-shift")):
        return 0
    size = font_size(element)
    return length(_SHIFTS.get(shift, shift), em=size, whole=size)


def unscale_strokes(drawing: Drawing) -> None:
    """Turn `non-scaling-stroke` into the stroke width that looks the same."""
    root = drawing.root
    zoom = length(root.get("width")) / (tree.floats(root.get("viewBox"))[2] or 1)
    for element in root.iter():
        if element.get("vector-effect") == "non-scaling-stroke":
            matrices = map(transform_of, tree.lineage(element))
            scale = zoom * math.prod(map(magnification, matrices))
            width = length(inherited(element, "stroke-width"), 1)
            tree.update(element, stroke_width=width / (scale or 1))
            tree.discard(element, "vector-effect")


def report_unsupported(drawing: Drawing) -> None:
    for element in drawing.root.iter():
        clip = element.get("clip-path", "none")
        if clip != "none" and not clip.startswith("url("):
            drawing.lost(element, f"the clip shape {clip[:60]!r} is ignored", "use a <clipPath>")
        if element.get("transform-box") in _OWN_BOXES and "transform" in element.attrib:
            message = "`transform-box` is ignored, so this element may be misplaced"
            drawing.lost(element, message, "give its `transform-origin` in the drawing's units")
