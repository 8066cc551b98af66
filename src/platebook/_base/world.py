"""Everything that a stage may touch outside its arguments."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import TypeVar

from platebook._base import limits
from platebook._base.cache import Cache
from platebook._base.diagnostics import Report, SourceError
from platebook._base.files import Files
from platebook._base.inputs import Inputs
from platebook._base.workers import run_all

K = TypeVar("K")
T = TypeVar("T")
Progress = Callable[[str, int, int], None]
"""Called with what is being done, how many are finished, and how many there are."""


@dataclass(frozen=True)
class World:
    files: Files
    cache: Cache
    report: Report = field(default_factory=Report)
    jobs: int = 1
    allow_code: bool = False
    time_limit: float = limits.FIGURE_SECONDS
    """Seconds that one figure may take."""
    progress: Progress | None = None
    inputs: Inputs = field(default_factory=Inputs)
    """A stage adds here what it reads from outside the root, so that a change causes a rebuild."""

    def run(
        self,
        activity: str,
        jobs: Sequence[Callable[[], T]],
        seconds: float,
        pool: str = "",
        on_done: Callable[[int, T | SourceError], None] = lambda index, result: None,
    ) -> list[T | SourceError]:
        """Run jobs in worker processes, on all the cores that we may use."""
        finished = count(1)
        progress = self.progress if self.progress and jobs else lambda *_: None

        def finish(index: int, result: T | SourceError) -> None:
            on_done(index, result)
            progress(activity, next(finished), len(jobs))

        progress(activity, 0, len(jobs))
        return run_all(jobs, processes=self.jobs, seconds=seconds, pool=pool, on_done=finish)

    def run_cached(
        self,
        activity: str,
        kind: str,
        schema: type[T],
        jobs: Mapping[K, tuple[str, Callable[[], T]]],
        seconds: float,
        *,
        pool: str = "",
        batch: int = 1,
        is_current: Callable[[K, T], bool] = lambda item, stored: True,
    ) -> dict[K, T | SourceError]:
        """For each item, what the cache holds under its key, or else the result of its job.

        `jobs` gives each item a cache key and a job. `is_current` can reject a stored result.
        Jobs start in order, `batch` to a worker at a time. Each result is stored as it comes,
        so that an interrupted build keeps it. Errors are not stored.
        """
        results: dict[K, T | SourceError] = {}
        for item, (key, _) in jobs.items():
            stored = self.cache.load(kind, schema, key)
            if stored is not None and is_current(item, stored):
                results[item] = stored

        def store(item: K, result: T | SourceError) -> None:
            if not isinstance(result, SourceError):
                result = self.cache.store(kind, schema, jobs[item][0], result)
            results[item] = result

        def store_batch(index: int, answers: list[T | SourceError] | SourceError) -> None:
            if not isinstance(answers, SourceError):
                for item, answer in zip(batches[index], answers, strict=True):
                    store(item, answer)

        if batch > 1:
            stale = [item for item in jobs if item not in results]
            batches = [stale[start : start + batch] for start in range(0, len(stale), batch)]
            grouped = [partial(_run_each, [jobs[item][1] for item in items]) for items in batches]
            self.run(activity, grouped, seconds, pool, store_batch)
        # The jobs of a batch that crashed or hung are run again one by one, to find the culprit.
        alone = [item for item in jobs if item not in results]
        singles = [jobs[item][1] for item in alone]
        self.run(activity, singles, seconds, pool, lambda index, done: store(alone[index], done))
        return {item: results[item] for item in jobs}


def _run_each(jobs: Sequence[Callable[[], T]]) -> list[T | SourceError]:
    results: list[T | SourceError] = []
    for job in jobs:
        try:
            results.append(job())
        except SourceError as error:
            results.append(error)
    return results
