"""Write a release's checksums, and check a folder against them."""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path

from platebook._base.diagnostics import Location, Report
from platebook._release.manifest import CHECKSUMS, MANIFEST, File, Manifest

_LINE = re.compile(r"^([0-9a-f]{64})  (.+)$", re.MULTILINE)
_HINT = "download it again"


def checksums(files: Iterable[File]) -> bytes:
    """The contents of SHA256SUMS, in the format of `sha256sum`."""
    ordered = sorted(files, key=lambda file: file.name)
    return "".join(f"{file.sha256}  {file.name}\n" for file in ordered).encode()


def audit(folder: Path, manifest: Manifest, report: Report) -> None:
    """Report an error for each file that is changed, missing or extra."""
    present = {path.name: _measure(path, report) for path in sorted(folder.iterdir())}
    listed = {file.name: file for file in manifest.files}
    trusted = _audit_records(folder, manifest, present, report)
    for name in dict.fromkeys((*listed, *present)):
        file, place = present.get(name), Location(folder / name)
        if name in (MANIFEST, CHECKSUMS) or (file and trusted.get(name) == file.sha256):
            continue
        if name not in listed:
            message = f"{name} is extra: it is not part of this release"
            report.error(place, message, "remove it", "extra")
        elif name not in present and (not trusted or name in trusted):
            report.error(place, f"{name} is missing", _HINT, "missing")
        elif name in present and file != listed[name]:
            report.error(place, f"{name} has changed: {_how(file, listed[name])}", _HINT, "changed")


def _audit_records(
    folder: Path, manifest: Manifest, present: dict[str, File | None], report: Report
) -> dict[str, str]:
    """Check the manifest and SHA256SUMS against each other.

    If the manifest seems to be the damaged one, return the checksums from SHA256SUMS, so that an
    intact file is not reported as changed. Otherwise return none.
    """
    own, sums = present[MANIFEST], present.get(CHECKSUMS)
    if own is None or sums is None:
        report.error(Location(folder / CHECKSUMS), f"{CHECKSUMS} is missing", _HINT, "missing")
        return {}
    if sums == File.of(CHECKSUMS, checksums((*manifest.files, own))):
        return {}
    with (folder / CHECKSUMS).open(encoding="utf-8", errors="replace") as file:
        stated = {name: checksum for checksum, name in _LINE.findall(file.read(2**24))}
    if stated.get(MANIFEST, own.sha256) == own.sha256:
        message = f"{CHECKSUMS} has changed: it does not agree with the manifest"
        report.error(Location(folder / CHECKSUMS), message, _HINT, "changed")
        return {}
    message = f"{MANIFEST} has changed, or else its line in {CHECKSUMS} has"
    report.error(Location(folder / MANIFEST), message, "download both again", "changed")
    return stated


def _measure(path: Path, report: Report) -> File | None:
    if not path.is_file():
        return None
    try:
        with path.open("rb") as file:
            checksum = hashlib.file_digest(file, "sha256").hexdigest()
            return File(path.name, file.tell(), checksum)
    except OSError as error:
        message = f"cannot read {path.name}: {error.strerror}"
        report.error(Location(path), message, "allow reading it")
        return None


def _how(found: File | None, wanted: File) -> str:
    if found is None:
        return "it is not a readable file"
    if found.size != wanted.size:
        return f"it has {found.size:,} bytes and should have {wanted.size:,}"
    return "its checksum is not the one in the manifest"
