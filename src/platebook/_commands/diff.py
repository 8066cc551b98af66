"""`platebook diff`: two releases to a PDF of what changed."""

from pathlib import Path

from platebook._base.diagnostics import BuildError, Location, UsageError
from platebook._commands.arguments import PathLike, open_world, output_path
from platebook._commands.output import Result, finish, require_replaceable
from platebook._document.options import Options
from platebook._release.diff.reader import ReleaseReader
from platebook._release.diff.report import changes_pdf
from platebook._release.folders import release_folder
from platebook._release.manifest import MANIFEST, read_manifest


def diff(
    old: PathLike, new: PathLike, output: PathLike | None = None, *, options: Options | None = None
) -> Result:
    """Write at `output` a PDF that shows each plate and chapter that was added, removed, redrawn
    or reworded between two releases, before and after. `options.lang` keeps to one language.

    Raises `BuildError` if a release is damaged, and `UsageError` for a wrong argument.
    """
    options = options or Options()
    folders = [release_folder(Path(folder)) for folder in (old, new)]
    target = output_path(output, None, "changes", "")
    if target.resolve().parent in folders:
        raise UsageError("a file added to a release would spoil it: name another output with -o")
    require_replaceable([target], options)
    _, world = open_world(folders[1], options)
    readers = []
    for folder in folders:
        with world.report.catching(Location(folder / MANIFEST)):
            readers.append(ReleaseReader(folder, read_manifest(folder)))
    if len(readers) < len(folders):
        raise BuildError(world.report.diagnostics)
    for release in readers:
        if options.lang and options.lang not in release.manifest.languages:
            raise UsageError(f"version {release.manifest.version} has no language {options.lang!r}")
    printed = None
    with world.report.catching(Location(folders[1])):
        printed, notes = changes_pdf(readers[0], readers[1], options.lang, world)
        for remark in notes.remarks:
            world.report.note(remark)
        for group in notes.groups:
            kind = group.kind.capitalize() if group.is_edit else f"Only {group.kind}"
            world.report.note(f"{kind}: {', '.join(line.change.id for line in group.lines)}")
    return finish({target: printed}, options, world)
