"""Which entry, and which language, an edit was made to."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from platebook._base.diagnostics import Location
from platebook._document.book import Book, Entry, Part, Planned, Plate, label
from platebook._document.nodes import Picture, find_all
from platebook._preview.view import Choice

WHOLE_BOOK = "book:whole"


def written(book: Book, only: Sequence[str] = ()) -> list[Entry]:
    """The entries that can be shown alone."""
    entries = (entry for entry in book.entries() if not isinstance(entry, Part | Planned))
    return [entry for entry in entries if not only or entry.id in only]


def choices(book: Book, only: Sequence[str]) -> tuple[Choice, ...]:
    parts = {entry.id: label(part) for part in book.parts if part.title for entry in part.entries}
    whole = [] if only else [Choice(WHOLE_BOOK, "The whole book")]
    return (*whole, *(Choice(e.id, label(e), parts.get(e.id, "")) for e in written(book, only)))


def edited(
    entries: Sequence[Entry], before: Sequence[Entry], saved: Iterable[Path], current: str
) -> str | None:
    """The id of the entry that the most recently saved file belongs to, if any does."""
    old = {entry.id: entry for entry in before}
    for path in saved:
        if owners := [entry for entry in entries if _owns(entry, path)]:
            # If a file has several entries, take the first that differs: later ones may only have
            # moved.
            changed = [entry.id for entry in owners if old and old.get(entry.id) != entry]
            shown = [entry.id for entry in owners if entry.id == current]
            return (changed or shown or [owners[0].id])[0]
    return None


def latest(entries: Sequence[Entry]) -> str | None:
    """The entry that was saved last, which is where its author left off."""
    return max(entries, key=_saved_at).id if entries else None


def owner(entries: Sequence[Entry], place: Location) -> str | None:
    """The id of the entry that a source location belongs to, if any."""
    owners = [entry for entry in entries if _owns(entry, place.path)]
    above = [e for e in owners if e.place.path == place.path and e.place.line <= place.line]
    return above[-1].id if above else owners[0].id if owners else None


def language_of(saved: Iterable[Path], languages: Sequence[str]) -> str | None:
    """The language of the first saved Markdown file, as in `zh.md` or `notes.zh.md`.

    A file whose name has no language code is in the book's first language.
    """
    for path in saved:
        if path.suffix.lower() == ".md":
            code = path.stem.rpartition(".")[2].lower()
            return next((lang for lang in languages if lang.lower() == code), languages[0])
    return None


def _owns(entry: Entry, path: Path) -> bool:
    return any(path.is_relative_to(own) for own in _paths(entry))


def _paths(entry: Entry) -> list[Path]:
    path = entry.place.path
    if isinstance(entry, Plate) and path.parent.name == entry.id and path.suffix.lower() == ".md":
        return [path.parent]
    pictures = find_all(Picture, entry.prose)
    return [path, *(picture.source.place.path for picture in pictures if picture.source)]


def _saved_at(entry: Entry) -> float:
    with suppress(OSError, ValueError):
        files = (f for path in _paths(entry) for f in (path.iterdir() if path.is_dir() else [path]))
        return max(file.stat().st_mtime for file in files)
    return 0
