"""Survey an edition's figures, from the cache or on all cores."""

from collections.abc import Mapping
from functools import partial

from platebook._base.cache import digest, fingerprint
from platebook._base.diagnostics import SourceError
from platebook._base.world import World
from platebook._document.figure import Figure, FigureKind, FigureSource
from platebook._preflight.measures import Survey


def survey_figures(
    figures: Mapping[FigureSource, Figure], world: World
) -> dict[FigureSource, Survey]:
    code = fingerprint(("_preflight", "_text"), ("pypdfium2", "uharfbuzz"))
    surveys = {
        source: Survey(resolutions=(72 * figure.pixels[0] / figure.width,))
        for source, figure in figures.items()
        if figure.pixels
    }
    jobs = {
        src: (digest(code, src.kind, f.pdf, f.uncut_svg or f.svg), partial(_job, f, src.kind))
        for src, f in figures.items()
        if not f.pixels
    }
    results = world.run_cached("Checking figures", "surveys", Survey, jobs, world.time_limit)
    for source, result in results.items():
        if isinstance(result, SourceError):
            message = f"this figure could not be checked: {result.message}"
            world.report.warning(source.place, message, result.hint, "unchecked")
        else:
            surveys[source] = result
    return surveys


def _job(figure: Figure, kind: FigureKind) -> Survey:
    from platebook._preflight.surveyor import survey

    return survey(figure, kind)
