"""WeasyPrint's structure tree to a lean one of `Tag`s. Runs in a worker.

WeasyPrint tags every box, down to each line's spans. Keeping only the tags that mean something
makes the tree a fifth of the size, and lets us mend what PDF/UA would refuse.
"""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, cast

from platebook._document.section import FORMULA_MARK
from platebook._pdf.grid import rectangular
from platebook._pdf.pages import Box, Link, Tag

Child = Tag | Link | int
_WRAPPERS = {"NonStruct", "Span", "Div", "LBody"}
_INLINE_ROLES = {"Link", "Formula"}
_PT_PER_PX = 0.75
_SCHEMES = ("http:", "https:", "mailto:", "ftp:")


def resolver(pdf: Any) -> Callable[[bytes], Any]:
    return lambda reference: pdf.objects[int(reference.split()[0])]


def read_tags(pdf: Any, page_heights: list[float]) -> list[tuple[Tag, ...]]:
    """The top-level tags of each page."""
    resolve = resolver(pdf)
    document = resolve(resolve(pdf.catalog["StructTreeRoot"])["K"][0])
    by_page: dict[bytes, list[Any]] = {reference: [] for reference in pdf.page_references}
    for element in map(resolve, document["K"]):
        by_page[element["Pg"]].append(element)
    return [
        _in_paragraphs(c for e in elements for c in _Pruner(resolve, height).children_for(e))
        for elements, height in zip(by_page.values(), page_heights, strict=True)
    ]


def marked_ids(children: Iterable[Child]) -> Iterator[int]:
    for child in children:
        if isinstance(child, int):
            yield child
        elif isinstance(child, Tag):
            yield from marked_ids(child.children)


@dataclass(frozen=True)
class _Pruner:
    resolve: Callable[[bytes], Any]
    page_height: float

    def children_for(self, element: Any, parent: Any = None, in_link: bool = False) -> list[Child]:
        """What stands in an element's place: its own tag, or just its content."""
        role = element["S"][1:]
        children: list[Child] = []
        for kid in element["K"]:
            if isinstance(kid, int):
                children.append(kid)
            elif (item := self.resolve(kid))["Type"] != "/OBJR":
                children += self.children_for(item, element, in_link or role == "Link")
            elif role == "Link" and not in_link:  # Each box inside a link repeats its annotation.
                children += _link(self.resolve(item["Obj"]))
        is_link = any(isinstance(child, Link) for child in children)
        if role in _WRAPPERS or (role == "Link" and not is_link):
            return children
        if not children and role not in {"TD", "TH"}:
            return []
        tag = Tag(role, tuple(_with_whole_formulas(children)))
        if role == "Figure":
            return [self._figure(tag, element)]
        if role in {"TD", "TH"}:
            return [self._cell(tag, element, parent)]
        return _mended(tag)

    def _figure(self, tag: Tag, element: Any) -> Tag:
        alt = element["Alt"].string if "Alt" in element else ""
        left, top, right, bottom = element["A"]["BBox"]
        box = _rounded(
            _PT_PER_PX * side
            for side in (left, self.page_height - bottom, right, self.page_height - top)
        )
        role = "Formula" if alt.startswith(FORMULA_MARK) else "Figure"
        attributes = (("O", "Layout"), ("BBox", box))
        return Tag(role, tag.children, alt.removeprefix(FORMULA_MARK), attributes)

    def _cell(self, tag: Tag, element: Any, row: Any) -> Tag:
        """Heads get a scope, which unlike WeasyPrint's ids cannot clash between sections."""
        attributes = [(k, v) for k, v in element["A"].items() if k in {"ColSpan", "RowSpan"}]
        if tag.role == "TH":
            beside_data = any(self.resolve(cell)["S"] == "/TD" for cell in row["K"])
            attributes.append(("Scope", "Row" if beside_data else "Column"))
        return replace(tag, attributes=(("O", "Table"), *attributes) if attributes else ())


def _with_whole_formulas(children: Iterable[Child]) -> list[Child]:
    """The rows or pieces of a formula under the tag of the first, whose alt text is all its TeX."""
    joined: list[Child] = []
    first, start = None, 0
    for child in children:
        if not (isinstance(child, Tag) and child.role == "Formula"):
            joined.append(child)
        elif first and child.alt.startswith(FORMULA_MARK):
            one, other = (cast(Box, dict(tag.attributes)["BBox"]) for tag in (first, child))
            box = _rounded((*map(min, one[:2], other[:2]), *map(max, one[2:], other[2:])))
            both, layout = first.children + child.children, (("O", "Layout"), ("BBox", box))
            joined[start] = first = Tag("Formula", both, first.alt, layout)
        else:
            first, start = replace(child, alt=child.alt.removeprefix(FORMULA_MARK)), len(joined)
            joined.append(first)
    return joined


def _mended(tag: Tag) -> list[Child]:
    if tag.role == "Table":
        return [rectangular(tag)]
    if tag.role == "LI":
        labels = tuple(c for c in tag.children if isinstance(c, Tag) and c.role == "Lbl")
        body = Tag("LBody", tuple(child for child in tag.children if child not in labels))
        return [Tag("LI", (*labels, body))]
    if tag.role == "L":
        items = [
            c if isinstance(c, Tag) and c.role in {"LI", "L"} else Tag("LI", (Tag("LBody", (c,)),))
            for c in tag.children
        ]
        return [Tag("L", tuple(items))]
    # An anonymous box takes the tag of its element, so a paragraph can appear inside itself.
    nested = tag.role in {"P", "Caption", "BlockQuote", "Lbl"} or tag.role[1:].isdigit()
    children = [
        piece
        for child in tag.children
        for piece in (
            child.children
            if nested and isinstance(child, Tag) and child.role == tag.role
            else (child,)
        )
    ]
    return [replace(tag, children=tuple(children))]


def _in_paragraphs(children: Iterable[Child]) -> tuple[Tag, ...]:
    """Text that lost its wrapper becomes a paragraph."""
    tags: list[Tag] = []
    for is_block, run in groupby(
        _with_whole_formulas(children), lambda c: isinstance(c, Tag) and c.role not in _INLINE_ROLES
    ):
        members = tuple(run)
        tags += [m for m in members if isinstance(m, Tag)] if is_block else [Tag("P", members)]
    return tuple(tags)


def _link(annotation: Any) -> list[Link]:
    """None for an address that would have a viewer run a script or open a local file."""
    left, top, right, bottom = annotation["Rect"]
    internal = "Dest" in annotation
    target = (annotation["Dest"] if internal else annotation["A"]["URI"]).string
    if not internal and not target.lower().startswith(_SCHEMES):
        logging.getLogger("weasyprint").warning("the link to %r is not a web address", target[:80])
        return []
    return [Link(_rounded((left, bottom, right, top)), target, internal)]


def _rounded(sides: Iterable[float]) -> Box:
    left, bottom, right, top = (round(side, 2) for side in sides)
    return left, bottom, right, top
