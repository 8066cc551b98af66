"""A chapter's running text, with each figure on the page of the heading that introduces it."""

from collections.abc import Iterator

from markupsafe import Markup

from platebook._document.nodes import (
    Anchor,
    CodeBlock,
    Heading,
    Item,
    List,
    Math,
    Node,
    Paragraph,
    Picture,
    Prose,
    Row,
    Rule,
    find_all,
    plain_text,
    walk,
)
from platebook._text.scripts import rough_width
from platebook._writers.fit import Placement, squeezed
from platebook._writers.html import Writer

_LINE = 15
_CAPTION = 45
_USUAL_SHARE_OF_GUESS = 0.92
_WIDEST_BESIDE_TEXT = 0.68
# In points: about forty pages, and ten.
_LONG_CHAPTER, _LEAST_STRETCH = 28_000, 7_000


def flow(prose: Prose, writer: Writer) -> Markup:
    return Markup().join(_passage(passage, writer) for passage in _passages(prose))


def stretches(prose: Prose) -> Iterator[Prose]:
    """A chapter whole or, if it is very long, cut at headings so that all cores can lay it out."""
    passages = list(_passages(prose))
    heights = [text_height(passage) for passage in passages]
    if sum(heights) < _LONG_CHAPTER:
        yield prose
        return
    top = min((node.level for node in prose if isinstance(node, Heading)), default=0)
    stretch: list[Node] = []
    filled = 0.0
    for passage, height in zip(passages, heights, strict=True):
        major = any(isinstance(node, Heading) and node.level == top for node in passage)
        if filled > (_LEAST_STRETCH if major else _LONG_CHAPTER):
            yield tuple(stretch)
            stretch, filled = [], 0
        stretch += passage
        filled += height
    yield tuple(stretch)


def text_height(prose: Prose, characters_per_line: float = 95) -> float:
    """A guess in points, made before layout in order to size a figure."""
    lines = 0.0
    for block in (node for node in prose if not isinstance(node, Anchor)):
        rows = sum(isinstance(node, Item | Row) for node in walk((block,)))
        code = sum(code.text.count("\n") for code in find_all(CodeBlock, (block,)))
        equations = sum(math.display for math in find_all(Math, (block,)))
        length = rough_width(plain_text((block,)))
        lines += length / characters_per_line + 0.8 * rows + code + 3 * equations + 1.2
        lines += 1.5 * isinstance(block, Heading)
    return _LINE * lines


def _passages(prose: Prose) -> Iterator[Prose]:
    """Split before each run of headings."""
    start, after_heading = 0, False
    for index, node in enumerate(prose):
        if isinstance(node, Heading) and not after_heading:
            yield prose[start:index]
            start = index
        after_heading = isinstance(node, Heading) or (after_heading and isinstance(node, Anchor))
    yield prose[start:]


def _passage(passage: Prose, writer: Writer) -> Markup:
    page = writer.edition.frames.portrait
    pictures = [(i, node) for i, node in enumerate(passage) if isinstance(node, Picture)]
    if not pictures or not isinstance(passage[0], Heading):
        return writer.html(passage)
    index, picture = pictures[0]
    lead, rest = passage[:index], passage[index + 1 :]
    if len(pictures) == 1:
        whole = _with_room_for((*lead, *rest), picture, writer)
        beside = writer.placement(picture, text_height(lead[:1]))
        if beside and _belongs_beside(beside, (*lead[1:], *rest), lead[:1]):
            return _side_by_side(lead, picture, rest, beside, writer)
        if whole and whole.frame == page and text_height(rest) < page.height / 4:
            return _together(lead, picture, whole, writer) + writer.html(rest)
    if text_height(lead) < page.height / 3 and (kept := _with_room_for(lead, picture, writer)):
        return _together(lead, picture, kept, writer) + writer.html(rest)
    if not writer.edition.book.print_figures and (kept := _squeezed_under(lead, picture, writer)):
        return _together(lead, picture, kept, writer) + writer.html(rest)
    return writer.html(passage)


def _with_room_for(text: Prose, picture: Picture, writer: Writer) -> Placement | None:
    """The figure at a size that leaves room for `text` on its page, if it is readable so."""
    placement = writer.placement(picture, text_height(text))
    return placement if placement and _fits(placement, text) else None


def _squeezed_under(text: Prose, picture: Picture, writer: Writer) -> Placement | None:
    """A collection's author cannot cut the text to fit, so its figure gives way a little."""
    alone, height = writer.placement(picture), _USUAL_SHARE_OF_GUESS * text_height(text)
    if alone is None or find_all(Picture, text) or height > 0.6 * alone.frame.height:
        return None
    return squeezed(alone, alone.frame.height - _CAPTION - height)


def _fits(placement: Placement, text: Prose) -> bool:
    return placement.height + _CAPTION + text_height(text) < placement.frame.height


def _belongs_beside(placement: Placement, text: Prose, heading: Prose) -> bool:
    """A tall, narrow figure would push its text to a page of its own, and has room beside it."""
    share = placement.width / placement.frame.width
    plain = all(isinstance(node, Paragraph | List | Rule) for node in text)
    return (
        plain
        and share < _WIDEST_BESIDE_TEXT
        and not find_all(Picture, text)
        and _fits(placement, heading)
        and not _fits(placement, (*heading, *text))
        and text_height(text, 85 * (1 - share)) < placement.height
    )


def _together(lead: Prose, picture: Picture, placement: Placement, writer: Writer) -> Markup:
    html = writer.html(lead) + writer.picture(picture, placement)
    return Markup('<div class="together {}">{}</div>').format(placement.frame.name, html)


def _side_by_side(
    lead: Prose, picture: Picture, rest: Prose, placement: Placement, writer: Writer
) -> Markup:
    return Markup(
        '<div class="together">{}<div class="side-by-side"><div>{}</div>'
        '<div style="width:{:.2f}pt">{}</div></div></div>'
    ).format(
        writer.html(lead[:1]),
        writer.html((*lead[1:], *rest)),
        placement.width,
        writer.picture(picture, placement),
    )
