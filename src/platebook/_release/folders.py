"""Find, order and write release folders. Each is named after its version."""

import glob
import os
import re
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

from platebook._base.diagnostics import Location, Report, UsageError
from platebook._release.manifest import CHECKSUMS, MANIFEST, Manifest, read_manifest

_DRAFT = ".platebook-draft-"


def version_order(version: str) -> list[tuple[int, int, str]]:
    """A sort key by which 1.0-rc1 < 1.0 < 1.0+print < 1.0.1 < 1.10."""
    number, plus, build = version.lower().removeprefix("v").partition("+")
    parts = re.findall(r"(\d{1,30})|([^\W\d_]+)", number)
    return [*((2, int(n), "") if n else (0, 0, word) for n, word in parts), (1, 0, plus + build)]


def earlier_releases(releases: Path, version: str, report: Report) -> list[Manifest]:
    """The manifests of the releases before `version`, newest first.

    One that cannot be read is an error, since the release notes would otherwise be wrong.
    """
    found = []
    for folder in sorted(releases.iterdir()) if releases.is_dir() else ():
        if is_release(folder) and version_order(folder.name) < version_order(version):
            with report.catching(Location(folder / MANIFEST)):
                manifest = read_manifest(folder.resolve())
                if manifest.version == folder.name:
                    found.append(manifest)
                else:
                    message = f"this folder holds version {manifest.version}, so it is passed over"
                    hint = f"name the folder {manifest.version}"
                    report.warning(Location(folder / MANIFEST), message, hint, "misnamed-release")
    return sorted(found, key=lambda manifest: version_order(manifest.version), reverse=True)


def release_folder(path: Path) -> Path:
    """The release that the user named, or the only one inside it. Raises `UsageError`."""
    if not path.is_dir():
        raise UsageError(f"{path} is not a folder: name a release, such as releases/1.0.0")
    inside = [] if is_release(path) else sorted(filter(is_release, path.iterdir()))
    if len(inside) > 1:
        names = ", ".join(str(folder) for folder in inside)
        raise UsageError(f"{path} holds several releases: name one of {names}")
    return (inside[0] if inside else path).resolve()


def is_release(folder: Path) -> bool:
    marked = (folder / MANIFEST).exists() or (folder / CHECKSUMS).exists()
    return marked and not folder.name.startswith(".")


def is_in_release(path: Path, releases: Path) -> bool:
    """Whether `path` is part of a release, or of the draft of one."""
    if path == releases or not path.is_relative_to(releases):
        return False
    folder = releases / path.relative_to(releases).parts[0]
    return is_release(folder) or folder.name.startswith(_DRAFT)


def differences(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """The names of those `files` that the folder lacks, or holds with other bytes."""
    return [
        name
        for name, data in sorted(files.items())
        if not (folder / name).is_file() or (folder / name).read_bytes() != data
    ]


def write_release(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write a draft and rename it to `folder`, so that the release appears whole or not at all.

    The rename fails if `folder` already holds anything.
    """
    folder.parent.mkdir(parents=True, exist_ok=True)
    prefix = f"{_DRAFT}{folder.name}~"
    with tempfile.TemporaryDirectory(prefix=prefix, dir=folder.parent) as scratch:
        draft = Path(scratch, "draft")  # A subfolder has normal permissions, unlike `scratch`.
        draft.mkdir()
        for name, data in files.items():
            with (draft / name).open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        draft.rename(folder)
    for abandoned in folder.parent.glob(f"{glob.escape(prefix)}*"):
        shutil.rmtree(abandoned, ignore_errors=True)
