"""Measure one converted figure. Runs in a worker."""

import pypdfium2 as pdfium

from platebook._document.figure import Figure, FigureKind
from platebook._preflight import clashes
from platebook._preflight.contrast import ContrastMeter
from platebook._preflight.from_pdf import read_pdf
from platebook._preflight.from_svg import read_svg
from platebook._preflight.labels import labels_of
from platebook._preflight.metrics import FigureMetrics, MeasuredLabel
from platebook._preflight.polygons import enclosed
from platebook._preflight.scene import WHITE, Color, SceneLabel, SceneShape, contrast, hex_of
from platebook._text.geometry import Rect

_OWN_LAYOUT_KINDS = ("python", "mermaid", "graphviz")


def measure_figure(figure: Figure, kind: FigureKind) -> FigureMetrics:
    size, is_ours = (figure.width, figure.height), kind in _OWN_LAYOUT_KINDS
    with pdfium.PdfDocument(figure.pdf) as document:
        page = document[0]
        scene = read_svg(svg, *size) if (svg := figure.uncut_svg or figure.svg) else read_pdf(page)
        meter = ContrastMeter(page)
    labels = labels_of(scene.runs)
    shown = {
        label: _measure_label(label, meter)
        for label in labels
        if not (meter.hides(label) or _is_covered(label, scene.shapes))
    }
    # Other tools leave invisible text behind, which is ignored. In our own figures it is checked.
    seen = labels if is_ours else [label for label in shown if shown[label].is_visible]
    placed = [label for label in seen if len(label.glyphs)]
    drawn = clashes.ClashInput(placed, scene.shapes, size, is_ours)
    page_box = Rect(0, 0, *size)
    inside = (shape for shape in scene.shapes if shape.box.overlaps(page_box.grown(1)))
    return FigureMetrics(
        tuple(shown[one] for one in shown if not len(one.glyphs) or one.box.overlaps(page_box)),
        tuple((s.width, hex_of(s.stroke)) for s in inside if s.stroke and _is_visible(s.stroke, s)),
        tuple(scene.resolutions),
        tuple(scene.badges),
        tuple(clashes.find_clashes(drawn)) if figure.svg else (),
    )


def _measure_label(label: SceneLabel, meter: ContrastMeter) -> MeasuredLabel:
    box = label.box.edges if len(label.glyphs) else None
    if (found := meter.contrast(label)) is None:
        return MeasuredLabel(label.text, label.size, box=box)
    colors = f"{hex_of(found.ink)} on {hex_of(found.background)}"
    faded = f", {found.ink[3]:.0%} opaque" * (found.ink[3] < 1)
    return MeasuredLabel(label.text, label.size, found.ratio, colors + faded, found.is_visible, box)


def _is_covered(label: SceneLabel, shapes: list[SceneShape]) -> bool:
    return len(label.glyphs) > 0 and any(
        enclosed(label.glyphs.mean(1), shape.lines).all() for shape in label.shapes_above(shapes)
    )


def _is_visible(stroke: Color, shape: SceneShape) -> bool:
    """A white stroke is a gap, and one in the color of its fill only closes seams."""
    return stroke != shape.fill and contrast(stroke, WHITE) > 1.05
