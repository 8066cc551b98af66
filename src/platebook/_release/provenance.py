"""Where a release came from: what its manifest records besides the book itself."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from platebook._base.cache import library_version
from platebook._base.version import __version__
from platebook._base.world import World
from platebook._pdf.engine import font_configuration
from platebook._release.manifest import Change, EditionRecord, ReleaseSummary
from platebook._text.static_fonts import font_folder

_LIBRARIES = (
    *("weasyprint", "pypdf", "typst", "merman", "pygraphviz", "quickjax", "uharfbuzz"),
    *("citeproc-py", "numpy", "matplotlib", "pillow", "pypdfium2"),
)


@dataclass(frozen=True)
class Provenance:
    commit: str
    dirty: bool
    tools: dict[str, str]
    earlier: tuple[ReleaseSummary, ...]
    previous: tuple[EditionRecord, ...] = ()
    """The editions of the previous release, from which the changes are worked out."""
    changes: tuple[Change, ...] | None = None
    """The changes as a manifest recorded them, so that `verify` needs no earlier release."""


def tool_versions(world: World) -> dict[str, str]:
    job = partial(_pango_version, font_folder(world.cache))
    (pango,) = world.run("Reading versions", [job], world.time_limit + 60)
    found = {name: library_version(name) for name in _LIBRARIES} | {"pango": pango}
    return {"platebook": __version__} | {n: v for n, v in found.items() if isinstance(v, str)}


def _pango_version(fonts: Path) -> str:
    """Runs in a worker. Pango affects line breaks, and as a system library it cannot be pinned."""
    font_configuration(fonts)
    from platebook._patches.weasyprint.render import pango_version

    return pango_version()
