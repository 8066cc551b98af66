"""Which files git ignores, or would if the folder were a repository."""

import os
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from platebook._base import limits
from platebook._base.diagnostics import SourceError
from platebook._base.git import Git, work_tree

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec, RegexPattern

_ANY_NAME = "\N{REPLACEMENT CHARACTER}"


class Ignored:
    """Git decides, since it knows which files are tracked. Where there is no git or no
    repository, the patterns alone do. Answers are cached, so make a new one for each build."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._work_tree = cache(work_tree)
        self._listed_by_git = cache(_listed_by_git)
        self._rules = cache(self._read_rules)
        self._is_all_ignored = cache(self._ignores_all_in)

    def ignores(self, path: Path, named: Path) -> bool:
        """`named` is the folder that the user asked for. Rules that hide all of it are skipped."""
        if self._is_all_ignored(named) and path.is_relative_to(named):
            return self._matches(path, spared=named)
        return self._ignores(path)

    def _ignores(self, path: Path) -> bool:
        top = self._work_tree(path.parent)
        if top is None or (listed := self._listed_by_git(top)) is None:
            return self._matches(path, spared=None)
        steps = [unicodedata.normalize("NFC", step) for step in path.parts[len(top.parts) :]]
        return any("/".join(steps[: n + 1]) in listed for n in range(len(steps)))

    def _ignores_all_in(self, folder: Path) -> bool:
        with suppress(OSError):
            return all(self._ignores(p) for p in folder.iterdir() if not p.name.startswith("."))
        return False

    def _matches(self, path: Path, spared: Path | None) -> bool:
        """Whether a pattern ignores `path` or a folder above it, as git would decide.

        The last pattern in the nearest file wins. Those that ignore all of `spared` are skipped.
        """
        top = self._work_tree(path.parent) or self._root
        if path in (top, spared) or not path.is_relative_to(top):
            return False
        if path.parent != top and self._matches(path.parent, spared):
            return True
        is_folder = os.path.isdir(path)  # noqa: PTH112
        for folder in (f for f in path.parents if f.is_relative_to(top)):
            name = path.relative_to(folder).as_posix()
            for pattern in reversed(self._rules(folder, spared).patterns):
                if _matches_name(pattern, name, is_folder):
                    return bool(pattern.include)
        return False

    def _read_rules(self, folder: Path, spared: Path | None) -> "GitIgnoreSpec":
        files = [] if (own := folder / ".gitignore").is_symlink() else [own]
        if self._work_tree(folder) == folder:
            files = [_global_excludes(folder), folder / ".git/info/exclude", *files]
        lines = [line for file in files for line in _lines(file)]
        if spared and spared.is_relative_to(folder):
            anything = spared.relative_to(folder) / _ANY_NAME
            lines = [line for line in lines if not patterns([line]).match_file(anything)]
        return patterns(lines)


def patterns(lines: Iterable[str]) -> "GitIgnoreSpec":
    """Compile lines of a .gitignore. As in git, a malformed line matches nothing."""
    from pathspec import GitIgnoreSpec

    def valid() -> Iterator[str]:
        for line in lines:
            with suppress(ValueError):
                GitIgnoreSpec.from_lines([line])
                yield line

    return GitIgnoreSpec.from_lines(valid())


def _matches_name(pattern: "RegexPattern", name: str, is_folder: bool) -> bool:
    """Whether a pattern matches this very name, and not just a folder above it.

    Unlike git's, pathspec's `!a/` also matches all that is in `a`. Its regular expression has a
    named group for the slash after the folder, which tells the two cases apart.
    """
    if pattern.regex is None:
        return False
    as_folder = pattern.regex.finditer(f"{name}/") if is_folder else ()
    return any(not found.lastgroup for found in pattern.regex.finditer(name)) or any(
        found.lastgroup and found.end() > len(name) for found in as_folder
    )


def outside_state(root: Path) -> object:
    """Changes whenever something outside `root` changes what is ignored inside it."""
    top = work_tree(root)
    above = [f / ".gitignore" for f in root.parents if top and f.is_relative_to(top)]
    files = [_global_excludes(top or root), *above, *([top / ".git/info/exclude"] if top else [])]
    return sorted((top and _listed_by_git(top)) or ()), [_lines(file) for file in files]


def _listed_by_git(top: Path) -> frozenset[str] | None:
    with suppress(SourceError):
        listed = Git(top).ask(
            "--git-dir=.git", "--work-tree=.",
            "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory",
        )  # fmt: skip
        names = unicodedata.normalize("NFC", listed).split("\0")
        return frozenset(name.removesuffix("/") for name in names if name)
    return None


def _global_excludes(folder: Path) -> Path:
    with suppress(SourceError):
        if name := Git(folder).ask("config", "--path", "core.excludesFile", may_be_empty=True):
            return folder / name.removesuffix("\n")
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "git/ignore")


def _lines(path: Path) -> list[str]:
    """Git compares patterns as bytes, so they are decoded as file names are."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= limits.TEXT_BYTES:
            return os.fsdecode(path.read_bytes()).removeprefix("\ufeff").splitlines()
    return []
