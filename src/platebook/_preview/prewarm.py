"""Load into the workers, ahead of the first edit, what takes a second to load."""

from functools import partial
from importlib import import_module
from pathlib import Path

from platebook._base.world import World
from platebook._text.instances import font_folder

_MODULES = ("_figures.python", "_figures.svg", "_preflight.surveyor")
_MOST_WORKERS = 4


def prewarm_workers(world: World) -> None:
    """A first build that the cache answers starts none of them."""
    jobs = [partial(_preload, font_folder(world.cache))] * min(world.jobs, _MOST_WORKERS)
    world.run("Warming up", jobs, world.time_limit)


def _preload(fonts: Path) -> None:
    from platebook._pdf.layout import lay_out_html
    from platebook._text.tex import typeset

    lay_out_html("<p>Warm</p>", ("p { font-family: 'Source Sans 3' }",), (), (), fonts)
    typeset("x", False)
    for name in _MODULES:
        import_module(f"platebook.{name}")
