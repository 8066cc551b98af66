"""Choose the Markdown parser for a text, and run it."""

from dataclasses import dataclass
from functools import lru_cache, partial

from platebook._base import limits
from platebook._base.workers import run_apart
from platebook._readers.markdown import github


@dataclass(frozen=True)
class Dialect:
    name: str = "github"
    extensions: tuple[str, ...] = ()
    smart_quotes: bool = False

    @lru_cache(1024)  # noqa: B019  The preview reads every chapter at each save.
    def to_html(self, text: str) -> str:
        """Some texts take a parser hours, so a long one goes to a worker with a time limit."""
        if len(text) < (10_000 if self.name == "github" else 300):
            return self._to_html(text)
        return run_apart(partial(self._to_html, text), limits.READING_SECONDS, "reading this text")

    def _to_html(self, text: str) -> str:
        if self.name == "github":
            return github.to_html(text, self.smart_quotes)
        from platebook._readers.markdown import python_markdown

        if self.name == "mkdocs":
            return python_markdown.mkdocs_to_html(text, self.extensions)
        return python_markdown.to_html(text, (*self.extensions, *["smarty"] * self.smart_quotes))
