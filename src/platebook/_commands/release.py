"""`platebook release`: a source to a folder that anyone can cite, verify and rebuild."""

from pathlib import Path

from platebook._base.diagnostics import BuildError, Location, SourceError, UsageError, display_path
from platebook._base.world import World
from platebook._commands.arguments import PathLike, open_world
from platebook._commands.output import Output, Result
from platebook._document.options import Options
from platebook._preflight.checks import blocking_errors
from platebook._release.assemble import Release, assemble
from platebook._release.folders import differences, earlier_releases, is_in_release, write_release
from platebook._release.provenance import Provenance, tool_versions
from platebook._release.repository import Checkout, read_checkout
from platebook._release.sources import read_sources

_MOST_NAMED = 3


def release(
    source: PathLike, *, out: PathLike, allow_dirty: bool = False, options: Options | None = None
) -> Result:
    """Write the book's release as the folder `out`/VERSION, whole or not at all. Its notes count
    from the latest earlier version in `out`. With `allow_dirty`, uncommitted changes are let in.

    Raises `BuildError` if the sources have errors or another release has this version, and
    `UsageError` for a wrong argument.
    """
    options, releases = options or Options(), Path(out).resolve()
    if releases.exists() and not releases.is_dir():
        raise UsageError(f"{out} is a file: name a folder")
    path, world = open_world(source, options)
    checkout = _checkout(path, releases, allow_dirty, world)
    sources = read_sources(path, options, world).dated(checkout.day)
    original = sources.editions[0]
    for error in blocking_errors(original, world):
        world.report.add(error)
    version = original.metadata.version
    earlier = earlier_releases(releases, version, world.report)
    provenance = Provenance(
        commit=checkout.commit,
        dirty=bool(checkout.uncommitted),
        tools=tool_versions(world),
        earlier=tuple(manifest.summary for manifest in earlier),
        previous=earlier[0].editions if earlier else (),
    )
    return _publish(assemble(sources, provenance, options, world), releases / version, world)


def _checkout(path: Path, releases: Path, allow_dirty: bool, world: World) -> Checkout:
    def is_output(file: Path) -> bool:
        return is_in_release(file, releases) or file.is_relative_to(world.cache.folder)

    try:
        checkout = read_checkout(path, world.files.root, is_output)
    except SourceError as error:
        if allow_dirty:
            return Checkout()
        raise BuildError([error.placed(Location(path))]) from None
    if checkout.uncommitted and not allow_dirty:
        names = _first_few([display_path(file) for file in checkout.uncommitted])
        world.report.error(
            Location(checkout.uncommitted[0]),
            f"the work tree has uncommitted changes: {names}",
            "commit them, or pass --allow-dirty for a release that no commit can rebuild",
        )
    return checkout


def _publish(made: Release, folder: Path, world: World) -> Result:
    report, shown = world.report, display_path(folder)
    if folder.is_dir() and any(folder.iterdir()):
        if not (different := differences(folder, made.files)):
            note = f"{shown} already holds this release, byte for byte."
            return Result((), report.diagnostics, (*report.notes, note), ok=True)
        names = _first_few(different)
        message = f"a different release {folder.name} is already here: it differs in {names}"
        hint = "raise the version; or, if that release was never published, remove its folder"
        report.error(Location(folder), message, hint)
        raise BuildError(report.diagnostics)
    try:
        write_release(folder, made.files)
    except OSError as error:
        hint = "check the folder's permissions and free space"
        report.error(Location(folder), f"cannot write {shown}: {error.strerror}", hint)
        raise BuildError(report.diagnostics) from None
    files = (Output(folder / n, len(data), made.pages.get(n)) for n, data in made.files.items())
    return Result(tuple(files), report.diagnostics, report.notes, ok=True)


def _first_few(names: list[str]) -> str:
    rest = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {rest} more" if rest > 0 else "")
