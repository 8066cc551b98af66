"""The state of every file under some folders, to tell later whether any has changed."""

import os
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from hashlib import file_digest
from itertools import islice
from pathlib import Path
from stat import S_ISDIR, S_ISREG
from typing import NamedTuple

_MOST_FILES = 50_000
# The coarsest clock of a file system in use. An edit within one tick leaves a file's times alone.
_TICK_NANOSECONDS = 2 * 10**9


class _State(NamedTuple):
    mode: int
    inode: int = 0
    size: int = 0
    modified: int = 0
    changed: int = 0
    """The inode's change time. Unlike `modified`, no program can set it back."""


@dataclass(frozen=True)
class Snapshot:
    states: dict[bytes, _State]
    contents: dict[bytes, bytes | None]
    """Checksums of the files that are too new for their times to be trusted."""

    @classmethod
    def take(cls, folders: Iterable[Path], skipped: Collection[Path]) -> "Snapshot | None":
        """None if the folders hold so much that looking would cost more than it saves."""
        recently = time.time_ns() - _TICK_NANOSECONDS
        left_out = set(map(bytes, skipped))
        found = (pair for folder in folders for pair in _walk(bytes(folder), left_out))
        states = dict(islice(found, _MOST_FILES))
        if len(states) == _MOST_FILES:
            return None
        recent = (
            path
            for path, state in states.items()
            if S_ISREG(state.mode) and max(state.modified, state.changed) > recently
        )
        return cls(states, {path: checksum(path) for path in recent})

    def still_holds(self, now: "Snapshot", rewritten: Collection[bytes]) -> bool:
        """Whether no file has come or gone, and none but those `rewritten` has changed."""
        return (
            self.states.keys() == now.states.keys()
            and all(path in rewritten or now.states[path] == s for path, s in self.states.items())
            and all(path in rewritten or checksum(path) == c for path, c in self.contents.items())
        )


def checksum(path: Path | str | bytes) -> bytes | None:
    """None unless it is a readable regular file: a device or a pipe may have no end."""
    with suppress(OSError, ValueError):
        if S_ISREG(os.stat(path).st_mode):  # noqa: PTH116
            with open(path, "rb") as file:  # noqa: PTH123
                return file_digest(file, "sha256").digest()
    return None


def _walk(top: bytes, skipped: set[bytes]) -> Iterator[tuple[bytes, _State]]:
    """Links are not followed: a target is either under the root too, or never read."""
    for parent, folders, files in os.walk(top):
        # Paths are bytes: `Path` would take most of the time, and not every name is Unicode.
        paths = {name: os.path.join(parent, name) for name in (*folders, *files)}  # noqa: PTH118
        folders[:] = [name for name in folders if paths[name] not in skipped]
        for name in (*folders, *files):
            yield paths[name], _state(paths[name])


def _state(path: bytes) -> _State:
    try:
        found = os.lstat(path)
    except OSError:
        return _State(0)
    if S_ISDIR(found.st_mode):
        return _State(found.st_mode)
    return _State(found.st_mode, found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)
