"""Spell the formulas in titles, for the outline, the metadata and the cover, which take no TeX."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from platebook._document.book import Book, Entry
from platebook._document.nodes import Heading, Math, Node, rewrite
from platebook._resolve.math import follow_title
from platebook._text.formula import Formula

E = TypeVar("E", bound=Entry)


def spell_titles(book: Book, formulas: Mapping[tuple[str, bool], Formula]) -> Book:
    def spelled(node: Node) -> Node:
        if isinstance(node, Math) and (formula := formulas.get((node.tex, node.display))):
            return replace(node, spelled="".join(word.text for word in formula.words))
        return node

    def in_heading(node: Node) -> Node:
        return rewrite((node,), spelled)[0] if isinstance(node, Heading) else node

    def in_entry(entry: E) -> E:
        title, body = rewrite(entry.title, spelled), rewrite(entry.body, in_heading)
        return replace(entry, title=title, body=body)

    changed = replace(book, parts=tuple(map(in_entry, book.parts))).with_entries(in_entry)
    return follow_title(changed, book)
