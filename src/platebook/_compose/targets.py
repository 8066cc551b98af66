"""Everything that a link can name: its anchor in the PDF, its number and its title."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Literal

from platebook._base.diagnostics import Report, did_you_mean
from platebook._model.book import Book, Entry, Part, Planned, Plate, Topic
from platebook._model.prose import (
    Anchor,
    CrossReference,
    EquationNumber,
    EquationReference,
    Heading,
    Math,
    Node,
    Picture,
    Prose,
    find_all,
    walk,
)
from platebook._type.text import printable

Kind = Literal["plate", "chapter", "part", "heading", "anchor", "figure", "equation"]
Presence = Literal["here", "planned", "elsewhere"]


@dataclass(frozen=True)
class Target:
    kind: Kind
    anchor: str
    number: str
    title: Prose
    presence: Presence = "here"
    level: int = 0


class Targets:
    def __init__(self, book: Book, report: Report) -> None:
        self._book, self._report = book, report
        self.entries: dict[str, Target] = {}
        self.inside: dict[str, list[Target]] = defaultdict(list)
        """The headings and figures of each entry, in order."""
        self._of_node: dict[tuple[str, int], Target] = {}
        self._by_slug: dict[str, list[tuple[Path, Target]]] = defaultdict(list)
        self._by_letters: dict[str, list[tuple[Path, Target]]] = defaultdict(list)
        self._by_file: dict[Path, Target] = {}
        self._by_picture: dict[Path, Target] = {}
        self._loose_numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
        self._equations: dict[tuple[Path | None, str], Target] = {}
        for entry in book.elsewhere:
            self._add_entry(entry, "elsewhere")
        for entry in book.entries():
            self._add_entry(entry, "here")
            self._add_contents(entry)
            self._add_equations(entry, "here")
        for entry in book.elsewhere:
            self._add_equations(entry, "elsewhere")

    def of_node(self, entry_id: str, node: "Node | EquationNumber") -> Target | None:
        return self._of_node.get((entry_id, id(node)))

    def resolve(self, link: CrossReference) -> Target | None:
        """A link's target: in the file it names or stands in, else by id, else anywhere."""
        file = link.file or link.place.path
        if isinstance(link, EquationReference):
            return self._equations.get((file, link.slug))
        if not link.slug and (whole := self._by_file.get(file) or self._by_picture.get(file)):
            return whole
        candidates = self._by_slug.get(link.slug) or self._by_slug.get(link.slug.lower(), [])
        if not self._book.folder and not any(path == file for path, _ in candidates):
            candidates = self._by_letters.get(_letters(link.slug), candidates)
        nearby = [target for path, target in candidates if file in (path, path.parent)]
        by_id = [self.entries[link.slug]] if link.slug in self.entries else []
        if link.file:
            found = nearby
        elif self._book.folder:  # In a book, a plate's id outranks a heading of the same name.
            found = by_id + nearby + [target for _, target in candidates]
        else:
            found = nearby + by_id + [target for _, target in candidates]
        if not found:
            self._report_missing(link)
        return found[0] if found else None

    def _report_missing(self, link: CrossReference) -> None:
        name = f"{link.file.name if link.file else ''}{'#' * bool(link.slug)}{link.slug}"
        hint = did_you_mean(link.slug, {*self.entries, *self._by_slug}, "name a plate or a heading")
        if link.children and (not self._book.folder or not link.slug or self._book.elsewhere):
            # A collection was written for another reader, and its link still reads as text.
            message = f"the link to {name!r} leads to nothing in the book, so it prints as text"
            self._report.warning(link.place, message, hint, "dead-link")
        else:
            self._report.error(link.place, f"unknown cross-reference {name!r}", hint)

    def _add_entry(self, entry: Entry, presence: Presence) -> None:
        kinds: dict[type[Entry], Kind] = {Part: "part", Plate: "plate", Planned: "plate"}
        presence = "planned" if isinstance(entry, Planned) else presence
        kind = kinds.get(type(entry), "chapter")
        target = Target(kind, anchor_name(entry.id), entry.number, entry.name, presence)
        self.entries[entry.id] = target
        if not isinstance(entry, Part | Planned):
            self._by_file.setdefault(entry.place.path, target)
        if isinstance(entry, Plate) and self._book.folder:
            self._by_file[entry.place.path.parent] = target

    def _add_contents(self, entry: Entry) -> None:
        numbers = self._loose_numbers if not entry.number else defaultdict(lambda: count(1))
        heading = entry.title
        used: set[str] = set()
        figures = sum(not picture.inline for picture in find_all(Picture, entry.prose))
        for position, node in enumerate(walk(entry.prose)):
            if not isinstance(node, Heading | Anchor | Picture):
                continue
            kind, title = _kind_and_title(node, heading)
            if kind is None:
                continue
            heading = node.children if isinstance(node, Heading) else heading
            number = ""
            if isinstance(entry, Plate) and node is entry.picture:
                number, title = entry.number, node.children or entry.title
            elif kind == "figure" and isinstance(entry, Topic) and entry.number and figures == 1:
                number = entry.number
            elif kind == "figure":
                number = f"{entry.number}.{next(numbers[kind])}".lstrip(".")
            name = node.slug or f"{kind}-{number}"
            name = f"{name}-{position}" if name in used else name
            used.add(name)
            level = node.level if isinstance(node, Heading) else 0
            target = Target(kind, anchor_name(f"{entry.id}:{name}"), number, title, level=level)
            self._of_node[entry.id, id(node)] = target
            self.inside[entry.id].append(target)
            self._by_slug[node.slug].append((entry.place.path, target))
            if isinstance(node, Picture) and node.source and not self._book.folder:
                self._by_picture.setdefault(node.source.place.path, target)
            if letters := _letters(node.slug):
                self._by_letters[letters].append((entry.place.path, target))

    def _add_equations(self, entry: Entry, presence: Presence) -> None:
        used = {target.anchor for target in self.inside.get(entry.id, ())}
        for math in find_all(Math, entry.prose):
            for number in (number for number in math.numbers if number.labels):
                anchor = anchor_name(f"{entry.id}:{number.labels[0]}")
                anchor = f"{anchor}-{len(used)}" if anchor in used else anchor
                used.add(anchor)
                target = Target("equation", anchor, number.text, (), presence)
                self._of_node[entry.id, id(number)] = target
                for label in number.labels:
                    self._equations.setdefault((math.place.path, label), target)
                    self._by_slug[label].append((entry.place.path, target))
                    if letters := _letters(label):
                        self._by_letters[letters].append((entry.place.path, target))


def _letters(slug: str) -> str:
    """What GitHub's, MkDocs's and a typist's anchors for one heading have in common."""
    return "".join(filter(str.isalnum, slug.lower().removeprefix("user-content-")))


def _kind_and_title(node: Node, heading: Prose) -> tuple[Kind | None, Prose]:
    match node:
        case Heading():
            return "heading", node.children
        case Anchor():
            return "anchor", heading
        case Picture(inline=False):
            return "figure", node.children or ((node.alt,) if node.alt else heading)
    return None, ()


def anchor_name(text: str) -> str:
    """An id that reads the same in HTML, in a URL's fragment and in the PDF."""
    return re.sub(r"[^\w:.+-]", "-", printable(text))
