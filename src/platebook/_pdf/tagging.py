"""WeasyPrint's structure tree to a lean one of `Tag`s. Runs in a worker.

WeasyPrint tags every box, down to each line's spans. Keeping only the tags that mean something
makes the tree a fifth of the size, and lets us repair what PDF/UA would refuse.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import cast

from platebook._document.section import FORMULA_MARK
from platebook._patches.weasyprint.pages import StructElem
from platebook._pdf.pages import Link, Tag
from platebook._pdf.table_tags import rectangular
from platebook._text.geometry import Edges

Child = Tag | Link | int
_WRAPPERS = {"NonStruct", "Span", "Div", "LBody"}
_INLINE_ROLES = {"Link", "Formula"}
# Other schemes could have a viewer run a script or open a local file.
_SCHEMES = ("http:", "https:", "mailto:", "ftp:")


def page_tags(elements: Iterable[StructElem], refused_links: list[str]) -> tuple[Tag, ...]:
    """A page's top-level tags. `refused_links` receives each address that is left unlinked."""
    return _in_paragraphs(c for element in elements for c in _pruned(element, [], refused_links))


def marked_ids(children: Iterable[Child]) -> Iterator[int]:
    for child in children:
        if isinstance(child, int):
            yield child
        elif isinstance(child, Tag):
            yield from marked_ids(child.children)


def _pruned(element: StructElem, siblings: Sequence[object], refused: list[str]) -> list[Child]:
    """What takes an element's place: its own tag, or only its content."""
    role, children = element.role, list[Child]()
    for child in element.children:
        if isinstance(child, int):
            children.append(child)
        elif isinstance(child, StructElem):
            children += _pruned(child, element.children, refused)
        elif child.internal or child.target.lower().startswith(_SCHEMES):
            children.append(Link(*child))
        else:
            refused.append(child.target)
    is_link = any(isinstance(child, Link) for child in children)
    if role in _WRAPPERS or (role == "Link" and not is_link):
        return children
    if not children and role not in {"TD", "TH"}:
        return []
    content, attributes = tuple(_with_whole_formulas(children)), tuple(element.attributes.items())
    if role == "Figure":
        role = "Formula" if element.alt.startswith(FORMULA_MARK) else "Figure"
        alt = element.alt.removeprefix(FORMULA_MARK)
        return [Tag(role, content, alt, (("O", "Layout"), *attributes))]
    if role == "TH":  # A scope, unlike WeasyPrint's ids, cannot clash between sections.
        beside_data = any(isinstance(cell, StructElem) and cell.role == "TD" for cell in siblings)
        attributes += (("Scope", "Row" if beside_data else "Column"),)
    if role in {"TD", "TH"}:
        return [Tag(role, content, "", (("O", "Table"), *attributes) if attributes else ())]
    return [_repaired(Tag(role, content))]


def _with_whole_formulas(children: Iterable[Child]) -> list[Child]:
    """Put the rows or pieces of a formula under the tag of the first, whose alt text is its TeX.

    The alt text of each later piece still starts with `FORMULA_MARK`.
    """
    joined: list[Child] = []
    first, start = None, 0
    for child in children:
        if not (isinstance(child, Tag) and child.role == "Formula"):
            joined.append(child)
        elif first and child.alt.startswith(FORMULA_MARK):
            one, other = (cast(Edges, dict(tag.attributes)["BBox"]) for tag in (first, child))
            box = cast(Edges, (*map(min, one[:2], other[:2]), *map(max, one[2:], other[2:])))
            both, layout = first.children + child.children, (("O", "Layout"), ("BBox", box))
            joined[start] = first = Tag("Formula", both, first.alt, layout)
        else:
            first, start = replace(child, alt=child.alt.removeprefix(FORMULA_MARK)), len(joined)
            joined.append(first)
    return joined


def _repaired(tag: Tag) -> Tag:
    """With the children that PDF/UA requires of a table, a list and a list item."""
    if tag.role == "Table":
        return rectangular(tag)
    if tag.role == "LI":
        labels = tuple(c for c in tag.children if isinstance(c, Tag) and c.role == "Lbl")
        body = Tag("LBody", tuple(child for child in tag.children if child not in labels))
        return Tag("LI", (*labels, body))
    # An anonymous box takes the tag of its element, so a paragraph can appear inside itself.
    may_nest = tag.role in {"P", "Caption", "BlockQuote", "Lbl"} or tag.role[1:].isdigit()
    children: list[Child] = []
    for child in tag.children:
        if tag.role == "L" and not (isinstance(child, Tag) and child.role in {"LI", "L"}):
            children.append(Tag("LI", (Tag("LBody", (child,)),)))
        elif may_nest and isinstance(child, Tag) and child.role == tag.role:
            children += child.children
        else:
            children.append(child)
    return Tag(tag.role, tuple(children))


def _in_paragraphs(children: Iterable[Child]) -> tuple[Tag, ...]:
    """Text that lost its wrapper becomes a paragraph."""
    tags: list[Tag] = []
    for is_block, group in groupby(
        _with_whole_formulas(children), lambda c: isinstance(c, Tag) and c.role not in _INLINE_ROLES
    ):
        members = tuple(group)
        tags += [m for m in members if isinstance(m, Tag)] if is_block else [Tag("P", members)]
    return tuple(tags)
