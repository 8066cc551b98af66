"""`platebook verify`: check a release against its manifest, and against its sources."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from platebook._base.diagnostics import Location, Report, display_path
from platebook._commands.arguments import PathLike, open_world
from platebook._commands.output import Result
from platebook._document.options import Options
from platebook._readers.metadata import source_date
from platebook._release.assemble import assemble
from platebook._release.audit import audit
from platebook._release.folders import differences, release_folder
from platebook._release.manifest import MANIFEST, Manifest, read_manifest
from platebook._release.provenance import Provenance, tool_versions
from platebook._release.sources import read_sources


def verify(
    folder: PathLike, source: PathLike | None = None, *, options: Options | None = None
) -> Result:
    """Check that the release in `folder` has exactly the files that its manifest lists. With
    `source`, also build it again and compare the bytes. Nothing is written.

    Each fault of the release is a diagnostic of the result, which is then not `ok`. Raises
    `BuildError` if the sources have errors, and `UsageError` for a wrong argument.
    """
    path, report = release_folder(Path(folder)), Report()
    with report.catching(Location(path / MANIFEST)):
        manifest = read_manifest(path)
        audit(path, manifest, report)
        if not report.failed():
            count = len(manifest.files) + 2  # It lists neither itself nor SHA256SUMS.
            shown = display_path(path)
            report.note(f"{shown} is version {manifest.version}, and its {count} files are intact.")
            if source is not None:
                _rebuild(path, manifest, source, options or Options(), report)
    return Result((), report.diagnostics, report.notes, ok=not report.failed())


def _rebuild(
    folder: Path, manifest: Manifest, source: PathLike, options: Options, report: Report
) -> None:
    """Rebuild and compare. The commit, date and history come from the manifest: git is not
    needed."""
    path, world = open_world(source, options)
    sources = read_sources(path, options, world).dated(_day(manifest), replacing=source_date())
    book = sources.editions[0]
    if book.metadata.version and book.metadata.version != manifest.version:
        message = f"these sources are version {book.metadata.version}, not {manifest.version}"
        report.error(book.place, message, _checkout_hint(manifest), "not-rebuilt")
        return
    recorded = Provenance(
        manifest.commit, manifest.dirty, manifest.tools, manifest.earlier, changes=manifest.changes
    )
    rebuilt = assemble(sources, recorded, options, world).files
    faults = dict.fromkeys(differences(folder, rebuilt), "another")
    faults |= {file.name: "no" for file in manifest.files if file.name not in rebuilt}
    if not faults:
        report.note(f"The sources in {display_path(path)} rebuild it byte for byte.")
        return
    hint = _tool_hint(manifest, tool_versions(world)) or _checkout_hint(manifest)
    for name, word in faults.items():
        message = f"the sources give {word} {name}"
        report.error(Location(folder / name), message, hint, "not-rebuilt")


def _day(manifest: Manifest) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(manifest.date)
    return None


def _tool_hint(manifest: Manifest, here: dict[str, str]) -> str:
    other = [
        f"{name} {version} (here {here.get(name, 'none')})"
        for name, version in manifest.tools.items()
        if here.get(name) != version
    ]
    return f"it was made with {', '.join(other)}" if other else ""


def _checkout_hint(manifest: Manifest) -> str:
    if manifest.dirty:
        return "it was made from uncommitted changes"
    if manifest.commit:
        return f"it was made from commit {manifest.commit}"
    return "use the sources and options that it was made from"
