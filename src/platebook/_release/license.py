"""The text of a book's license."""

import re

from platebook._base.diagnostics import Location
from platebook._base.world import World
from platebook._document.book import Book
from platebook._document.license import license_url

_FILE = re.compile(r"(licen[cs]e|copying)(\.md|\.txt)?", re.IGNORECASE)


def license_text(book: Book, world: World) -> str:
    """The license file beside the sources, or else a short notice.

    Parent folders are not searched, because a license there may be meant for code.
    """
    path, metadata = book.place.path, book.metadata
    for file in sorted((path if path.is_dir() else path.parent).iterdir()):
        if _FILE.fullmatch(file.name) and file.is_file():
            with world.report.catching(Location(file)):
                return world.files.text(file)
    url = license_url(metadata.license)
    lines = [metadata.title, ", ".join(metadata.authors), f"License: {metadata.license}", url]
    return "".join(f"{line}\n" for line in lines if line)
