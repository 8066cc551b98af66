"""What every command does first and last: set up its world, and write what it made."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from platebook._base.cache import Cache
from platebook._base.diagnostics import BuildError, Diagnostic, Location, UsageError, display_path
from platebook._base.files import Files, write_atomically
from platebook._base.ownership import Origin, marked, origin_of
from platebook._base.paper import BOOK_PAPERS
from platebook._base.root import default_root
from platebook._base.world import World
from platebook._document.options import Options
from platebook._pdf.profiles import PROFILES, Profile

if TYPE_CHECKING:
    from platebook._document.book import Book
    from platebook._pdf.book import Printed

PathLike = Path | str


@dataclass(frozen=True)
class Output:
    """A file that a command wrote. `pages` is None for a file that has none."""

    path: Path
    size: int
    pages: int | None = None


@dataclass(frozen=True)
class Result:
    files: tuple[Output, ...]
    diagnostics: tuple[Diagnostic, ...]
    notes: tuple[str, ...]
    """What the closing summary says besides the files."""
    ok: bool
    """False if there are errors, or warnings under `strict`."""


def open_world(source: PathLike, options: Options) -> tuple[Path, World]:
    """The source as an absolute path, and the world around it."""
    path = Path(os.path.realpath(source))
    if not path.exists():
        raise UsageError(f"{source} does not exist")
    root = Path(os.path.realpath(options.root)) if options.root else default_root(path)
    if not root.is_dir() or not path.is_relative_to(root):
        raise UsageError(f"the root {options.root} must be a folder that holds {source}")
    if options.jobs is not None and options.jobs < 1:
        raise UsageError("the number of jobs must be at least 1")
    if not 0 < options.time_limit < 10**6:
        raise UsageError("the time limit must be a positive number of seconds")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return path, World(
        Files(root),
        Cache(Path(options.cache_dir or user_cache_path("platebook")).resolve()),
        jobs=options.jobs or cores or 1,
        allow_code=options.allow_code,
        time_limit=options.time_limit,
        progress=options.progress,
    )


def find_profile(name: str) -> Profile:
    if name not in PROFILES:
        raise UsageError(f"unknown profile {name!r}: use {', '.join(PROFILES)}")
    return PROFILES[name]


def require_book_paper(paper: str | None) -> None:
    if paper and paper.lower() not in map(str.lower, BOOK_PAPERS):
        raise UsageError(f"a book's paper is {' or '.join(BOOK_PAPERS)}, not {paper!r}")


def output_path(output: PathLike | None, out: PathLike | None, name: str, full_name: str) -> Path:
    """`output` itself, or `full_name` in the folder `out`, or else `name` in the current one."""
    if output and out:
        raise UsageError("name one output file or an output folder, not both")
    if output and Path(output).is_dir():
        raise UsageError(f"{output} is a folder: use --out for a folder")
    if output and Path(output).suffix.lower() != ".pdf":
        raise UsageError(f"the output is a PDF, and {output} does not end in .pdf")
    return Path(output or (Path(out, f"{full_name}.pdf") if out else f"{name}.pdf")).absolute()


def figure_files(books: Iterable["Book"]) -> set[Path]:
    """The only sources whose names an output can have."""
    return {p.source.place.path for book in books for p in book.pictures if p.source}


def require_replaceable(
    targets: Iterable[Path], options: Options, sources: Iterable[Path] = ()
) -> None:
    """Raises `UsageError` where writing would destroy someone's work. Nothing replaces a source."""
    read = set(sources)
    for target in filter(os.path.lexists, targets):
        shown = display_path(target)
        if Path(os.path.realpath(target)) in read:
            raise UsageError(f"{shown} is one of the sources: name another output")
        is_empty = target.is_file() and not target.stat().st_size
        if not options.force and not is_empty and (origin := origin_of(target)) != Origin.OURS:
            state = "was edited after Platebook wrote it"
            state = state if origin == Origin.EDITED else "exists, and Platebook did not write it"
            raise UsageError(f"{shown} {state}: name another output, or pass --force to replace it")


def finish(
    made: Mapping[Path, "Printed | None"],
    options: Options,
    world: World,
    sources: Iterable[Path] = (),
) -> Result:
    """Write every file or none, so that the last good ones survive a failed build."""
    report = world.report
    files = {path: printed for path, printed in made.items() if printed}
    if (
        not files
        or len(files) < len(made)
        or (report.failed(options.strict) and not options.keep_going)
    ):
        raise BuildError(report.diagnostics)
    require_replaceable(files, options, sources)
    outputs = []
    for path, printed in files.items():
        data = marked(printed.data, path.suffix)
        outputs.append(Output(path, len(data), printed.pages))
        try:
            write_atomically(path, data)
        except OSError as error:
            message = f"cannot write {display_path(path)}: {error.strerror}"
            report.error(Location(path), message, "check the folder's permissions and free space")
            raise BuildError(report.diagnostics) from None
    return Result(
        tuple(outputs), report.diagnostics, report.notes, not report.failed(options.strict)
    )
