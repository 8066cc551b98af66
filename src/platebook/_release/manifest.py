"""manifest.json, which every later Platebook must be able to open. docs/releases.md defines it.

Add a field only with a default. Changing what a field means, or how a hash is made, is a new
format, and needs a reader for the old one.
"""

import hashlib
import json
import re
from dataclasses import dataclass
from pathlib import Path

import msgspec

from platebook._base.diagnostics import SourceError
from platebook._base.files import Files

FORMAT = 1
MANIFEST, CHECKSUMS, TEXT = "manifest.json", "SHA256SUMS", "text.json"
PLAIN_NAME = re.compile(r"\w[\w.+-]*")
"""What a version or a file of a release may be called: safe in a path, a URL and a shell."""
_RESTORE = "restore the file, or download it again"


@dataclass(frozen=True)
class File:
    name: str
    size: int
    sha256: str

    @classmethod
    def of(cls, name: str, data: bytes) -> "File":
        return cls(name, len(data), hashlib.sha256(data).hexdigest())


@dataclass(frozen=True, kw_only=True)
class Record:
    """A plate, a chapter or another piece of a release, in one language."""

    id: str
    kind: str
    number: str
    title: str
    page: int
    """Its first page, counting the cover as 1. With no page of its own, 0."""
    pages: int
    status: str
    words: str
    source: str
    look: str
    layout: str = ""
    file: str = ""
    """The PDF that has its pages, if that is not the edition's."""


@dataclass(frozen=True)
class EditionRecord:
    lang: str
    file: str
    entries: tuple[Record, ...]
    others: tuple[Record, ...] = ()
    """All else that it prints. Empty in the first releases of format 1, which did not record it."""


@dataclass(frozen=True)
class Change:
    kind: str
    id: str
    number: str
    was: str
    """Its number in the earlier release, if that was another."""
    title: str
    languages: tuple[str, ...]
    link: str = ""
    """Where to see it, unless it is a plate or a chapter of the edition."""


@dataclass(frozen=True)
class ReleaseSummary:
    version: str
    date: str
    languages: tuple[str, ...]
    has_others: bool = False
    """Whether it recorded more than its plates and chapters."""


@dataclass(frozen=True, kw_only=True)
class Manifest:
    format: int = FORMAT
    title: str
    version: str
    date: str
    license: str
    commit: str
    dirty: bool
    tools: dict[str, str]
    files: tuple[File, ...]
    editions: tuple[EditionRecord, ...]
    earlier: tuple[ReleaseSummary, ...]
    """Newest first."""
    changes: tuple[Change, ...]
    """Since the first of `earlier`."""

    @property
    def languages(self) -> tuple[str, ...]:
        return tuple(edition.lang for edition in self.editions)

    @property
    def summary(self) -> ReleaseSummary:
        has_others = all(edition.others for edition in self.editions)
        return ReleaseSummary(self.version, self.date, self.languages, has_others)


def to_json(value: object) -> bytes:
    return (json.dumps(value, ensure_ascii=False, indent=1) + "\n").encode()


def read_manifest(folder: Path) -> Manifest:
    """Raises `SourceError`, placed in the manifest."""
    path = folder / MANIFEST
    if not path.exists():
        raise SourceError(f"{MANIFEST} is missing", _RESTORE, path=path)
    data = parse_json(Files(folder).read(path), path)
    found = data.get("format") if isinstance(data, dict) else None
    if type(found) is int and found > FORMAT:
        message = f"this release has format {found}, and this Platebook reads up to format {FORMAT}"
        raise SourceError(message, "upgrade Platebook", path=path)
    try:
        if type(found) is not int or found < 1:
            raise ValueError("it states no format")
        manifest = msgspec.convert(data, Manifest)
        _require_plain_names(manifest)
    except ValueError as error:
        raise SourceError(f"{MANIFEST} is damaged: {error}", _RESTORE, path=path) from None
    return manifest


def parse_json(data: bytes, path: Path) -> object:
    try:
        return json.loads(data.decode())
    except (ValueError, RecursionError) as error:
        line = error.lineno if isinstance(error, json.JSONDecodeError) else 1
        raise SourceError(f"{path.name} is damaged: it is not JSON", _RESTORE, line, path) from None


def _require_plain_names(manifest: Manifest) -> None:
    """These become paths and links, and a downloaded manifest is a stranger's."""
    names = (
        manifest.version,
        *(earlier.version for earlier in manifest.earlier),
        *(file.name for file in manifest.files),
        *(name for edition in manifest.editions for name in (edition.file, edition.lang)),
        *(record.file for edition in manifest.editions for record in edition.others if record.file),
    )
    for name in names:
        if not PLAIN_NAME.fullmatch(name):
            raise ValueError(f"{name!r} is not a plain name")
    if not manifest.editions:
        raise ValueError("it lists no edition")
