"""What the templates of the reading paths, the glossary and the index show."""

from typing import Any

from platebook._document.guides import Term
from platebook._text.collation import by_initial
from platebook._writers.html import Writer
from platebook._writers.plate import named_entries


def paths_context(writer: Writer) -> dict[str, Any]:
    paths = [
        {
            "title": path.title,
            "description": writer.html(path.description),
            "assumes": named_entries(path.assumes, writer),
            "stops": named_entries(path.stops, writer),
        }
        for path in writer.edition.book.guides.paths
    ]
    return {"paths": paths}


def glossary_context(writer: Writer) -> dict[str, Any]:
    book = writer.edition.book
    lang, terms = book.metadata.lang, book.guides.glossary

    def row(term: Term) -> dict[str, Any]:
        return {
            "name": term.names[lang],
            "translations": [(code, name) for code, name in term.names.items() if code != lang],
            "meaning": writer.html(term.meaning),
            "anchors": book.anchors(term.explained_in),
        }

    groups = by_initial(terms, lambda term: term.sort_as or term.names[lang], lang)
    return {
        "groups": [(initial, [row(term) for term in group]) for initial, group in groups],
        "defines": any(term.meaning for term in terms),
    }


def index_context(writer: Writer) -> dict[str, Any]:
    book = writer.edition.book
    return {"groups": by_initial(book.index, lambda entry: entry.sort_as, book.metadata.lang)}
