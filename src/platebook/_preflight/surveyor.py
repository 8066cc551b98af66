"""Measure one converted figure. Runs in a worker."""

import pypdfium2 as pdfium

from platebook._document.figure import Figure, FigureKind
from platebook._preflight import clashes
from platebook._preflight.backdrop import Backdrop
from platebook._preflight.from_pdf import read_pdf
from platebook._preflight.from_svg import read_svg
from platebook._preflight.lettering import labels_of
from platebook._preflight.measures import Lettering, Survey
from platebook._preflight.plane import enclosed
from platebook._preflight.scene import WHITE, Label, Shape, contrast, hex_of
from platebook._text.geometry import Rect

_OURS = ("python", "mermaid", "graphviz")
_SEARCHES = (
    clashes.overlaps,
    clashes.outside_boxes,
    clashes.outside_figure,
    clashes.crossed_labels,
    clashes.crossed_boxes,
)


def survey(figure: Figure, kind: FigureKind) -> Survey:
    size, is_ours = (figure.width, figure.height), kind in _OURS
    with pdfium.PdfDocument(figure.pdf) as document:
        page = document[0]
        scene = read_svg(svg, *size) if (svg := figure.uncut_svg or figure.svg) else read_pdf(page)
        backdrop = Backdrop(page)
    labels = labels_of(scene.runs)
    shown = {
        label: _lettering(label, backdrop)
        for label in labels
        if not (backdrop.hides(label) or _is_buried(label, scene.shapes))
    }
    # Other tools leave unseen text behind; in our own figures it is a fault.
    seen = labels if is_ours else [label for label in shown if shown[label].is_visible]
    placed = [label for label in seen if len(label.glyphs)]
    drawn = clashes.Drawn(placed, scene.shapes, size, is_ours)
    page_box = Rect(0, 0, *size)
    return Survey(
        tuple(shown[one] for one in shown if not len(one.glyphs) or one.box.overlaps(page_box)),
        tuple(
            (shape.width, hex_of(shape.stroke))
            for shape in scene.shapes
            if shape.stroke and _reads_as_a_line(shape) and shape.box.overlaps(page_box.grown(1))
        ),
        tuple(scene.resolutions),
        tuple(scene.badges),
        tuple(clash for search in _SEARCHES for clash in search(drawn)) if figure.svg else (),
    )


def _lettering(label: Label, backdrop: Backdrop) -> Lettering:
    box = label.box.edges if len(label.glyphs) else None
    if (found := backdrop.contrast(label)) is None:
        return Lettering(label.text, label.size, box=box)
    colors = f"{hex_of(found.ink)} on {hex_of(found.ground)}"
    faded = f", {found.ink[3]:.0%} opaque" * (found.ink[3] < 1)
    return Lettering(label.text, label.size, found.ratio, colors + faded, found.is_visible, box)


def _is_buried(label: Label, shapes: list[Shape]) -> bool:
    return len(label.glyphs) > 0 and any(
        enclosed(label.glyphs.mean(1), shape.lines).all()
        for shape in shapes
        if shape.order > label.runs[-1].order and shape.is_opaque and shape.box.overlaps(label.box)
    )


def _reads_as_a_line(shape: Shape) -> bool:
    """A white stroke is a gap, and one in the color of its fill only closes seams."""
    return bool(
        shape.stroke and shape.stroke != shape.fill and contrast(shape.stroke, WHITE) > 1.05
    )
