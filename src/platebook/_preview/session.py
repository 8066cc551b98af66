"""The two threads behind the server: one watches and one builds."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from math import inf
from pathlib import Path

from platebook._base.workers import stop_workers
from platebook._base.world import World
from platebook._document.options import Options
from platebook._preview.builder import Builder
from platebook._preview.inbox import Inbox
from platebook._preview.prewarm import warm_workers
from platebook._preview.view import Board
from platebook._preview.watcher import changes

# Stopping a step costs the workers their warmth, so a newer save waits this many seconds for it.
_PATIENCE = 8


class _Overtaken(BaseException):
    """Not an `Exception`, which the builder would show."""


class Session:
    def __init__(self, source: Path, options: Options, world: World) -> None:
        self.board, self.inbox = Board(), Inbox()
        self.world = replace(world, progress=None)
        self._builder = Builder(source, options, replace(world, progress=self._go_on), self.board)
        self._step_began, self._overtaken = inf, False

    @contextmanager
    def running(self) -> Iterator[None]:
        stop = threading.Event()
        bursts = changes(self._builder.source, self.world, stop)
        threads = [
            threading.Thread(target=self._watch, args=[bursts], daemon=True),
            threading.Thread(target=self._build, daemon=True),
        ]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            stop.set()
            self.inbox.close()
            while any(thread.is_alive() for thread in threads):
                self._overtake()
                time.sleep(0.02)

    def _watch(self, bursts: Iterator[list[Path]]) -> None:
        for saved in bursts:
            if saved:
                self.inbox.add(saved)
            if self.inbox.urgent and time.monotonic() - self._step_began > _PATIENCE:
                self._overtake()

    def _build(self) -> None:
        is_warm = False
        while news := self.inbox.take():
            self._step_began, self._overtaken = time.monotonic(), False
            with suppress(_Overtaken):
                for _ in self._builder.rebuild(news):
                    self._step_began = time.monotonic()
                    if self.inbox.urgent:
                        break
            self._step_began = inf
            is_warm = is_warm and not self._overtaken
            if not is_warm and not self.inbox.urgent:
                warm_workers(self.world)
                is_warm = True

    def _overtake(self) -> None:
        """End a step that may never end, as a figure with an endless loop would not."""
        self._step_began, self._overtaken = inf, True
        stop_workers()

    def _go_on(self, *_: object) -> None:
        if self._overtaken:
            raise _Overtaken
