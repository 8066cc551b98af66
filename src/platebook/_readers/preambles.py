"""The macros that a file's front matter defines, as pandoc's and MyST's users write them."""

import re
from contextlib import suppress
from pathlib import Path

from platebook._base.diagnostics import Report, SourceError
from platebook._base.world import World
from platebook._document.book import Book, Chapter
from platebook._readers.front_matter import split_front_matter


def read_preambles(books: tuple[Book, ...], world: World) -> dict[Path, str]:
    chapters = (entry for book in books for entry in book.entries() if isinstance(entry, Chapter))
    preambles = {}
    for path in {chapter.place.path for chapter in chapters}:
        with suppress(SourceError):  # Reading the chapter has reported it.
            if path.is_file():
                preambles[path] = _preamble(world.files.text(path), path)
    return preambles


def _preamble(text: str, path: Path) -> str:
    data = split_front_matter(text, path, Report())[0].data
    included, named = data.get("header-includes", []), data.get("math")
    lines = [str(line) for line in (included if isinstance(included, list) else [included])]
    for name, body in named.items() if isinstance(named, dict) else ():
        parameters = max(re.findall(r"#(\d)", str(body)), default=0)
        lines.append(rf"\newcommand{{{name}}}[{parameters}]{{{body}}}")
    return "\n".join(lines)
