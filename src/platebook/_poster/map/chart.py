"""The data of a map in one language, as read from its file."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from platebook._base.diagnostics import Location
from platebook._document.citation import Reference
from platebook._document.figure import FigureSource
from platebook._document.metadata import Metadata
from platebook._text.palette import palette


@dataclass(frozen=True)
class Family:
    id: str
    name: str
    summary: str
    color: str
    place: Location


@dataclass(frozen=True)
class MapMark:
    """An attribute that a method has or lacks. Its symbol identifies it even without color."""

    id: str
    label: str
    symbol: str
    color: str


@dataclass(frozen=True, kw_only=True)
class Method:
    id: str
    name: str
    family: Family
    year: int
    idea: str
    parents: tuple[str, ...]
    changed: str
    marks: tuple[MapMark, ...]
    reference: str
    plate: str
    """The number of its plate in the book."""
    plate_is_written: bool
    rule: str
    on_main_line: bool
    place: Location


@dataclass(frozen=True)
class MapLink:
    parent: str
    child: str
    label: str
    main: bool
    """Whether it is part of the main line, which is drawn bold."""
    color: str
    families: tuple[int, int]
    """The indexes in `Chart.families` of the parent's family and the child's."""

    @property
    def leaves_family(self) -> bool:
        return self.families[0] != self.families[1]

    @property
    def bare(self) -> "MapLink":
        """The same link without its label."""
        return replace(self, label="")


@dataclass(frozen=True)
class Advice:
    when: str
    use: tuple[Method, ...]


@dataclass(frozen=True)
class Inset:
    """A figure beside the map."""

    title: str
    alt: str
    source: FigureSource


@dataclass(frozen=True, kw_only=True)
class Chart:
    metadata: Metadata
    place: Location
    families: tuple[Family, ...]
    marks: tuple[MapMark, ...]
    methods: Mapping[str, Method]
    advice: tuple[Advice, ...]
    inset: Inset | None
    note: str
    works: tuple[Reference, ...]
    """The cited works, in the order of their numbers."""
    book_title: str
    phrases: tuple[tuple[str, Location], ...]
    """Every text that may hold `$math$`, and where it stands."""

    def links(self) -> Iterator[MapLink]:
        for child in self.methods.values():
            for index, parent in enumerate(self.methods[id] for id in child.parents):
                main = child.on_main_line and parent.on_main_line
                color = palette().ink if main else parent.family.color
                families = self.families.index(parent.family), self.families.index(child.family)
                label = "" if index else child.changed
                yield MapLink(parent.id, child.id, label, main, color, families)

    def diff_text(self) -> Iterator[str]:
        """The map's text, one line for each item, for comparing releases."""
        about = self.metadata
        yield from (about.title, about.subtitle, ", ".join(about.authors), about.license)
        yield from (about.url, about.doi, self.note)
        yield from (f"{family.name}: {family.summary}" for family in self.families)
        yield from (mark.label for mark in self.marks)
        for m in self.methods.values():
            parents, marks = (self.methods[id].name for id in m.parents), (k.label for k in m.marks)
            facts = (m.name, str(m.year), m.family.name, m.idea, *parents, m.changed, *marks)
            yield " · ".join(filter(None, (*facts, m.rule, m.reference)))
        yield from (f"{a.when}: {', '.join(m.name for m in a.use)}" for a in self.advice)
        yield from (self.inset.title, self.inset.alt) if self.inset else ()

    def diff_settings(self) -> Iterator[str]:
        """What changes the map's look but not its text, for comparing releases."""
        yield from (family.color for family in self.families)
        yield from (f"{mark.symbol} {mark.color}" for mark in self.marks)
        for m in self.methods.values():
            yield f"{m.on_main_line} {m.plate_is_written and m.plate}"

    def members(self, family: Family) -> list[Method]:
        """In order of year, and otherwise as the data file lists them."""
        members = (method for method in self.methods.values() if method.family == family)
        return sorted(members, key=lambda method: method.year)
