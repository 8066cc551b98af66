"""Measure a book's figures in workers, or take their metrics from the cache."""

from collections.abc import Mapping
from functools import partial

from platebook._base.cache import digest, fingerprint
from platebook._base.diagnostics import SourceError
from platebook._base.world import World
from platebook._document.figure import Figure, FigureKind, FigureSource
from platebook._preflight.metrics import FigureMetrics


def measure_figures(
    figures: Mapping[FigureSource, Figure], world: World
) -> dict[FigureSource, FigureMetrics]:
    code = fingerprint(("_preflight", "_text"), ("pypdfium2", "uharfbuzz"))
    metrics = {
        source: FigureMetrics(resolutions=(72 * figure.pixels[0] / figure.width,))
        for source, figure in figures.items()
        if figure.pixels
    }
    jobs = {
        src: (digest(code, src.kind, f.pdf, f.uncut_svg or f.svg), partial(_job, f, src.kind))
        for src, f in figures.items()
        if not f.pixels
    }
    results = world.run_cached("Checking figures", "metrics", FigureMetrics, jobs, world.time_limit)
    for source, result in results.items():
        if isinstance(result, SourceError):
            message = f"this figure could not be checked: {result.message}"
            world.report.warning(source.place, message, result.hint, "unchecked")
        else:
            metrics[source] = result
    return metrics


def _job(figure: Figure, kind: FigureKind) -> FigureMetrics:
    """The import is here so that only workers pay for loading PDFium and NumPy."""
    from platebook._preflight.measure import measure_figure

    return measure_figure(figure, kind)
