"""Math belongs to the document: macros are expanded, equations numbered and references filled."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from itertools import chain, count, cycle
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from platebook._base.diagnostics import Place, Report, did_you_mean
from platebook._model.book import Book, Entry, ListedWork
from platebook._model.figure import FigureSource
from platebook._model.guides import Guides, ReadingPath, Term
from platebook._model.prose import (
    Branch,
    Element,
    EquationNumber,
    EquationReference,
    Math,
    Node,
    Prose,
    find_all,
    plain_text,
)
from platebook._resolve.equations import Row, displays, numbered_rows, subequations
from platebook._type.macros import Macros

_REFERENCE = re.compile(r"\\(eq)?ref\s*\{([^{}]*)\}")
_LONE_REFERENCE = re.compile(rf"(\(?){_REFERENCE.pattern}(\)?[.,;:]?)")
_NOTHING = re.compile(r"(\s|%.*+|\\[\\ ,;!]|\\require\{\w*\}|\\make(atletter|atother))*")
_HOLDS_PROSE = (Book, Entry, Guides, ReadingPath, Term, ListedWork, Branch)


def resolve_math(
    book: Book,
    whole: Book,
    preambles: Mapping[Path, str],
    only: Collection[str],
    report: Report,
) -> Book:
    """`book`, which may be a selection from `whole`, with formulas that each stand alone.

    Its macros hold from the start, and a file's preamble from the start of that file. Faults are
    reported in the entries that will print: those of `book`, or `only` some of them.
    """
    resolver, unread = _Resolver(whole.folder is not None), dict(preambles)
    resolver.read((*filter(None, [book.macros]), *whole.colophon), None, report)
    printed = set(only) or {entry.id for entry in book.entries()}
    known = {entry.id for entry in whole.entries()}
    for entry in chain(whole.entries(), (e for e in book.entries() if e.id not in known)):
        resolver.macros.learn(unread.pop(entry.place.path, ""))
        resolver.read(entry.prose, entry, report if entry.id in printed else Report())
    resolver.read(book.prose, None, Report() if only else report)  # Such as the glossary.
    resolved: Book = _replaced(book, resolver.replacements() | dict(_figures_with_macros(book)))
    return retitled(resolved, book)


def retitled(book: Book, before: Book) -> Book:
    """A collection that took its title from a heading follows that heading's change."""
    for new, old in zip(book.entries(), before.entries(), strict=False):
        if new.title is not old.title and plain_text(old.title) == book.identity.title:
            return replace(book, identity=replace(book.identity, title=plain_text(new.title)))
    return book


def _figures_with_macros(book: Book) -> Iterator[tuple[int, tuple[FigureSource]]]:
    """Only those of book.toml, so that a new macro in the text draws no figure again."""
    if book.macros and book.macros.tex:
        for source in (picture.source for picture in book.pictures):
            if source and source.kind in {"python", "mermaid", "graphviz"}:
                yield id(source), (replace(source, macros=book.macros.tex),)


@dataclass(frozen=True)
class _Label:
    number: str
    """As TeX's text."""
    place: Place
    slug: str
    """The label by which links find its row."""


class _Resolver:
    def __init__(self, is_book: bool) -> None:
        self.macros, self._is_book = Macros(), is_book
        self._counters: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
        self._labels: dict[str, dict[Path, _Label]] = defaultdict(dict)
        self._read: dict[int, tuple[Math, list[Math], Report]] = {}

    def read(self, prose: Prose, entry: Entry | None, report: Report) -> None:
        """The first pass, in reading order: macros and numbers."""
        for math in find_all(Math, prose):
            if id(math) in self._read:
                continue
            formulas: list[Math] = []
            self._read[id(math)] = math, formulas, report
            with report.catching(math.place):
                tex = self.macros.expand(math.tex)
                if _NOTHING.fullmatch(tex) and (tex != math.tex or r"\require" in tex):
                    continue
                if entry and (math.display or re.match(r"(?s)\\begin.*\\(label|tag)\b", tex)):
                    formulas += self._numbered(math, tex, entry.number, report)
                else:
                    formulas.append(replace(math, tex=tex))

    def replacements(self) -> dict[int, tuple[object, ...]]:
        """The second pass, when every label is known: what stands for each formula, by its id."""
        return {
            key: tuple(self._with_references(formula, typed, report) for formula in formulas)
            for key, (typed, formulas, report) in self._read.items()
        }

    def _numbered(self, math: Math, tex: str, chapter: str, report: Report) -> Iterator[Math]:
        numbers = (f"{chapter}.{n}".lstrip(".") for n in self._counters[chapter])
        shared = ""
        if group := subequations(tex):
            (shared, tex), stem = group, next(numbers)
            numbers = (stem + letter for letter in cycle(ascii_lowercase))
        for display in displays(tex):
            display, rows = numbered_rows(display)
            if shared and rows:
                rows[0].labels.append(shared)
            found = []
            for row in rows:
                number = next(numbers) if row.tag is None else _as_text(row.tag)
                found.append(_equation_number(row, number, math.place))
                for label in row.labels:
                    place = _place_of(rf"\label{{{label}}}", math)
                    self._define(
                        label, _Label(stem if label == shared else number, place, label), report
                    )
            shared = ""
            yield replace(math, tex=display, display=True, numbers=tuple(found))

    def _define(self, name: str, label: _Label, report: Report) -> None:
        """The files of a collection were written apart, so each may have a label of one name."""
        by_file = self._labels[name]
        rivals = [f for path, f in by_file.items() if self._is_book or path == label.place.path]
        if rivals:
            message = f"the label {name!r} is on another equation too, at {rivals[0].place}"
            report.warning(label.place, message, "rename one of them", "duplicate-label")
        by_file.setdefault(label.place.path, label)

    def _with_references(self, math: Math, typed: Math, report: Report) -> Node:
        def number(found: re.Match[str]) -> str:
            label = self._find(found[2].strip(), bool(found[1]), _place_of(found[0], typed), report)
            text = label.number if label else re.sub(r"[\\$%&#^_~]", "-", found[2])
            return f"({text})" if found[1] else text

        def filled(tex: str) -> str:
            return _REFERENCE.sub(lambda found: rf"\textup{{{number(found)}}}", tex)

        if not math.display and (lone := _LONE_REFERENCE.fullmatch(math.tex)):
            words = _printed(lone[1] + _REFERENCE.sub(number, lone[0][len(lone[1]) :]), math.place)
            if label := self._find(lone[3].strip(), False, math.place, Report()):
                return EquationReference((words,), label.slug, math.place, label.place.path)
            return words
        numbers = tuple(
            replace(n, printed=replace(n.printed, tex=filled(n.printed.tex)))
            if isinstance(n.printed, Math)
            else n
            for n in math.numbers
        )
        return replace(math, tex=filled(math.tex), numbers=numbers)

    def _find(self, name: str, is_equation: bool, place: Place, report: Report) -> _Label | None:
        by_file = self._labels.get(name, {})
        if place.path in by_file or len(by_file) == 1:
            return by_file.get(place.path) or next(iter(by_file.values()))
        if by_file:
            places = " and ".join(str(label.place) for label in by_file.values())
            report.error(place, f"the label {name!r} is at {places}", "rename one of them")
            return None
        message = f"no equation has the label {name!r}"
        hint = did_you_mean(name, self._labels, rf"put \label{{{name}}} in a displayed formula")
        if is_equation or self._is_book:
            report.error(place, message, hint)
        else:  # In a text that was written for LaTeX, \ref may name a table or a theorem.
            report.warning(place, f"{message}, so it prints as text", hint, "dead-link")
        return None


def _as_text(tag: str) -> str:
    """A tag is text, but `\\tag{\\star}` can only be meant as math."""
    is_math = re.search(r"\\(?!(eq)?ref|text)[a-zA-Z]", tag) and "$" not in tag
    return f"${tag}$" if is_math else tag


def _equation_number(row: Row, number: str, place: Place) -> EquationNumber:
    printed = _printed(number if row.bare else f"({number})", place)
    return EquationNumber(number, printed, row.index, tuple(row.labels))


def _printed(text: str, place: Place) -> str | Math:
    return Math(rf"\text{{{text}}}", False, place) if re.search(r"[\\${~]", text) else text


def _place_of(snippet: str, math: Math) -> Place:
    return math.place.at(math.tex.count("\n", 0, max(math.tex.find(snippet), 0)) + 1)


def _replaced(value: Any, replacements: Mapping[int, tuple[object, ...]]) -> Any:
    """Wherever a book keeps prose. A block that held only definitions goes with them."""
    if type(value) is tuple:
        items = [new for item in value for new in _replaced_item(item, replacements)]
        is_same = len(items) == len(value) and all(
            a is b for a, b in zip(items, value, strict=True)
        )
        return value if is_same else tuple(items)
    if isinstance(value, FigureSource):
        return replacements.get(id(value), (value,))[0]
    if isinstance(value, _HOLDS_PROSE):
        old = {field.name: getattr(value, field.name) for field in fields(value)}
        new = {name: _replaced(part, replacements) for name, part in old.items()}
        return value if all(new[name] is old[name] for name in old) else replace(value, **new)
    return value


def _replaced_item(item: Any, replacements: Mapping[int, tuple[object, ...]]) -> tuple[Any, ...]:
    if isinstance(item, Math):
        return replacements.get(id(item), (item,))
    new = _replaced(item, replacements)
    is_changed_block = new is not item and isinstance(new, Element) and new.tag in {"p", "div"}
    return () if is_changed_block and all(map(_is_blank, new.children)) else (new,)


def _is_blank(node: Node) -> bool:
    return not node.strip() if isinstance(node, str) else getattr(node, "tag", "") == "br"
