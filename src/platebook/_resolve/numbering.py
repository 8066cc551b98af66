"""Number everything that is counted, and give an anchor to everything that a link can name."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Literal

from platebook._document.book import Book, Entry, Plate, Topic
from platebook._document.nodes import (
    Cite,
    Element,
    EquationNumber,
    Footnote,
    Heading,
    Math,
    Node,
    Picture,
    Prose,
    anchor_name,
    find_all,
    rewrite,
)


@dataclass(frozen=True)
class Counted:
    """How one kind of node is numbered."""

    name: str
    """The stem of its anchors. A link to it reads as the message `name_of_NAME`."""
    restarts: Literal["chapter", "page run"]
    """A chapter's numbers read "3.2", and go on through entries that have no number of their own.
    Those of a run of pages are plain, and go on through topics that share pages."""


COUNTED: dict[type[object], Counted] = {
    Picture: Counted("figure", "chapter"),
    EquationNumber: Counted("equation", "chapter"),
    Footnote: Counted("note", "page run"),
}


class Counters:
    def __init__(self) -> None:
        self._counts: Counter[tuple[str, Hashable]] = Counter()

    def next(self, kind: type[object], chapter: str, page_run: str = "") -> str:
        counted = COUNTED[kind]
        prefix, scope = (chapter, chapter) if counted.restarts == "chapter" else ("", page_run)
        self._counts[counted.name, scope] += 1
        return f"{prefix}.{self._counts[counted.name, scope]}".lstrip(".")


def with_numbers(book: Book) -> Book:
    counters, page_runs = Counters(), _page_runs(book)

    def numbered(id: str, entry: Entry | None) -> partial[Prose]:
        numberer = _Numberer(id, entry, page_runs.get(id, id), counters)
        return partial(rewrite, change=numberer.visit, parents_first=True)

    return book.rewritten(numbered)


def _page_runs(book: Book) -> dict[str, str]:
    """For each topic, the id of the first in its run of topics that share pages."""
    runs: dict[str, str] = {}
    for part in book.parts:
        for before, entry in zip((part, *part.written), part.written, strict=False):
            if isinstance(entry, Topic):
                runs[entry.id] = runs.get(before.id, entry.id)
    return runs


class _Numberer:
    """Goes through one entry in reading order, or through other text such as the glossary's."""

    def __init__(self, id: str, entry: Entry | None, page_run: str, counters: Counters) -> None:
        self._id, self._entry, self._page_run, self._counters = id, entry, page_run, counters
        self._heading = entry.title if entry else ()
        self._names: Counter[str] = Counter()
        self._notes: dict[str, str] = {}
        self._cites = count(1)
        figures = [p for p in find_all(Picture, entry.prose if entry else ()) if not p.inline]
        has_one = isinstance(entry, Plate) or (isinstance(entry, Topic) and len(figures) == 1)
        self._main_figure = figures[0] if has_one and figures else None

    def visit(self, node: Node) -> Node:
        match node:
            case Footnote():
                number = self._notes.get(node.name) or self._next(node)
                self._notes[node.name] = number
                return replace(node, number=number, anchor=anchor_name(f"{self._id}:note:{number}"))
            case Cite():
                # The number keeps it from taking the anchor of a heading "Cite".
                return replace(node, anchor=self._anchor(f"cite:{next(self._cites)}"))
            case Picture(inline=True):
                return replace(node, children=())  # Its caption is only a tooltip.
            case Math() if node.numbers:
                return replace(node, numbers=tuple(map(self._labelled, node.numbers)))
            case Picture() if self._entry:
                return self._figure(node, self._entry)
            case Element() if self._entry and type(node) in COUNTED:
                number = self._next(node)
                return replace(node, number=number, anchor=self._numbered_anchor(node, number))
            case Element() if self._entry and (node.id or isinstance(node, Heading)):
                self._heading = node.children if isinstance(node, Heading) else self._heading
                return replace(node, anchor=self._anchor(node.id or "heading-"))
        return node

    def _figure(self, picture: Picture, entry: Entry) -> Picture:
        """The figure of a plate, or a topic's only one, has the number of that entry."""
        is_plates = isinstance(entry, Plate) and picture is self._main_figure
        shares_number = is_plates or (picture is self._main_figure and entry.number)
        number = entry.number if shares_number else self._next(picture)
        title = picture.children or ((picture.alt,) * (not is_plates) if picture.alt else ())
        anchor = self._numbered_anchor(picture, number)
        return replace(picture, number=number, anchor=anchor, title=title or self._heading)

    def _labelled(self, number: EquationNumber) -> EquationNumber:
        return replace(number, anchor=self._anchor(number.labels[0])) if number.labels else number

    def _next(self, node: Element) -> str:
        chapter = self._entry.number if self._entry else ""
        return self._counters.next(type(node), chapter, self._page_run)

    def _numbered_anchor(self, node: Element, number: str) -> str:
        return self._anchor(node.id or f"{COUNTED[type(node)].name}-{number}")

    def _anchor(self, name: str) -> str:
        """An anchor that is unique in the book. A repeated name gets a count."""
        name = anchor_name(f"{self._id}:{name}")
        self._names[name] += 1
        return name if self._names[name] == 1 else f"{name}:{self._names[name]}"
