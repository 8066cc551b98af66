"""The one tree that every Markdown dialect is read into."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeAlias, TypeVar

from platebook._base.diagnostics import Place
from platebook._model.citation import Citation
from platebook._model.figure import FigureSource

Node: TypeAlias = "str | Branch | Anchor | Code | Math | Cite | Value"
Prose: TypeAlias = tuple[Node, ...]
N = TypeVar("N")


@dataclass(frozen=True)
class Branch:
    children: Prose


@dataclass(frozen=True)
class Element(Branch):
    """Plain HTML that needs no numbering or lookup. Its tag and attributes are known to be safe."""

    tag: str
    attributes: tuple[tuple[str, str], ...] = ()
    place: Place | None = field(default=None, compare=False, repr=False, kw_only=True)


@dataclass(frozen=True)
class Heading(Branch):
    level: int
    slug: str
    place: Place | None = field(default=None, compare=False, repr=False, kw_only=True)


@dataclass(frozen=True)
class Alert(Branch):
    kind: str


@dataclass(frozen=True)
class Footnote(Branch):
    name: str


@dataclass(frozen=True)
class CrossReference(Branch):
    """A link inside the book. With no children, it prints its target's number and title."""

    slug: str
    place: Place
    file: Path | None = None


@dataclass(frozen=True)
class EquationReference(CrossReference):
    """From `\\eqref` or `\\ref`. Its children are the number, and its slug is the label."""


@dataclass(frozen=True)
class Picture(Branch):
    """A figure. Its children are its caption; `source` is None when it could not be found."""

    source: FigureSource | None
    alt: str
    place: Place
    slug: str = ""
    inline: bool = False
    width: float | None = None
    """The width that the author asked for, in points."""


@dataclass(frozen=True)
class Anchor:
    slug: str


@dataclass(frozen=True)
class Code:
    text: str
    language: str
    place: Place | None = field(default=None, compare=False, repr=False, kw_only=True)


@dataclass(frozen=True)
class Math:
    tex: str
    display: bool
    place: Place
    numbers: tuple["EquationNumber", ...] = ()
    spelled: str = field(default="", compare=False)
    """In a title, its plain characters."""


@dataclass(frozen=True)
class EquationNumber:
    """What stands at the right of a displayed formula, or of one of its rows."""

    text: str
    printed: str | Math
    """With its parentheses. A tag may hold math."""
    row: int | None
    """None for the whole formula, and -1 for its last row."""
    labels: tuple[str, ...]


@dataclass(frozen=True)
class Cite:
    citation: Citation
    typed: str
    place: Place


@dataclass(frozen=True)
class Value:
    """`{{ name }}`: a number that the plate's figure computed."""

    typed: str
    place: Place


def walk(prose: Prose) -> Iterator[Node]:
    """Every node, in reading order."""
    for node in prose:
        yield node
        if isinstance(node, Branch):
            yield from walk(node.children)
        elif isinstance(node, Math):
            yield from (n.printed for n in node.numbers if isinstance(n.printed, Math))


def find_all(kind: type[N], prose: Prose) -> list[N]:
    return [node for node in walk(prose) if isinstance(node, kind)]


def rewrite(prose: Prose, change: Callable[[Node], Node]) -> Prose:
    """A copy with `change` applied to every node, children first."""
    return tuple(
        change(replace(n, children=rewrite(n.children, change)) if isinstance(n, Branch) else n)
        for n in prose
    )


def plain_text(prose: Prose) -> str:
    """The words alone, for outlines, metadata and alt text."""
    return " ".join("".join(map(_words, prose)).split())


def _words(node: Node) -> str:
    match node:
        case str():
            return node
        case Math():
            return node.spelled or node.tex
        case Code(text=text) | Cite(typed=text) | Value(typed=text):
            return text
        case Element(tag="br"):
            return " "
        case Footnote() | Anchor() | Picture():
            return ""
    return "".join(map(_words, node.children))
