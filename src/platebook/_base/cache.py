"""Results on disk, keyed by a digest of their inputs. A damaged entry is simply made again.

Entries are MessagePack and name no class: each is decoded as the type that its reader expects.
That type may be made of dataclasses, containers, paths and plain values. A union in it may have
one dataclass and one kind of tuple at most, since nothing else tells its members apart.
"""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError, msgpack

from platebook import _patches
from platebook._base.files import write_atomically
from platebook._base.root import PACKAGE

T = TypeVar("T")
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_UNREADABLE = (OSError, DecodeError, UnicodeError, OverflowError, RecursionError)


@dataclass(frozen=True)
class Cache:
    """Stages use `get_or_compute` for one value, and `World.run_cached` for many."""

    folder: Path

    def get_or_compute(
        self,
        kind: str,
        schema: type[T],
        key: str,
        compute: Callable[[], T],
        is_current: Callable[[T], bool] = lambda stored: True,
    ) -> T:
        """The stored value if `is_current` accepts it, or else a new one, which is stored."""
        stored = self.load(kind, schema, key)
        if stored is not None and is_current(stored):
            return stored
        return self.store(kind, schema, key, compute())

    def load(self, kind: str, schema: type[T], key: str) -> T | None:
        path = self._path(kind, key)
        with suppress(*_UNREADABLE):
            entry = path.read_bytes() if self.holds(path) and path.is_file() else b""
            checksum, payload = entry[:_CHECKSUM_BYTES], entry[_CHECKSUM_BYTES:]
            if hashlib.sha256(payload).digest() == checksum:
                return msgpack.decode(payload, type=schema, dec_hook=_decode_path)
        return None

    def store(self, kind: str, schema: type[T], key: str, value: T) -> T:
        """Returns the value as `load` will (1 may become 1.0), so a cached build equals a new one.

        If the cache cannot be written, the build goes on without it.
        """
        with suppress(*_UNREADABLE):
            payload = msgpack.encode(value, enc_hook=_encode)
            value = msgpack.decode(payload, type=schema, dec_hook=_decode_path)
            if self.holds(path := self._path(kind, key)):
                write_atomically(path, hashlib.sha256(payload).digest() + payload)
        return value

    def holds(self, path: Path) -> bool:
        """Whether `path` is inside the cache, once symbolic links are followed."""
        return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.folder))

    def _path(self, kind: str, key: str) -> Path:
        return self.folder / kind / key[:2] / key


def _encode(value: object) -> object:
    """What msgspec cannot encode: paths, and subclasses like NumPy's floats or lxml's strings."""
    if isinstance(value, Path):
        return os.fsencode(value)
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, float):
        return float(value)
    raise TypeError(f"the cache cannot store a {type(value).__name__}")


def _decode_path(wanted: type, value: object) -> Path:
    if wanted is not Path or not isinstance(value, bytes):
        raise TypeError(f"expected {wanted}")  # msgspec turns this into a `DecodeError`.
    return Path(os.fsdecode(value))


def digest(*parts: object) -> str:
    """A hash of bytes, and of values whose `repr` is complete and the same in every run."""
    hasher = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else repr(part).encode("utf-8", "backslashreplace")
        hasher.update(b"%d:%b" % (len(data), data))
    return hasher.hexdigest()


@cache
def fingerprint(packages: tuple[str, ...], libraries: tuple[str, ...] = ()) -> str:
    """A key for the code behind a result: our own packages, and the libraries' versions.

    `_patches` and the libraries that it patches always count, so that no caller can forget one.
    """
    files = sorted(f for name in ("_patches", *packages) for f in (PACKAGE / name).rglob("*.py"))
    versions = map(library_version, (*_patches.LIBRARIES, *libraries))
    return digest(*(file.read_bytes() for file in files), *versions)


@cache
def library_version(name: str) -> str | None:
    from importlib import metadata  # Slow to import, and an unchanged build does without.

    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return None
