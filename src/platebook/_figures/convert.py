"""Choose each figure's converter, and skip the figures that the cache already holds."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module

from platebook._base.cache import digest, fingerprint
from platebook._base.diagnostics import SourceError
from platebook._base.inputs import Inputs
from platebook._base.paper import A4, Paper
from platebook._base.world import World
from platebook._document.figure import Figure, FigureSource
from platebook._figures.context import FigureContext, FigureWarning
from platebook._text.palette import DEFAULT_PALETTE, Palette, with_palette
from platebook._text.static_fonts import font_folder

_LIBRARIES = (
    *("merman", "mmdr", "pygraphviz", "uharfbuzz"),
    *("pillow", "pypdfium2", "numpy", "matplotlib", "contourpy", "pyyaml"),
)
# Figure code stops itself at the time limit, to say which line was running. This is the backstop.
_GRACE_SECONDS = 5


@dataclass(frozen=True)
class _Converted:
    figure: Figure
    warnings: tuple[FigureWarning, ...]
    dependencies: dict[str, str]
    traced: Inputs


def convert_figures(
    sources: Iterable[FigureSource],
    world: World,
    palette: Palette = DEFAULT_PALETTE,
    paper: Paper = A4,
) -> dict[FigureSource, Figure]:
    """The figures that could be converted. Each of the others is an error in the report."""
    allowed = _without_forbidden_code(list(dict.fromkeys(sources)), world)
    # The longest first, so that no core ends on a long one alone.
    ordered, fonts = sorted(allowed, key=lambda source: -len(source.data)), font_folder(world.cache)
    contexts = [
        FigureContext(s, world.files, fonts, world.time_limit, palette, paper) for s in ordered
    ]
    found: dict[FigureSource, _Converted | SourceError] = {}
    for pool in dict.fromkeys(map(_pool, ordered)):
        found |= _convert_all([c for c in contexts if _pool(c.source) == pool], pool, world)
    figures = {}
    for source in allowed:
        if isinstance(converted := found[source], SourceError):
            world.report.add_error(converted, source.place)
            continue
        for warning in converted.warnings:
            place = source.place.at(warning.line)
            world.report.warning(place, warning.message, warning.hint, warning.code)
        world.inputs.include(converted.traced)
        figures[source] = converted.figure
    return figures


def _pool(source: FigureSource) -> str:
    """pygraphviz brings a Pango of its own, which crashes beside the one that lays out pages."""
    return "graphviz" if source.kind == "graphviz" else ""


def _convert_all(
    contexts: list[FigureContext], pool: str, world: World
) -> dict[FigureSource, _Converted | SourceError]:
    return world.run_cached(
        "Converting figures",
        "figures",
        _Converted,
        {context.source: (_key(context), partial(_convert, context)) for context in contexts},
        world.time_limit + _GRACE_SECONDS,
        pool=pool,
        is_current=partial(_is_current, world),
    )


def _without_forbidden_code(sources: list[FigureSource], world: World) -> list[FigureSource]:
    code = sorted({source.place for source in sources if source.kind == "python"})
    if world.allow_code or not code:
        return sources
    subject = f"this figure and {len(code) - 1} more are" if code[1:] else "this figure is"
    world.report.error(
        code[0],
        f"{subject} Python code, which can do anything that you can",
        "pass --allow-code if you trust this book",
    )
    return [source for source in sources if source.kind != "python"]


def _key(context: FigureContext) -> str:
    source = context.source
    packages = ("_figures", "_text", "_document", *(["kit"] if source.kind == "python" else []))
    code = fingerprint(packages, _LIBRARIES)
    # Outside a plate nothing depends on the language, so the editions share one conversion.
    lang = source.lang if source.labels is not None else None
    whole = source.full_resolution and source.kind in {"raster", "mermaid", "graphviz"}
    # Code can ask where it is, and what it read is known by absolute paths.
    where = (
        (source.place.path, context.files.root, sys.version) if source.kind == "python" else None
    )
    # Nothing is drawn on a raster or a PDF, so a change of theme need not convert them again.
    look = None if source.kind in {"raster", "pdf"} else (context.palette, context.paper.scale)
    given = (source.kind, source.data, source.labels, source.steps, look)
    return digest(code, *given, lang, whole, where)


def _is_current(world: World, source: FigureSource, converted: _Converted) -> bool:
    check = FigureContext(source, world.files, world.cache.folder)
    for name in converted.dependencies:
        with suppress(SourceError):
            check.read(name)
    return check.dependencies == converted.dependencies and converted.traced.unchanged()


def _convert(context: FigureContext) -> _Converted:
    """Runs in a worker. Each kind has a module of its name, with `convert(context) -> Figure`."""
    with with_palette(context.palette):
        figure = import_module(f"platebook._figures.{context.source.kind}").convert(context)
    inputs = tuple(sorted(filter(None, (*figure.inputs, *context.dependencies.values()))))
    figure = replace(figure, labels_used=tuple(sorted(context.labels_used)), inputs=inputs)
    warnings = tuple(dict.fromkeys(context.warnings))
    return _Converted(figure, warnings, context.dependencies, context.traced)
