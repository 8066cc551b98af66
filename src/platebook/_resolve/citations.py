"""Format a book's citations in reading order, by which a numeric style counts."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from platebook._base.diagnostics import Report, did_you_mean
from platebook._base.world import World
from platebook._citations import format_citations
from platebook._document.book import Book, Entry, Plate
from platebook._document.citation import Citation, Citations, CiteItem, Rich, StyledText
from platebook._document.nodes import Cite, Node, Prose, find_all, rewrite


def with_citations(book: Book, read_style: Callable[[str | bytes], bytes], world: World) -> Book:
    typed_list = {work.number for work in book.listed_works}

    def is_typed(cite: Cite) -> bool:
        return all(item.key in typed_list for item in cite.citation.items)

    cites = (cite for cite in _in_reading_order(book) if not is_typed(cite))
    known = [cite.citation for cite in cites if _is_known(cite, book, world.report)]
    done = Citations({}, (), {})
    with world.report.catching(book.place):
        if known:
            style, lang = read_style(book.citation_style), book.metadata.lang
            done = format_citations(known, book.references, style, lang, world.cache)
    labels = {work.key: work.label for work in done.entries}

    def formatted(node: Node) -> Node:
        if not isinstance(node, Cite):
            return node
        text = _linked_numbers(node.typed) if is_typed(node) else done.text.get(node.citation, ())
        return replace(node, text=text)

    def source(cite: Cite) -> Cite:
        """Its authors and year, and its number if the style has numbers."""
        if (key := cite.typed) not in done.short:
            return replace(cite, text=(StyledText(key),))
        name = f"{done.short[key]}\u00a0{labels[key]}".strip()
        return replace(cite, text=(StyledText(name, href=f"#ref-{key}"),))

    def with_sources(entry: Entry) -> Entry:
        if not isinstance(entry, Plate):
            return entry
        return replace(entry, source_cites=tuple(map(source, _sources(entry))))

    book = replace(book, works=done.entries).with_entries(with_sources)
    return book.rewritten(lambda id, entry: partial(rewrite, change=formatted), sources=False)


def _in_reading_order(book: Book) -> list[Cite]:
    cites: list[Cite] = []

    def collect(prose: Prose) -> Prose:
        cites.extend(find_all(Cite, prose))
        return prose

    def start(id: str, entry: Entry | None) -> Callable[[Prose], Prose]:
        cites.extend(_sources(entry) if isinstance(entry, Plate) else ())
        return collect

    book.rewritten(start, sources=False)
    return cites


def _sources(plate: Plate) -> list[Cite]:
    place = plate.place_of("sources")
    return [Cite(Citation((CiteItem(key),)), key, place=place) for key in plate.sources]


def _linked_numbers(mark: str) -> Rich:
    """A typed mark such as [3, 12], with each number linked."""
    pieces = re.split(r"(\d+)", mark)
    return tuple(StyledText(p, href=f"#ref-{int(p)}" if p.isdecimal() else "") for p in pieces)


def _is_known(cite: Cite, book: Book, report: Report) -> bool:
    unknown = [item.key for item in cite.citation.items if item.key not in book.references]
    add = "add it to the bibliography" if book.references else "name a .bib file as `bibliography`"
    for key in unknown:
        hint = did_you_mean(key, book.references, add)
        report.error(cite.place, f"unknown citation key {key!r}", hint)
    return not unknown
