"""What the templates of the References and of "How to cite" show."""

from typing import Any

from platebook._document.book import REFERENCES, CitingNote
from platebook._document.nodes import CodeBlock, Link, Quote, find_all
from platebook._writers.html import Writer
from platebook._writers.typography import rich_html


def reference_rows(writer: Writer) -> list[dict[str, Any]]:
    """The works cited from BibTeX or, failing those, the list that the authors typed.

    An excerpt keeps only the typed works that its pages cite or link to.
    """
    book = writer.edition.book
    cited_at, links = book.cited_at, {link.url for link in find_all(Link, book.prose)}
    whole = not book.excerpt or f"#{REFERENCES}" in links
    rows = [
        (work.key, work.label, rich_html(work.text), [rich_html((link,)) for link in work.links])
        for work in book.works
    ] or [
        (work.number, f"[{work.number}]", writer.html(work.text), [])
        for work in book.listed_works
        if whole or work.number in cited_at or f"#ref-{work.number}" in links
    ]
    return [
        {"key": key, "label": label, "text": text, "links": links, "cited_at": cited_at.get(key)}
        for key, label, text, links in rows
    ]


def citing_note(writer: Writer) -> dict[str, Any]:
    """The authors' own note on citing, and whether it makes our citation and BibTeX redundant."""
    note = next((e for e in writer.edition.book.back if isinstance(e, CitingNote)), None)
    body = note.body if note else ()
    forms = len(find_all(CodeBlock, body)) + len(find_all(Quote, body))
    return {"note": writer.html(body), "spelled_out": forms > 1}
