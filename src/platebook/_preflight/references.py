"""Checks of the bibliography."""

import re
from collections.abc import Iterator
from contextlib import suppress

from platebook._base.diagnostics import SourceError
from platebook._document.citation import Reference
from platebook._preflight.finding import Edition, Fault

_POSTER_REFERENCE = re.compile(r"""(?m)^[^#\n]*?\breference\s*=\s*["']([^"'\n]+)["']""")
_WORST_FEW = 3


def unused_references(edition: Edition) -> Iterator[Fault]:
    book = edition.book
    if book.excerpt or book.whole_title:
        return
    used = book.cited_keys | edition.original.cited_keys | _on_poster(edition)
    unused = [work for key, work in book.references.items() if key not in used]
    hint = "cite it, or remove it"
    if len(unused) > 1 and not book.has_manifest:
        keys = ", ".join(work.key for work in unused[:_WORST_FEW])
        more = ", …" * (len(unused) > _WORST_FEW)
        yield Fault(unused[0].place, f"nothing cites {len(unused)} references: {keys}{more}", hint)
    else:
        yield from (Fault(work.place, f"nothing cites {work.key!r}", hint) for work in unused)


def duplicate_references(edition: Edition) -> Iterator[Fault]:
    """A few plates alone answer only for the works that they cite."""
    book = edition.book
    concerned = book.cited_keys if book.excerpt or book.whole_title else book.references.keys()
    firsts: dict[tuple[str, str], Reference] = {}
    for work in book.references.values():
        twins = [(mark[0], firsts.setdefault(mark, work)) for mark in _marks(work)]
        what, first = next((twin for twin in twins if twin[1] is not work), ("", work))
        if what and (work.key in concerned or first.key in concerned):
            where = f"{first.place.path.name}:{first.place.line}"
            message = f"{work.key!r} has the same {what} as {first.key!r}, at {where}"
            yield Fault(work.place, message, "keep one entry, and cite it by one key")


def _marks(work: Reference) -> list[tuple[str, str]]:
    title = re.sub(r"\W", "", str(work.csl.get("title", "")))
    volume = work.csl.get("volume", "") if work.csl.get("type") == "book" else ""
    marks = {
        "DOI": str(work.csl.get("DOI", "")),
        "arXiv id": re.sub(r"v\d+$", "", work.arxiv),
        # Two editions or volumes of a book are two works.
        "title": title and f"{title} {work.csl.get('edition', '')} {volume}",
    }
    return [(what, value.casefold()) for what, value in marks.items() if value]


def _on_poster(edition: Edition) -> set[str]:
    """The keys that the book's map cites, found without reading and checking the whole map."""
    if (poster := edition.book.poster) and poster.suffix == ".toml":
        with suppress(SourceError):
            return set(_POSTER_REFERENCE.findall(edition.world.files.text(poster)))
    return set()
