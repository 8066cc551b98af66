"""The titles and captions of animations, converted from a book's prose to the kit's rich text."""

import re
from dataclasses import replace

from platebook._base.paper import Paper
from platebook._base.world import World
from platebook._document import nodes
from platebook._document.book import Entry, Plate
from platebook._document.nodes import Picture, Prose, plain_text
from platebook._export.items import Captions, ExportItem, items_with_pictures
from platebook._writers.fit import Frame, Frames
from platebook._writers.html import Edition, Writer

SLIDE = Frame("portrait", Paper("16:9", 960, 540), 880, 404)
SLIDE_FRAMES = Frames(SLIDE, SLIDE, SLIDE)
_EMPHASIS = {"strong": "**", "bold": "**", "emphasis": "*", "italic": "*"}
# Marks where a citation was dropped, so that the space before it can be dropped too.
_DROPPED = "\0"
_MOVES = re.compile(r'data-(?:step="|beats="|kind="(?:node|connector)")')


def animated_items(edition: Edition, world: World) -> list[ExportItem]:
    """The figures that can be animated, each with its captions. A note names the others."""
    found = list(items_with_pictures(edition.book, edition.figures))
    captioned = [_with_captions(item, entry, picture, edition) for item, entry, picture in found]
    if still := [item.metadata.name for item in captioned if item.captions is None]:
        world.report.note(f"Not animated, for lack of steps, nodes or arrows: {', '.join(still)}.")
    return [item for item in captioned if item.captions]


def title_of(picture: Picture, entry: Entry) -> Prose:
    """A plate's title; for another figure, its caption or else the heading above it."""
    is_own = isinstance(entry, Plate) and picture is entry.picture
    return entry.title if is_own else picture.title or entry.title


def _with_captions(
    item: ExportItem, entry: Entry, picture: Picture, edition: Edition
) -> ExportItem:
    writer, about = Writer(edition, entry.id), item.metadata
    sentences: list[Prose] = []
    summary: Prose = ()
    if isinstance(entry, Plate) and picture is entry.picture:
        sentences, summary = entry.steps, entry.lede or picture.children
    if not sentences and not _MOVES.search(item.figure.svg or ""):
        return item
    authors = edition.theme.messages["name_separator"].join(about.authors)
    credit = " · ".join(filter(None, (item.whole, authors, about.license)))
    texts = (title_of(picture, entry), summary, (credit,), *sentences)
    title, summary_text, credit, *steps = (_rich_text(writer, text) for text in texts)
    return replace(item, captions=Captions(title, summary_text, tuple(steps), credit))


def _rich_text(writer: Writer, prose: Prose) -> str:
    return " ".join(re.sub(rf"\s*{_DROPPED}", "", _markup(writer, prose)).split())


def _markup(writer: Writer, prose: Prose) -> str:
    return "".join(_node_markup(writer, node) for node in prose)


def _node_markup(writer: Writer, node: nodes.Node) -> str:
    match node:
        case nodes.Math():
            return f"${node.tex.strip()}$"
        case nodes.Footnote() | Picture():
            return ""
        # An animation has no reference list for a citation to point to.
        case nodes.Cite() if not node.citation.narrative:
            return _DROPPED
        case nodes.Cite():
            authors = re.sub(r"\s*\[[^]]*\]$", "", writer.echo((node,)).striptags())
            return _node_markup(writer, authors)
        case nodes.CrossReference(children=()):
            return _node_markup(writer, writer.echo((node,)).striptags())
        case nodes.Code() | nodes.CodeBlock():
            return f"`{plain_text((node,)).replace('`', '')}`"
        case nodes.Span(style=name) if name in _EMPHASIS and plain_text(node.children):
            return f"{_EMPHASIS[name]}{_rich_text(writer, node.children)}{_EMPHASIS[name]}"
        case nodes.Container():
            apart = isinstance(node, nodes.Paragraph | nodes.Item | nodes.LineBreak | nodes.Cell)
            return _markup(writer, node.children) + " " * apart
    text = node if isinstance(node, str) else plain_text((node,))
    return re.sub(r"[$*`\[]", r"\\\g<0>", text)
