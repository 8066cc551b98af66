"""A CSL file, checked and read into plain nodes."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from lxml import etree

from platebook._base.diagnostics import SourceError

_HINT = "name an independent CSL 1.0 style"
_SOURCES_OF_TEXT = {"variable", "macro", "term", "value"}


@dataclass(frozen=True, eq=False)
class CslNode:
    """An element of a style or a locale."""

    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: tuple["CslNode", ...] = ()
    text: str = ""
    line: int = 1

    @classmethod
    def parse(cls, data: bytes) -> "CslNode":
        return cls._of(etree.fromstring(data.lstrip(), etree.XMLParser(resolve_entities=False)))

    @classmethod
    def _of(cls, element: etree._Element) -> "CslNode":
        attributes = {_local(name): str(value) for name, value in element.items()}
        children = tuple(cls._of(child) for child in element if isinstance(child.tag, str))
        line = element.sourceline if isinstance(element.sourceline, int) else 1
        return cls(_local(element.tag), attributes, children, element.text or "", line)

    def get(self, name: str, default: str = "") -> str:
        return self.attributes.get(name, default)

    def all(self, tag: str) -> list["CslNode"]:
        return [child for child in self.children if child.tag == tag]

    def child(self, tag: str) -> "CslNode":
        """The last child of that name, or else an empty one."""
        return found[-1] if (found := self.all(tag)) else CslNode(tag)

    def without(self, *names: str) -> "CslNode":
        """A copy in which these attributes are empty."""
        return replace(self, attributes=self.attributes | dict.fromkeys(names, ""))

    def walk(self) -> Iterator["CslNode"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Style:
    def __init__(self, data: bytes):
        try:
            self.root = root = CslNode.parse(data)
        except etree.XMLSyntaxError as error:
            message = f"the citation style is not well-formed XML: {error.msg}"
            raise SourceError(message, _HINT, error.lineno or 1) from None
        self.macros = {macro.get("name"): macro for macro in root.all("macro")}
        self.citation, self.bibliography = root.child("citation"), root.child("bibliography")
        self._check()
        cited = self.citation.child("layout")
        self.numeric = self._prints(cited, "citation-number")
        self.places_year_suffix = self._prints(root, "year-suffix")
        self.for_notes = root.get("class") == "note"
        self.by_author_and_date = self._prints(cited, "issued") and not self.for_notes
        self.built_in = root.child("info").child("id").text.startswith("platebook-")

    def _prints(self, start: CslNode, variable: str) -> bool:
        """Whether `start`, or a macro that it calls, names the variable."""
        macros, waiting = dict(self.macros), [start]
        while waiting:
            for node in waiting.pop().walk():
                if node.get("variable") == variable:
                    return True
                if macro := macros.pop(node.get("macro"), None):
                    waiting.append(macro)
        return False

    def _check(self) -> None:
        if self.root.tag != "style":
            raise SourceError("this is not a CSL citation style", _HINT)
        for link in self.root.child("info").all("link"):
            if link.get("rel") == "independent-parent":
                hint = f"use that one: {link.get('href')}"
                raise SourceError("this citation style only points to another", hint, link.line)
        for part in (self.citation, self.bibliography):
            if not part.all("layout"):
                raise SourceError(f"the citation style has no {part.tag} layout", _HINT)
        for node in self.root.walk():
            if (name := node.attributes.get("macro")) is not None and name not in self.macros:
                message = f"the citation style has no macro {name!r}"
                raise SourceError(message, "define it, or correct the name", node.line)
            if node.tag == "text" and not _SOURCES_OF_TEXT & node.attributes.keys():
                hint = "give it a variable, macro, term or value"
                raise SourceError("a <text> of the citation style prints nothing", hint, node.line)


def _local(name: str | bytes) -> str:
    return str(name).rpartition("}")[2]
