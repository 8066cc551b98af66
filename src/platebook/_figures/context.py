"""What a converter may use while it works on one figure."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from platebook._base import limits
from platebook._base.cache import digest
from platebook._base.diagnostics import SourceError, did_you_mean
from platebook._base.files import Files
from platebook._base.inputs import Inputs
from platebook._base.paper import A4, Paper
from platebook._base.workers import worker_environment
from platebook._document.figure import FigureSource
from platebook._text.palette import DEFAULT_PALETTE, Palette

LABEL_KEY = re.compile(r"\{\{\s*([A-Za-z_][\w-]*)\s*\}\}")


@dataclass(frozen=True)
class FigureWarning:
    """A warning, with its line counted from the start of the figure's source."""

    message: str
    hint: str
    line: int
    code: str


@dataclass
class FigureContext:
    """Gives a converter files, fonts and labels, and records what it used and what it noticed."""

    source: FigureSource
    files: Files
    fonts: Path
    """The folder of static fonts."""
    time_limit: float = limits.FIGURE_SECONDS
    palette: Palette = DEFAULT_PALETTE
    paper: Paper = A4
    """The book's paper, for which a wide diagram may be rearranged."""
    warnings: list[FigureWarning] = field(default_factory=list)
    dependencies: dict[str, str] = field(default_factory=dict)
    traced: Inputs = field(default_factory=Inputs)
    """The files and variables that a Python figure's code read directly."""
    environment: dict[str, str] = field(default_factory=worker_environment, repr=False)
    """The environment variables of this build. A reused worker still has an earlier build's."""
    labels_used: set[str] = field(default_factory=set)

    def read(self, name: str) -> bytes:
        """Read a file named relative to the figure's folder, and record it as a dependency."""
        self.dependencies[name] = ""  # Stays empty if it is absent, so its arrival is a change too.
        data = self.files.read(self.files.find(self.source.place.path.parent, name))
        self.dependencies[name] = digest(data)
        return data

    def warn(self, message: str, hint: str = "", line: int = 1, code: str = "") -> None:
        self.warnings.append(FigureWarning(message, hint, line, code))

    def label(self, key: str, line: int = 1) -> str:
        """The text of one of the plate's labels. `line` is where an unknown key is reported."""
        labels = dict(self.source.labels or ())
        if key not in labels:
            add = f"add it under `labels:` in {self.source.lang}.md"
            message = f"no label {key!r} in language {self.source.lang!r}"
            hint = did_you_mean(key, labels.keys() - self.labels_used, add)
            raise SourceError(message, hint, line)
        self.labels_used.add(key)
        return labels[key]

    def fill(
        self, text: str, escape: Callable[[str], str], key: re.Pattern[str] = LABEL_KEY
    ) -> str:
        """Put a plate's labels in place of their keys. `escape` must return a single line."""
        if self.source.labels is None:
            return text
        return key.sub(
            lambda found: escape(self.label(found[1], text.count("\n", 0, found.start()) + 1)), text
        )
