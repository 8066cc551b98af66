"""What lies in the folder of a book.toml and is not in its book."""

import os
from collections.abc import Sequence
from pathlib import Path

from platebook._base.root import MANIFEST
from platebook._document.book import Book, Chapter, Plate
from platebook._document.figure import KIND_BY_SUFFIX
from platebook._readers.exclusions import Exclusions, is_markdown
from platebook._readers.fields import Fields
from platebook._readers.folders import entries_under, is_document, note_left_out

# Nobody expects these files and folders in the book.
_NO_PAGES = {"templates", "readme", "license", "licence", "changelog", "contributing"}


def note_unlisted(
    editions: Sequence[Book], manifest: Fields, languages: Sequence[str], excluded: Exclusions
) -> None:
    """Name the unused files in the summary, except those that book.toml mentions."""
    codes = [code.lower() for code in languages]
    translations = {book.metadata.lang.lower() for book in editions} - {codes[0]}

    def owner(path: Path) -> Path:
        """The plate's or part's folder, or the chapter, of which `path` is one language."""
        stem, _, code = path.stem.rpartition(".")
        if not is_markdown(path) or code.lower() not in codes:
            return path
        return path.with_stem(stem) if stem else path.parent

    entries = (entry for book in editions for entry in book.entries())
    read = {entry.place.path for entry in entries if isinstance(entry, Plate | Chapter)}
    owners = set(map(owner, read))
    parts = {path.parent for path in owners} - {excluded.folder}
    typed = "\n".join(manifest.lines).replace("'", '"')

    found = entries_under(excluded.folder, excluded.__contains__)
    with_text = {path.parent for path in found if is_markdown(path)}
    other_books = {path.parent for path in found if path.name == MANIFEST} - {excluded.folder}

    def is_missed(path: Path) -> bool:
        if os.path.isdir(path):  # noqa: PTH112
            return not any(file.is_relative_to(path) for file in read)
        if path.stem == "figure" and path.suffix.lower() in KIND_BY_SUFFIX:
            return path.parent not in with_text and f"{path.parent.name}/{path.name}" not in typed
        if path in read or not is_document(path):
            return False
        if owner(path) in owners:
            return path.stem.rpartition(".")[2].lower() in translations and path in excluded
        if owner(path) in parts:
            return path in excluded
        return path.parent == owner(path) or f'{owner(path).name}"' not in typed

    missed = [
        path
        for path in filter(is_missed, found)
        if path.relative_to(excluded.folder).parts[0].partition(".")[0].lower() not in _NO_PAGES
        and other_books.isdisjoint(path.parents)
    ]
    note_left_out(missed, excluded, f"what is no plate or chapter of {MANIFEST}", manifest.report)
