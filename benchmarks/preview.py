"""A running `platebook preview`, watched as its page in a browser would watch it."""

import json
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.request import ProxyHandler, build_opener

from benchmarks.measure import Cost, cpu_seconds, resident
from benchmarks.tools import PLATEBOOK, Job

_PATIENCE_SECONDS = 300


@dataclass(frozen=True)
class Preview:
    address: str
    pid: int

    def after(self, save: Callable[[], None]) -> Cost:
        """From a save until the changed page has arrived as a picture."""
        known = set(_pages(self.until(lambda view: view["activity"] == "idle" and _pages(view))))
        start, cpu = time.perf_counter(), cpu_seconds(self.pid)
        save()
        view = self.until(lambda view: set(_pages(view)) - known)
        key = next(key for key in _pages(view) if key not in known)
        picture = self._get(f"pages/{key}.png?width=1200")
        wall = time.perf_counter() - start
        cost = Cost(wall, cpu_seconds(self.pid) - cpu, resident(self.pid), len(picture))
        self.until(lambda view: view["activity"] == "idle")  # So that it slows no other work.
        return cost

    def until(self, wanted: Callable[[Any], object]) -> Any:
        end, view = time.monotonic() + _PATIENCE_SECONDS, {"revision": ""}
        while time.monotonic() < end:
            view = json.loads(self._get(f"view?after={view['revision']}"))
            if errors := [error for pane in view["languages"] for error in pane["errors"]]:
                raise SystemExit(f"The preview shows an error: {errors[0]}")
            if wanted(view):
                return view
        raise SystemExit("The preview never showed the edit.")

    def _get(self, path: str) -> bytes:
        with build_opener(ProxyHandler({})).open(self.address + path) as answer:
            return bytes(answer.read())


def _pages(view: Any) -> list[str]:
    return [page["key"] for pane in view["languages"][:1] for page in pane["pages"]]


@contextmanager
def previewing(job: Job) -> Iterator[Preview]:
    flags = ["--root", str(job.root), "--cache-dir", str(job.cache), "--port", "0", "--allow-code"]
    command = [str(PLATEBOOK), "preview", str(job.source), *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        try:
            words = process.stdout.readline().split()
            yield Preview(next(word for word in words if word.startswith("http")), process.pid)
        finally:
            process.send_signal(signal.SIGINT)
