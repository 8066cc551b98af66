"""The files and variables that a job has read, to tell later whether its result is outdated."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from stat import S_IFMT, S_ISLNK
from typing import Literal, NamedTuple

from platebook._base.cache import digest
from platebook._base.snapshot import checksum
from platebook._base.workers import worker_environment

Aspect = Literal["content", "listing", "presence", "variable"]
# Reading a larger file at every build would cost more than a needless rerun after it is touched.
_MOST_HASHED_BYTES = 32 * 2**20


class Input(NamedTuple):
    """A file's content, a folder's listing, what a path leads to, or an environment variable."""

    aspect: Aspect
    name: str

    @property
    def path(self) -> Path | None:
        return None if self.aspect == "variable" else Path(self.name)

    def state(self) -> str:
        """A digest, so that no variable's value is stored. Empty if it cannot be read."""
        with suppress(OSError, ValueError):
            return digest(_READERS[self.aspect](self.name))
        return ""


@dataclass
class Inputs:
    states: dict[Input, str] = field(default_factory=dict)
    complete: bool = True
    """False if the work also read what cannot be tracked. Its result is then never reused."""

    def add(self, aspect: Aspect, name: Path | str) -> None:
        """Call this before reading, so that an edit meanwhile is seen. The file need not exist."""
        key = Input(aspect, str(name if aspect == "variable" else Path(name).absolute()))
        if key not in self.states:
            self.states[key] = key.state()

    def include(self, other: "Inputs") -> None:
        self.complete &= other.complete
        for key, state in other.states.items():
            self.states.setdefault(key, state)

    def unchanged(self) -> bool:
        return self.complete and all(key.state() == state for key, state in self.states.items())


def _content(name: str) -> object:
    found = Path(name).stat()
    if found.st_size > _MOST_HASHED_BYTES:
        return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns
    return checksum(name)


def _listing(name: str) -> object:
    with os.scandir(name) as entries:
        return sorted((e.name, e.is_dir(), e.is_file(), e.is_symlink()) for e in entries)


def _presence(name: str) -> object:
    path = Path(name)
    if S_ISLNK(mode := path.lstat().st_mode):
        return path.readlink(), path.is_dir(), path.is_file()
    return S_IFMT(mode), os.access(path, os.R_OK)


_READERS: dict[Aspect, Callable[[str], object]] = {
    "content": _content,
    "listing": _listing,
    "presence": _presence,
    "variable": lambda name: worker_environment().get(name),
}
