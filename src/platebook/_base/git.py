"""Ask git about a repository, without letting the repository run anything."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from platebook._base.diagnostics import SourceError

# A repository's own configuration can name programs: a monitor, hooks, filters and transports.
_SETTINGS = ("core.fsmonitor=", f"core.hooksPath={os.devnull}")
_FILTER_SETTINGS = ("clean=", "smudge=", "process=", "required=false")
_ENVIRONMENT = {
    "GIT_ALLOW_PROTOCOL": "none",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    "LC_ALL": "C",
}
# Git sets these for its hooks. If we run in one, they would point git at another repository.
_REDIRECTIONS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_CONFIG")
_SECONDS = 120


def work_tree(path: Path) -> Path | None:
    """The top of the repository that holds `path`."""
    found = (folder for folder in (path, *path.parents) if os.path.exists(folder / ".git"))  # noqa: PTH110
    return next(found, None)


@dataclass(frozen=True)
class Git:
    top: Path
    hint: str = ""
    """What the user can do if git gives no answer."""
    settings: tuple[str, ...] = _SETTINGS

    def without_filters(self) -> "Git":
        """Switch off the repository's filters, which git runs whenever it compares files."""
        keys = self.ask(
            "config", "-z", "--name-only", "--get-regexp", r"^filter\.", may_be_empty=True
        )
        filters = dict.fromkeys(key.rpartition(".")[0] for key in keys.split("\0") if key)
        if any("=" in name for name in filters):
            raise SourceError("this repository has a filter that cannot be switched off", self.hint)
        off = (f"{name}.{setting}" for name in filters for setting in _FILTER_SETTINGS)
        return Git(self.top, self.hint, (*self.settings, *off))

    def ask(self, *arguments: str, may_be_empty: bool = False) -> str:
        """Git's output. `may_be_empty` accepts status 1, by which it says that nothing matched."""
        settings = [word for setting in self.settings for word in ("-c", setting)]
        inherited = {key: value for key, value in os.environ.items() if key not in _REDIRECTIONS}
        try:
            done = subprocess.run(
                ["git", "--no-pager", "-C", str(self.top), *settings, *arguments],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                env=inherited | _ENVIRONMENT,
                timeout=_SECONDS,
            )
        except OSError:
            message = "the sources are in a git repository, but git is not installed"
            raise SourceError(message, f"install git, or {self.hint}") from None
        except subprocess.TimeoutExpired:
            raise SourceError(f"git gave no answer in {_SECONDS} seconds", self.hint) from None
        if done.returncode not in ((0, 1) if may_be_empty else (0,)):
            cause = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise SourceError(f"git cannot read the repository: {cause}", self.hint)
        return os.fsdecode(done.stdout)
