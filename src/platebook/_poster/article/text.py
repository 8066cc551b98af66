"""The entries of a book as the HTML of one poster, with their notes and references at the end."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from markupsafe import Markup

from platebook._document.book import REFERENCES, Book, Entry, Planned, Plate
from platebook._document.figure import Figure
from platebook._document.nodes import (
    Anchor,
    CrossReference,
    Footnote,
    Heading,
    Node,
    Paragraph,
    Picture,
    anchor_name,
    find_all,
    is_equation,
    plain_text,
)
from platebook._text.formula import Formula
from platebook._writers.fit import Placement
from platebook._writers.html import Edition, Writer
from platebook._writers.references import reference_rows

_Written = tuple[Node, Markup]
"""A block of the source, and its HTML."""


@dataclass(frozen=True)
class ArticleHtml:
    """A poster's HTML, cut into parts around the main figure. Without one, all is in `after`."""

    title: Markup
    before: Markup
    heading: Markup
    """The headings that stand directly above the main figure."""
    main: Picture | None
    figure: Markup
    """The main figure with its caption, and a plate's key equations."""
    after: Markup
    figures: tuple[Figure, ...]
    formulas: tuple[Formula, ...]
    """The figures and formulas that the HTML refers to by index."""


@dataclass
class _PosterWriter(Writer):
    numbered: bool = True
    """Whether captions give the figure's number."""
    notes: dict[str, Markup] = field(default_factory=dict)

    def picture(self, picture: Picture, placement: Placement | None) -> Markup:
        if self.numbered or picture.inline or not picture.anchor:
            return super().picture(picture, placement)
        is_plates = any(picture is plate.picture for plate in self.edition.book.plates)
        caption = self.html(picture.children or (("" if is_plates else picture.alt),))
        return Markup('<figure id="{}">{}{}</figure>').format(
            picture.anchor,
            self.image(picture, placement),
            caption and Markup("<figcaption>{}</figcaption>").format(caption),
        )

    def _footnote(self, node: Footnote) -> Markup:
        key = node.anchor
        self.notes.setdefault(key, Markup())
        number = list(self.notes).index(key) + 1
        if node.children:
            self.notes[key] = self.html(node.children)
        return Markup('<sup><a href="#poster:note:{0}">{0}</a></sup>').format(number)


def printed_entries(book: Book) -> list[Entry]:
    return [entry for entry in book.entries() if not isinstance(entry, Planned)]


def write_text(edition: Edition, title: str) -> ArticleHtml:
    book, entries = edition.book, printed_entries(edition.book)
    prose = tuple(node for entry in entries for node in entry.prose)
    pictures = [picture for picture in find_all(Picture, prose) if not picture.inline]
    links = (link.target for link in find_all(CrossReference, prose))
    numbered = len(pictures) > 1 or any(link and link.kind == "figure" for link in links)
    writer = _PosterWriter(edition, entries[0].id, page_numbers=False, numbered=numbered)

    has_title = plain_text(entries[0].title) == title
    title_html = writer.html(entries[0].title if has_title else (title,))
    blocks: list[_Written] = []
    if book.cover:
        logo = writer.image(book.cover, writer.placement(book.cover))
        blocks.append(("", Markup('<p class="logo">{}</p>').format(logo)))
    for entry in entries:
        blocks += _blocks(entry, writer, has_title and entry is entries[0])
    blocks.append(("", _back_matter(writer)))

    main = next((i for i, (node, _) in enumerate(blocks) if [node] == pictures), None)
    named = tuple(writer.figures), tuple(writer.formulas)
    if main is None:
        return ArticleHtml(title_html, Markup(), Markup(), None, Markup(), _joined(blocks), *named)
    start = main - len(list(takewhile(_is_heading_or_blank, reversed(blocks[:main]))))
    before, heading, after = map(_joined, (blocks[:start], blocks[start:main], blocks[main + 1 :]))
    return ArticleHtml(title_html, before, heading, pictures[0], blocks[main][1], after, *named)


def _blocks(entry: Entry, writer: Writer, titles_poster: bool) -> Iterator[_Written]:
    anchor = anchor_name(entry.id)
    heading = '<span id="{}"></span>' if titles_poster else '<h2 id="{}">{}</h2>'
    title = Markup() if titles_poster else writer.html(entry.title)
    yield Heading(entry.title, level=2), Markup(heading).format(anchor, title)
    if not isinstance(entry, Plate):
        yield from ((node, writer.html((node,))) for node in entry.body)
        return
    if entry.lede:
        yield Paragraph(entry.lede), _wrapped("p", "lede", writer.html(entry.lede))
    equations = tuple(takewhile(is_equation, entry.body))
    figure = writer.html((entry.picture,))
    yield entry.picture, figure + _wrapped("div", "key-equations", writer.html(equations))
    yield "", _wrapped("div", "text", writer.html(entry.body[len(equations) :]))
    if entry.status:
        yield "", _wrapped("p", "status", writer.edition.theme.translate(f"status_{entry.status}"))


def _back_matter(writer: _PosterWriter) -> Markup:
    references, notes = reference_rows(writer), list(writer.notes.values())
    context = {"notes": notes, "references": references, "anchor": REFERENCES}
    return Markup(writer.edition.theme.render("article-notes.html", **context))


def _wrapped(tag: str, name: str, html: Markup) -> Markup:
    return html and Markup('<{0} class="{1}">{2}</{0}>').format(tag, name, html)


def _is_heading_or_blank(block: _Written) -> bool:
    node, html = block
    return isinstance(node, Heading | Anchor) or not html.strip()


def _joined(blocks: list[_Written]) -> Markup:
    return Markup().join(html for _, html in blocks).strip()
