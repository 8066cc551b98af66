"""What has happened since the builder last looked: files saved, and an entry picked."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from platebook._document.figure import KIND_BY_SUFFIX

_TYPED = {".md", ".markdown", ".toml", ".bib", ".csv", ".tsv", ".css", ".html", *KIND_BY_SUFFIX}


@dataclass(frozen=True)
class News:
    saved: tuple[Path, ...] = ()
    """The latest first."""
    picked: str | None = None


class Inbox:
    def __init__(self) -> None:
        self._arrived = threading.Condition()
        self._news: News | None = News()
        self.closed = False

    def add(self, saved: Iterable[Path] = (), picked: str | None = None) -> None:
        with self._arrived:
            old = self._news or News()
            self._news = News(tuple(dict.fromkeys((*saved, *old.saved))), picked or old.picked)
            self._arrived.notify()

    def take(self) -> News | None:
        """Waits for news. None once the inbox is closed."""
        with self._arrived:
            self._arrived.wait_for(lambda: self._news or self.closed)
            news, self._news = self._news, None
            return None if self.closed else news

    def close(self) -> None:
        with self._arrived:
            self.closed = True
            self._arrived.notify()

    @property
    def urgent(self) -> bool:
        """Whether to drop the work in hand. A log that grows beside the book is no reason to."""
        news = self._news or News()
        typed = any(path.suffix.lower() in _TYPED for path in news.saved)
        return typed or self.closed or news.picked is not None
