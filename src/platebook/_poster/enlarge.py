"""Enlarge a laid-out page, so that a poster can be set with the styles of a book's text."""

import zlib
from dataclasses import replace

from platebook._base.paper import Paper
from platebook._pdf.pages import Link, SectionLayout, Tag
from platebook._text.formula import numbers
from platebook._text.geometry import Edges, Point


def enlarged(layout: SectionLayout, paper: Paper) -> SectionLayout:
    """Scale the first page to the width of `paper`, keeping its top, links and tags."""
    first, *overflow = layout.pages
    zoom = paper.width / first.width
    rise = paper.height - zoom * first.height

    def point(at: Point) -> Point:
        return round(zoom * at[0], 2), round(zoom * at[1] + rise, 2)

    def box(sides: Edges) -> Edges:
        return *point(sides[:2]), *point(sides[2:])

    def child(item: Tag | Link | int) -> Tag | Link | int:
        if isinstance(item, Link):
            return Link(box(item.box), item.target, item.internal)
        return tag(item) if isinstance(item, Tag) else item

    def tag(item: Tag) -> Tag:
        attributes = tuple((k, box(v) if isinstance(v, tuple) else v) for k, v in item.attributes)
        return replace(item, children=tuple(map(child, item.children)), attributes=attributes)

    matrix = numbers((zoom, 0, 0, zoom, 0, rise), 6).encode()
    page = replace(
        first,
        width=paper.width,
        height=paper.height,
        content=zlib.compress(b"%b cm\n%b" % (matrix, zlib.decompress(first.content))),
        tags=tuple(map(tag, first.tags)),
        anchors=tuple((name, point(at)) for name, at in first.anchors),
        bookmarks=tuple(replace(mark, point=point(mark.point)) for mark in first.bookmarks),
        ink=box(first.ink),
    )
    return replace(layout, pages=(page, *overflow))
