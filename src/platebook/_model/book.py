"""One edition of a book, as read from its sources."""

import datetime
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from platebook._base.diagnostics import Place
from platebook._model.citation import Imprint, Reference, printed_name
from platebook._model.guides import Guides
from platebook._model.license import license_url
from platebook._model.prose import Cite, Element, Math, Picture, Prose, find_all, plain_text

STATUSES = ("draft", "sourced", "computed")
LEVELS = ("basic", "intermediate", "advanced")
# The colon keeps these apart from the ids of plates and chapters.
REFERENCES, HOW_TO_CITE = "book:references", "book:how-to-cite"


@dataclass(frozen=True, kw_only=True)
class Entry:
    """Anything with a line in the contents. Its id is a named destination in the PDF."""

    id: str
    number: str
    title: Prose
    place: Place
    body: Prose = ()
    short: str = ""

    @property
    def name(self) -> Prose:
        """What cross-references call it."""
        return (self.short,) if self.short else self.title

    @property
    def prose(self) -> Prose:
        """All its content, in reading order."""
        return (*self.title, *self.body)


@dataclass(frozen=True, kw_only=True)
class Chapter(Entry):
    """Running text, with as many pages and figures as it needs."""


@dataclass(frozen=True, kw_only=True)
class Topic(Chapter):
    """A heading of a collection with its text and figure. It shares pages with its neighbors."""


@dataclass(frozen=True, kw_only=True)
class CitingNote(Chapter):
    """A collection's own section on how to cite it."""


@dataclass(frozen=True)
class ListedWork:
    """An item of a typed reference list. Without a number, it is a block between the items."""

    number: str
    text: Prose


@dataclass(frozen=True, kw_only=True)
class Planned(Entry):
    """A plate that has a number and a name, and no page yet."""


@dataclass(frozen=True, kw_only=True)
class Plate(Entry):
    """One page, one figure, one idea."""

    picture: Picture
    lede: Prose = ()
    status: str = ""
    level: str = ""
    prerequisites: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    checked_against: tuple[str, ...] = ()
    foldout: bool = False
    translated_from: str = ""
    """In a translation, the `wording` of the original when it was translated."""
    wording: str = ""
    """A short hash of all the words in this file."""
    same: tuple[str, ...] = ()
    """In a translation, the labels and fields that are left in the original's words on purpose."""
    places: Mapping[str, Place] = field(default_factory=dict)
    """Where each field of the front matter stands, and each label, as `labels.KEY`."""

    @property
    def prose(self) -> Prose:
        return (*self.title, *self.lede, self.picture, *self.body)

    @property
    def is_bare(self) -> bool:
        """Nothing but a title and a figure."""
        return not (self.lede or self.body or self.status or self.prerequisites or self.sources)

    @property
    def step_lists(self) -> list[Element]:
        return [node for node in self.body if isinstance(node, Element) and node.tag == "ol"]

    @property
    def steps(self) -> list[Prose]:
        """The sentence of each numbered step."""
        items = (item for steps in self.step_lists for item in steps.children)
        return [item.children for item in items if isinstance(item, Element)]

    def place_of(self, key: str) -> Place:
        return self.places.get(key, self.place)


@dataclass(frozen=True, kw_only=True)
class Part(Entry):
    """A run of plates and chapters. One without a title has no opening page."""

    entries: tuple[Entry, ...]

    @property
    def written(self) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if not isinstance(entry, Planned))


@dataclass(frozen=True, kw_only=True)
class Identity:
    """What a title page says. An unknown field is empty, never guessed."""

    name: str
    """The stem of output files."""
    lang: str
    title: str
    subtitle: str = ""
    typed_authors: tuple[str, ...] = ()
    """With the braces that mark a family name or an organisation."""
    version: str = ""
    license: str = ""
    date: datetime.date | None = None
    url: str = ""
    doi: str = ""
    description: str = ""
    cited_as: Imprint | None = None
    """The work that a collection asks its readers to cite."""

    @property
    def authors(self) -> tuple[str, ...]:
        return tuple(map(printed_name, self.typed_authors))

    @property
    def license_url(self) -> str:
        """Empty if it is not known, or if the license is given by its address already."""
        url = license_url(self.license)
        return "" if url == self.license else url

    @property
    def license_with_url(self) -> str:
        return f"{self.license} ({self.license_url})" if self.license_url else self.license

    @property
    def address(self) -> str:
        """Where to find the work."""
        return self.url or (self.doi and f"https://doi.org/{self.doi}")

    @property
    def imprint(self) -> Imprint | None:
        """What citing it takes, if that much is known."""
        if self.cited_as or not (self.title and self.authors):
            return self.cited_as
        year = self.date.year if self.date else None
        known = (self.version, year, self.license, self.url, self.doi)
        return Imprint(self.title, self.typed_authors, *known, key=self.name)


@dataclass(frozen=True, kw_only=True)
class Book:
    identity: Identity
    place: Place
    """Its book.toml, or else the file or folder that it was read from."""
    folder: Path | None = None
    """The folder of its book.toml. None for a collection that was not written as a book."""
    parts: tuple[Part, ...] = ()
    front: tuple[Entry, ...] = ()
    back: tuple[Entry, ...] = ()
    colophon: Prose = ()
    cover: Picture | None = None
    guides: Guides = field(default_factory=Guides)
    references: Mapping[str, Reference] = field(default_factory=dict)
    listed_works: tuple[ListedWork, ...] = ()
    """A collection's numbered references, which print as they were typed."""
    citation_style: str | bytes = "numeric"
    """The name of one of our styles, or the content of a CSL file."""
    paper: str = "A4"
    minimum_text_size: float = 7.5
    poster: Path | None = None
    """The data file or diagram that `platebook poster` draws."""
    macros: Math | None = None
    """The definitions in book.toml."""
    elsewhere: tuple[Entry, ...] = ()
    """Entries that `--only` or `--select` left out. References to them print unlinked."""
    taken_from: Identity | None = None
    """For a selection, the book that it was taken from."""
    excerpt: bool = False
    """A few pages alone, with no cover or contents."""
    credited: bool = False
    """Whether each page names the book, its authors and its license, since it will travel alone."""

    @property
    def whole(self) -> Identity:
        """The work that a copy of any of these pages must credit."""
        return self.taken_from or self.identity

    @property
    def whole_title(self) -> str:
        return self.taken_from.title if self.taken_from else ""

    def entries(self) -> Iterator[Entry]:
        """Parts, plates, chapters and planned plates, in reading order."""
        yield from self.front
        for part in self.parts:
            if part.title and part.written:
                yield part
            yield from part.entries
        yield from self.back

    @property
    def plates(self) -> list[Plate]:
        return [entry for entry in self.entries() if isinstance(entry, Plate)]

    @property
    def prose(self) -> Prose:
        cover = (self.cover,) if self.cover else ()
        text = (node for entry in self.entries() for node in entry.prose)
        works = (node for work in self.listed_works for node in work.text)
        return (*cover, *self.colophon, *self.guides.prose, *text, *works)

    @property
    def cited_keys(self) -> set[str]:
        """Of the works that its text cites, and of its plates' sources."""
        in_text = {item.key for cite in find_all(Cite, self.prose) for item in cite.citation.items}
        return in_text.union(*(plate.sources for plate in self.plates))

    @property
    def pictures(self) -> list[Picture]:
        return find_all(Picture, self.prose)

    def with_entries(self, change: Callable[[Entry], Entry]) -> "Book":
        """A copy with `change` applied to every entry inside and outside its parts."""
        return replace(
            self,
            front=tuple(map(change, self.front)),
            parts=tuple(replace(p, entries=tuple(map(change, p.entries))) for p in self.parts),
            back=tuple(map(change, self.back)),
        )


def label(entry: Entry) -> str:
    return f"{entry.number} {plain_text(entry.title)}".strip()
