"""HTML from either dialect to `Prose`, keeping only what is safe to print."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import unquote

from platebook._base.diagnostics import Place, SourceError
from platebook._base.world import World
from platebook._model.figure import FigureKind, FigureSource
from platebook._model.prose import (
    Alert,
    Anchor,
    Cite,
    Code,
    CrossReference,
    Element,
    Footnote,
    Heading,
    Math,
    Node,
    Picture,
    Prose,
    plain_text,
)
from platebook._read.locator import Locator
from platebook._read.marks import marks_in
from platebook._read.markup import KEPT_TAGS, RENAMED_TAGS, UNPRINTABLE_TAGS, Html, whole_number
from platebook._read.math import formulas_in
from platebook._read.pictures import linked_figure, linked_file
from platebook._read.sheets import SHEET_SUFFIXES
from platebook._read.spans import bound_spans

_DIAGRAM_FENCES: dict[str, FigureKind] = {
    "mermaid": "mermaid",
    "dot": "graphviz",
    "graphviz": "graphviz",
    "inline-svg": "svg",
}
_ALERT = re.compile(r"\[!(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]\s*", re.IGNORECASE)
_BLOCKS = {"p", "li", "dt", "dd", "tr", "div", "table"}
_LINK_SCHEMES = ("http:", "https:", "mailto:", "ftp:", "//")


@dataclass
class TreeBuilder:
    world: World
    locator: Locator
    citation_keys: Collection[str]
    has_values: bool
    read_table: Callable[[Path, Prose], Element]
    _notes: dict[str, Html] = field(default_factory=dict)
    _called: set[str] = field(default_factory=set)
    _slugs: Counter[str] = field(default_factory=Counter)
    _in_link: bool = False

    def build(self, root: Html) -> Prose:
        _rename_repeated_notes(root)
        self._notes = {note.get("data-note"): note for note in root.xpath("//*[@data-note]")}
        prose = self._children(root)
        for name in sorted(self._notes.keys() - self._called):
            note, name = self._notes[name], name.partition(" ")[0]
            message = f"nothing refers to footnote {name!r}, so it is not printed"
            place = self._place(note) if note.get("data-line") else self.locator.find(f"[^{name}]:")
            self.world.report.warning(place, message, f"put [^{name}] in the text", "footnote")
        return prose

    def _children(self, parent: Html) -> Prose:
        nodes = [*self._text(parent.text)]
        for child in parent:
            if isinstance(child.tag, str) and child.get("data-note") is None:
                if child.get("data-line", "").isdecimal():
                    self.locator.move_to(int(child.get("data-line")))
                nodes += self._convert(child)
            nodes += self._text(child.tail)
        return tuple(nodes)

    def _place(self, block: Html) -> Place:
        """Where a block starts. Only GitHub's dialect gives lines, and not inside raw HTML."""
        locator = copy(self.locator)
        if block.get("data-line", "").isdecimal():
            locator.move_to(int(block.get("data-line")))
            return locator.here
        return locator.find_near((block.text or "").strip()[:40])

    def caption(self, typed: str) -> Prose:
        """A title or an alt text, which has math and citations but no other markup."""
        nodes: list[Node] = []
        position = 0
        for found in formulas_in(typed, self.locator.text):
            nodes += self._text(typed[position : found.start].replace("\\$", "$"))
            nodes.append(self._math(found.tex, display=False))
            position = found.end
        return (*nodes, *self._text(typed[position:].replace("\\$", "$")))

    def _text(self, text: str | None) -> Iterator[Node]:
        if text and self._in_link:
            yield text
        elif text:
            yield from marks_in(text, self.locator, self.citation_keys, self.has_values)

    def _convert(self, element: Html) -> Prose:
        tag = element.tag
        if element.get("data-math"):
            return (self._math(element.get("data-tex", ""), element.get("data-math") == "display"),)
        if element.get("data-call"):
            return self._footnote(element.get("data-call"))
        if re.fullmatch("h[1-6]", tag):
            return (self._heading(element),)
        if tag == "img":
            return self._image(element)
        if tag in UNPRINTABLE_TAGS:
            message = f"<{tag}> cannot be printed, and is left out"
            self.world.report.warning(self.locator.find(f"<{tag}"), message, "remove it", "html")
            return ()
        name = element.get("id") or (tag == "a" and element.get("name"))
        anchors = (Anchor(name),) if name else ()
        convert = getattr(self, f"_tag_{tag}", self._plain)
        return (*anchors, *convert(element))

    def _plain(self, element: Html) -> Prose:
        tag = RENAMED_TAGS.get(element.tag, element.tag)
        place = self._place(element) if tag in _BLOCKS else None
        children = self._children(element)
        if tag not in KEPT_TAGS:
            return children
        if tag in {"p", "div"} and (figures := _standing_alone(children)):
            return figures
        if tag == "p" and any(isinstance(n, Element) and n.tag == "table" for n in children):
            tag = "div"  # HTML would end the paragraph at the table.
        return (Element(children, tag, _attributes(element), place=place),)

    def _tag_code(self, element: Html) -> Prose:
        return (Element((element.text_content(),), "code"),)

    def _tag_input(self, element: Html) -> Prose:
        return ("☐" if element.get("checked") is None else "☑",)

    def _tag_pre(self, element: Html) -> Prose:
        text = element.text_content()
        named = re.search(r"language-(\S+)", " ".join(element.xpath(".//@class")))
        language = named[1].lower() if named else ""
        place = self.locator.here if element.get("data-line") else self.locator.find(text)
        if language == "math":
            return (Element((self._math(text, display=True),), "p"),)
        if kind := _DIAGRAM_FENCES.get(language):
            return (Picture((), FigureSource(kind, text.encode(), place), "", place),)
        return (Code(text.rstrip("\n"), language, place=place),)

    def _tag_table(self, element: Html) -> Prose:
        def locate() -> Place:
            return (
                self.locator.here if element.get("data-line") else copy(self.locator).find("<table")
            )

        bound_spans(element, locate, self.world.report)
        return self._plain(element)

    def _tag_blockquote(self, element: Html) -> Prose:
        first = element.find("p")
        if first is None or not (alert := _ALERT.match(first.text or "")):
            return self._plain(element)
        first.text = first.text[alert.end() :]
        return (Alert(self._children(element), alert[1].lower()),)

    def _tag_div(self, element: Html) -> Prose:
        classes = element.get("class", "").split()
        if classes[:1] != ["admonition"]:
            return self._plain(element)
        kind = (*classes, "note")[1]
        for title in element.xpath("p[@class='admonition-title']"):
            if title.text_content().lower() == kind:
                title.drop_tree()  # The book names the kind itself, in its own language.
            else:
                title.tag = "strong"
        return (Alert(self._children(element), kind),)

    def _tag_a(self, element: Html) -> Prose:
        address = element.get("href", "").strip()
        outer, self._in_link = self._in_link, bool(address)
        children = self._children(element)
        self._in_link = outer
        if not address or outer or _standing_alone(children):
            return children
        if address.lower().startswith(_LINK_SCHEMES):
            href = re.sub("^//", "https://", address)
            return (Element(children or (address,), "a", (("href", href),)),)
        place = self.locator.find(address)
        name, _, slug = address.partition("#")
        try:
            file = linked_file(name, place.path.parent, self.world.files) if name else None
        except SourceError:
            message = f"the link to {name!r} leads to no file of the book, so it prints as text"
            self.world.report.warning(place, message, "correct or remove it", "dead-link")
            return children
        return (CrossReference(children, unquote(slug), place, file),)

    def _image(self, element: Html) -> Prose:
        address, alt = element.get("src", "").strip(), element.get("alt", "").strip()
        place = self.locator.find(address)
        if address.lower().startswith(_LINK_SCHEMES):
            message = f"the remote image {address} is not fetched"
            self.world.report.warning(place, message, "save it beside the text", "remote-image")
            return (Element((alt or address,), "span", (("class", "absent"),)),)
        source, described = None, self.caption(alt)
        caption = self.caption(element.get("title", ""))
        with self.world.report.catching(place):
            if address.lower().endswith(SHEET_SUFFIXES):
                sheet = linked_file(address, place.path.parent, self.world.files)
                return (self.read_table(sheet, caption or described),)
            source = linked_figure(address, place, self.world.files)
        if not caption and any(isinstance(node, Math | Cite) for node in described):
            caption = described
        alt = plain_text(described)
        slug = element.get("id") or (source.place.path.stem if source else "")
        pixels = re.fullmatch(r"(\d{1,5})(px)?", element.get("width", ""))
        width = int(pixels[1]) * 0.75 if pixels else None
        return (Picture(caption, source, alt, place, slug, inline=True, width=width),)

    def _math(self, tex: str, display: bool) -> Math:
        tex = tex.strip()
        return Math(tex, display, self.locator.find(tex))

    def _heading(self, element: Html) -> Heading:
        place, children = self._place(element), self._children(element)
        slug = element.get("id") or slugify(plain_text(children))
        repeats = self._slugs[slug]
        self._slugs[slug] += 1
        slug = f"{slug}-{repeats}" if repeats else slug
        return Heading(children, int(element.tag[1]), slug, place=place)

    def _footnote(self, name: str) -> Prose:
        if name in self._called or name not in self._notes:
            return (Footnote((), name),)
        self._called.add(name)
        resume = self.locator
        self.locator = copy(resume)
        note = Footnote(self._children(self._notes[name]), name)
        self.locator = resume
        return (note,)


def _rename_repeated_notes(root: Html) -> None:
    """Texts that were pasted together each start again at [^1]. A call means the next such note."""
    notes = Counter(root.xpath("//@data-note"))
    passed: Counter[str] = Counter()
    for element in root.xpath("//*[@data-note or @data-call]"):
        attribute = "data-note" if element.get("data-note") else "data-call"
        if notes[name := element.get(attribute)] > 1:
            element.set(attribute, f"{name} {min(passed[name], notes[name] - 1)}")
            passed[name] += attribute == "data-note"


def slugify(text: str) -> str:
    """The anchor that GitHub gives a heading."""
    return re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")


def _standing_alone(children: Prose) -> Prose:
    """Pictures with no words around them are figures, and not part of a line."""
    content = [node for node in children if not _is_blank(node)]
    if not any(isinstance(node, Picture) for node in content):
        return ()
    if not all(isinstance(node, Picture | Anchor) for node in content):
        return ()
    return tuple(replace(n, inline=False) if isinstance(n, Picture) else n for n in content)


def _is_blank(node: Node) -> bool:
    return not node.strip() if isinstance(node, str) else node == Element((), "br")


def _attributes(element: Html) -> tuple[tuple[str, str], ...]:
    kept = [
        (name, element.get(name))
        for name in ("colspan", "rowspan", "start")
        if whole_number(element, name) is not None
    ]
    placing = f"{element.tag} {element.get('align', '')} {element.get('style', '')}"
    if side := re.search(r"(?:^| |text-align: ?)(center|right)\b", placing):
        kept.append(("class", side[1]))
    elif "task-list-item" in element.get("class", ""):
        kept.append(("class", "task"))
    return tuple(kept)
