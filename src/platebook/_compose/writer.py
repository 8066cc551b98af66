"""`Prose` to the HTML of one section."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from html import unescape
from itertools import dropwhile

from markupsafe import Markup

from platebook._base.diagnostics import Report
from platebook._compose.citing import Citing
from platebook._compose.design import Design
from platebook._compose.fit import Frames, Placement, natural_scale, place_in_text
from platebook._compose.math import MATH_SCALE, math_html
from platebook._compose.tables import table_layout
from platebook._compose.targets import Target, Targets, anchor_name
from platebook._compose.typography import code_html, wrapping_html
from platebook._model.book import Book, Entry, label
from platebook._model.figure import Figure, FigureSource
from platebook._model.prose import (
    Alert,
    Anchor,
    Cite,
    Code,
    CrossReference,
    Element,
    EquationNumber,
    Footnote,
    Heading,
    Math,
    Node,
    Picture,
    Prose,
    Value,
    plain_text,
)
from platebook._model.section import Section, page_of
from platebook._type.formula import Formula
from platebook._type.text import printable

_TABLE_TEXT_SIZE = 9
_VOID_TAGS = {"br", "hr"}
TITLE_LEVEL = 0
"""A heading of this level stands for the writer's `title`."""


@dataclass(frozen=True)
class Edition:
    """What all the sections of one edition share."""

    book: Book
    figures: Mapping[FigureSource, Figure]
    formulas: Mapping[tuple[str, bool], Formula]
    design: Design
    frames: Frames
    targets: Targets
    citing: Citing
    placements: dict[Picture, Placement] = field(default_factory=dict)
    """How each figure was placed, filled in as the sections are written."""

    def figure(self, picture: Picture) -> Figure | None:
        return self.figures.get(picture.source) if picture.source else None


@dataclass
class Writer:
    """Writes one section, and collects the figures and formulas that it shows."""

    edition: Edition
    id: str
    figures: list[Figure] = field(default_factory=list)
    formulas: dict[Formula, int] = field(default_factory=dict)
    title: Markup = field(default_factory=Markup)
    _notes: dict[tuple[str, str], int] = field(default_factory=dict)
    _cites: list[str] = field(default_factory=list)
    _echo: bool = False

    def html(self, prose: Prose) -> Markup:
        return Markup().join(map(self._node, prose))

    def echo(self, prose: Prose) -> Markup:
        """Text repeated from elsewhere, as in the contents: with no link, anchor or note."""
        return replace(self, _echo=True).html(prose)

    def for_entry(self, id: str) -> "Writer":
        """A writer for another entry in the same section."""
        return replace(self, id=id, _cites=[])

    def section(self, template: str, report: Report, /, **context: object) -> Section:
        """What has been written, set in a template."""
        book, anchor, html = self.edition.book, anchor_name(self.id), ""
        context |= {"book": book.identity, "whole_title": book.whole_title, "anchor": anchor}
        with report.catching(book.place):
            html = self.edition.design.render(f"{template}.html", **context)
        return Section(anchor, html, book.place, tuple(self.figures), tuple(self.formulas))

    def placement(self, picture: Picture, text: float = 0) -> Placement | None:
        """How a figure prints on a page that also holds `text` points of text."""
        if (figure := self.edition.figure(picture)) is None:
            return None
        drawn = picture.source is not None and picture.source.kind == "python"
        largest = 1 if drawn else natural_scale(figure, picture.width, on_plate=False)
        return place_in_text(figure, self.edition.frames, text, largest)

    def picture(self, picture: Picture, placement: Placement | None) -> Markup:
        image = self.image(picture, placement)
        target = self.edition.targets.of_node(self.id, picture)
        if picture.inline or target is None:
            return Markup('<span class="inline-figure">{}</span>').format(image)
        context = {
            "anchor": target.anchor,
            "number": target.number,
            "image": image,
            "caption": self.html(picture.children) or self.echo(target.title),
            "frame": placement.frame.name if placement else "portrait",
        }
        return Markup(self.edition.design.render("figure.html", **context))

    def image(
        self, picture: Picture, placement: Placement | None, scheme: str = "figure"
    ) -> Markup:
        figure = self.edition.figure(picture)
        if figure is None or placement is None:
            place = picture.source.place if picture.source else picture.place
            notice = self.edition.design.say(
                "failed_figure", place=f"{place.path.name}:{place.line}"
            )
            return Markup('<span class="failed-figure">{}</span>').format(notice)
        if scheme == "figure":
            self.edition.placements[picture] = placement
        self.figures.append(figure)
        return Markup('<img src="{}:{}" alt="{}" style="width:{:.2f}pt;height:{:.2f}pt">').format(
            scheme,
            len(self.figures) - 1,
            printable(alt_text(picture, figure) or self.edition.design.words["no_alt"]),
            placement.width,
            placement.height,
        )

    def link(self, target: Target, text: Prose = (), phrase: str = "link_with_page") -> Markup:
        """A cross-reference. With no text of its own, it takes the target's number and title."""
        say = self.edition.design.say
        words = self.html(text) or say(
            f"name_of_{target.kind}" if target.number else "name_without_number",
            number=target.number,
            title=self.echo(target.title),
        )
        if target.presence == "planned" or self._echo:
            return words
        if target.presence == "elsewhere":
            whole = self.edition.book.whole_title
            return say("link_elsewhere", link=words, book=whole) if whole else words
        if target.kind != "equation":
            words = say(phrase, link=words, page=Markup(page_of(target.anchor)))
        elif not text:
            words = Markup('<span class="unbroken">{}</span>').format(words)
        return Markup('<a href="#{}">{}</a>').format(target.anchor, words)

    def citation_anchor(self) -> str:
        self._cites.append(anchor_name(f"{self.id}:cite:{len(self._cites) + 1}"))
        return self._cites[-1]

    def _node(self, node: Node) -> Markup:
        match node:
            case str():
                # WeasyPrint fails on some line ends that it should fold itself, as in footnotes.
                folded = re.sub("[ \t\n]+", " ", node)
                return wrapping_html(folded, self.edition.book.identity.lang)
            case Element():
                return self._element(node)
            case Math():
                return self._math(node)
            case Code():
                return Markup("<pre>{}</pre>").format(code_html(node.text, node.language))
            case Cite():
                anchor = None if self._echo else self.citation_anchor()
                return self.edition.citing.cite(node, anchor) or _failed(node.typed)
            case Value():
                return _failed(node.typed)
            case CrossReference():
                return self._cross_reference(node)
            case Anchor() | Picture() | Footnote() if self._echo:
                return Markup()
            case Anchor():
                return Markup("<span{}></span>").format(self._id(node))
            case Heading():
                return self._heading(node)
            case Picture():
                return self.picture(node, self.placement(node))
            case Footnote():
                return self._footnote(node)
            case Alert():
                return self._alert(node)
        raise TypeError(node)

    def _id(self, node: "Node | EquationNumber") -> Markup:
        target = self.edition.targets.of_node(self.id, node)
        return Markup(' id="{}"').format(target.anchor) if target and not self._echo else Markup()

    def _element(self, node: Element) -> Markup:
        if self._echo and node.tag == "a":
            return self.html(node.children)
        if node.attributes == (("class", "absent"),) and not self.edition.book.folder:
            notice = self.edition.design.say("remote_picture", name=self.html(node.children))
            return Markup('<span class="absent">{}</span>').format(notice)
        layout = table_layout(node, self._width) if node.tag == "table" else ""
        pairs = (("class", layout),) if layout else node.attributes
        attributes = Markup().join(Markup(' {}="{}"').format(*pair) for pair in pairs)
        opening = Markup("<{}{}>").format(node.tag, attributes)
        if node.tag in _VOID_TAGS:
            return opening
        return opening + self.html(node.children) + Markup("</{}>").format(node.tag)

    def _width(self, node: Node) -> float:
        """How wide a picture prints, in points, or a formula in a collection's table."""
        if isinstance(node, Picture) and (placement := self.placement(node)):
            return placement.width
        if isinstance(node, Math) and not self.edition.book.folder:
            formula = self.edition.formulas.get((node.tex, node.display))
            return formula.least_width * MATH_SCALE * _TABLE_TEXT_SIZE if formula else 0
        return 0

    def _heading(self, node: Heading) -> Markup:
        if node.level == TITLE_LEVEL:
            return self.title
        level, outline = max(node.level, 2), printable(plain_text(node.children))
        return Markup('<h{0}{1} data-outline="{2}">{3}</h{0}>').format(
            level, self._id(node), outline, self.html(node.children)
        )

    def _math(self, node: Math) -> Markup:
        formula = self.edition.formulas.get((node.tex, node.display))
        if formula is None:
            return _failed(node.tex)
        return math_html(node, formula, self.formulas, self._equation_number)

    def _equation_number(self, number: EquationNumber) -> Markup:
        return Markup("<span{}>{}</span>").format(self._id(number), self._node(number.printed))

    def _cross_reference(self, node: CrossReference) -> Markup:
        target = self.edition.targets.resolve(node)
        if target is None:
            return self.html(node.children) or _failed(f"#{node.slug}")
        # A collection's links were written to be clicked, and a page number would break its prose.
        paged = self.edition.book.folder or not node.children
        return self.link(target, node.children, "link_with_page" if paged else "link_alone")

    def _alert(self, node: Alert) -> Markup:
        words = self.edition.design.words
        name = Element((words.get(f"alert_{node.kind}", node.kind.capitalize()),), "b")
        first, rest = _opened_by(name, node.children)
        return Markup('<div class="alert {}">{}</div>').format(node.kind, self.html((first, *rest)))

    def _footnote(self, node: Footnote) -> Markup:
        number = self._notes.setdefault((self.id, node.name), len(self._notes) + 1)
        anchor = anchor_name(f"{self.id}:note:{number}")
        call = Markup('<sup><a href="#{}">{}</a></sup>').format(anchor, number)
        if not node.children:
            return call
        # Inside any other element, a block of the note would close the paragraph that calls it.
        note = Markup('<object class="footnote">{}</object>')
        label = Element((str(number),), "b", (("id", anchor),))
        first, rest = _opened_by(label, node.children)
        return call + note.format(self.html((*first.children, *rest)))


def _opened_by(label: Element, prose: Prose) -> tuple[Element, Prose]:
    """A first paragraph that starts with `label`, and the rest of `prose`."""
    match list(dropwhile(lambda node: isinstance(node, str) and not node.strip(), prose)):
        case [Element(tag="p") as first, *rest]:
            return replace(first, children=(label, " ", *first.children)), tuple(rest)
    return Element((label, " "), "p"), prose


def alt_text(picture: Picture, figure: Figure) -> str:
    """The author's description or, since a fence has no place for one, a diagram's labels."""
    fenced = picture.source is not None and picture.source.place.path == picture.place.path
    if picture.alt or not fenced:
        return picture.alt
    labels = re.findall(r"<text\b[^>]*>(.*?)</text>", figure.svg or "", re.DOTALL)
    return "; ".join(unescape(re.sub("<[^>]*>", "", label)).strip() for label in labels)[:1000]


def outline_html(entry: Entry) -> Markup:
    """Its line in the PDF's outline, as the value of an attribute."""
    return Markup.escape(printable(label(entry)))


def _failed(typed: str) -> Markup:
    return Markup('<span class="failed">{}</span>').format(wrapping_html(typed))
