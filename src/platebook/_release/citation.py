"""Write CITATION.cff, which cites the release, and references.bib, which lists what it cites."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, replace

import yaml

from platebook._base.diagnostics import Report
from platebook._base.world import World
from platebook._citations.authors import people_in
from platebook._citations.links import find_doi, is_web
from platebook._document.book import Book
from platebook._document.citation import CitableWork, Reference, printed_name
from platebook._document.license import license_url, spdx_id
from platebook._document.metadata import Metadata
from platebook._document.options import Options
from platebook._poster.map.read import read_chart
from platebook._poster.source import is_map

_NAME_PARTS = ("given-names", "name-particle", "family-names", "name-suffix")
# For each kind of BibTeX entry, CFF's type and its field for the venue.
_TYPES = {
    "article": ("article", "journal"),
    "inproceedings": ("conference-paper", "collection-title"),
    "book": ("book", "publisher"),
    "techreport": ("report", "institution"),
    "phdthesis": ("thesis", "institution"),
    "mastersthesis": ("thesis", "institution"),
}


def citation_cff(metadata: Metadata) -> str:
    """Write Citation File Format 1.2.0.

    Its top level cannot have the type `book`, so that type goes in the preferred citation.
    """
    license, url = spdx_id(metadata.license), license_url(metadata.license)
    cited = metadata.cited_as
    own = cited if cited and cited.title == metadata.title and cited.kind == "misc" else None
    doi = metadata.doi or (own.doi if own else "")
    address = metadata.url or (own.url if own else "")
    work = {
        "title": metadata.title,
        "authors": _authors(metadata.typed_authors or (cited.authors if cited else ())),
        "version": metadata.version,
        "date-released": metadata.date and metadata.date.isoformat(),
        "license": license,
        "license-url": not license and url,
        "doi": find_doi({"doi": doi}),
        "url": is_web(address) and address,
    }
    known = {key: value for key, value in work.items() if value}
    year = {"year": metadata.date.year} if metadata.date else {}
    document = {
        "cff-version": "1.2.0",
        "message": "If you use this work, please cite it as below.",
        "type": "dataset",
        **known,
        **({"abstract": metadata.description} if metadata.description else {}),
        "preferred-citation": _other_work(cited)
        if cited and cited.authors and not own
        else {"type": "book", **known, **year},
    }
    return yaml.dump(document, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1000)


class _Dumper(yaml.SafeDumper):
    """Writes a repeated value out again, and quotes whatever YAML 1.2 might read as a number."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.Node:
        style = '"' if text[:1].isdigit() else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def _other_work(work: CitableWork) -> dict[str, object]:
    """The CFF reference for the paper that a collection asks its readers to cite instead."""
    kind, venue = _TYPES.get(work.kind, ("generic", "collection-title"))
    start, _, end = re.sub(" ?[-–]+ ?", "-", work.pages).partition("-")
    fields = {
        "type": kind,
        "title": work.title,
        "authors": _authors(work.authors),
        "publisher": work.publisher,
        "collection-title" if venue == "publisher" and work.publisher else venue: work.venue,
        "volume": work.volume,
        "issue": work.issue,
        "start": start,
        "end": end,
        "year": work.year,
        "version": work.version,
        "doi": find_doi({"doi": work.doi}),
        "url": is_web(work.url) and work.url,
    }
    entities = ("publisher", "institution")
    return {key: {"name": v} if key in entities else v for key, v in fields.items() if v}


def _authors(authors: Iterable[str]) -> list[dict[str, str]]:
    records = []
    for author in authors:
        people = [dict(zip(_NAME_PARTS, astuple(p), strict=True)) for p in people_in(author)]
        for record in people or [{"name": printed_name(author)}]:
            records.append({key: value for key, value in record.items() if value})
    return [record for index, record in enumerate(records) if record not in records[:index]]


def bibliography(books: Sequence[Book], world: World) -> str:
    """The BibTeX entries that these books and their maps cite, sorted by key."""
    entries = {work.key: work.bibtex for book in books for work in _cited_works(book, world)}
    return "\n".join(entries[key] for key in sorted(entries))


def _cited_works(book: Book, world: World) -> Iterator[Reference]:
    if book.poster and is_map(book.poster):
        # Its errors were already reported when the map was drawn.
        quiet = replace(world, report=Report())
        chart = read_chart(book.poster, book, Options(), book.metadata.lang, quiet)
        yield from chart.works if chart else ()
    yield from (book.references[key] for key in book.cited_keys & book.references.keys())
