"""The pre-pass: from any SVG to a plain, self-contained one that typst draws as a browser would."""

from collections.abc import Callable

from platebook._figures.context import FigureContext
from platebook._figures.svg import canvas, css, filters, fit, images, labels, shims, structure, text
from platebook._figures.svg.blurs import flatten_blurs
from platebook._figures.svg.gradients import simplify_radial_gradients
from platebook._figures.svg.hidden import drop_hidden, drop_notes
from platebook._figures.svg.parse import parse
from platebook._figures.svg.templates import apply_templates
from platebook._figures.svg.tree import Drawing, Element

_PASSES: tuple[Callable[[Drawing], None], ...] = (
    structure.choose_switches,
    css.resolve_styles,
    apply_templates,
    canvas.fix_canvas,
    labels.set_html_labels,
    structure.drop_undrawable,
    structure.check_references,
    shims.report_unsupported,
    shims.unscale_strokes,
    simplify_radial_gradients,
    shims.settle_baselines,
    text.set_text,
    fit.fit_widths,
    drop_hidden,
    filters.lift_from_filters,
    filters.shrink_regions,
    lambda drawing: images.inline_images(drawing, _run),
    flatten_blurs,
    structure.drop_spent_attributes,
    drop_notes,
)


def prepare(svg: str, context: FigureContext) -> Element:
    return _run(Drawing(parse(svg), context))


def _run(drawing: Drawing) -> Element:
    _alive = list(drawing.root.iter())  # Or lxml would wrap each element anew at every visit.
    for apply in _PASSES:
        apply(drawing)
    return drawing.root
