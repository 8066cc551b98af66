"""Ask git for the commit of the sources, its date, and any uncommitted changes."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path

from platebook._base.git import Git, work_tree

_HINT = "pass --allow-dirty to release without a known commit"


@dataclass(frozen=True)
class Checkout:
    """The state of the work tree. All fields are empty for sources that are not under git."""

    commit: str = ""
    day: date | None = None
    uncommitted: tuple[Path, ...] = ()


def read_checkout(source: Path, root: Path, is_output: Callable[[Path], bool]) -> Checkout:
    """A changed tracked file counts as uncommitted anywhere, and a new file only under `root`."""
    top = work_tree(source)
    if top is None:
        return Checkout()
    git = Git(top, _HINT).without_filters()
    # Looking inside a submodule would run git under that submodule's configuration.
    status = git.ask(
        "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all",
        "--ignore-submodules=dirty",
    )  # fmt: skip
    lines = [(line[:2], top / line[3:]) for line in status.split("\0") if line]
    uncommitted = tuple(
        path
        for state, path in lines
        if state != "??" or (path.is_relative_to(root) and not is_output(path))
    )
    if not git.ask("ls-files", "--", str(source)):  # The commit does not hold these sources.
        return Checkout(uncommitted=tuple(p for p in uncommitted if p.is_relative_to(source)))
    commit = git.ask("rev-parse", "--quiet", "--verify", "HEAD", may_be_empty=True).strip()
    return Checkout(commit, _day_of(commit, git) if commit else None, uncommitted)


def _day_of(commit: str, git: Git) -> date | None:
    # `git log` is avoided because a repository can configure it to run a signature checker.
    for line in git.ask("cat-file", "commit", commit).split("\n"):
        if line.startswith("committer "):
            try:
                return datetime.fromtimestamp(int(line.split()[-2]), UTC).date()
            except (ValueError, OverflowError, OSError):
                return None
    return None
