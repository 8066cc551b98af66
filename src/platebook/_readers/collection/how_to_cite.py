"""How a collection asks to be cited in its own text: a BibTeX block."""

import re
from dataclasses import replace

from platebook._base.diagnostics import Location, Report
from platebook._citations import imprint_from_bibtex
from platebook._document.book import HOW_TO_CITE, Chapter, CitingNote
from platebook._document.citation import CitableWork
from platebook._document.nodes import CodeBlock, Heading, find_all, plain_text
from platebook._readers.collection.sections import anchors_in, section_end, with_nested_levels

# A heading such as "Citation", "How to cite" or "引用", with any number or emoji around it.
_TITLE = re.compile(
    r"[\W\d]*((how to |please )?cit(e|ing|ations?)( (us|this|our|the)\b.*)?|citing \S+|bibtex"
    r"|(如何|论文)?引用(本\w{1,3}|方式|格式|我们)?)(\W+(citation|bibtex))?\W*",
    re.IGNORECASE,
)
# Words that ask the reader to cite the entry below them.
_REQUEST = re.compile(r"(please|consider) cit|cite (this|us|our|it)\b|引用", re.IGNORECASE)
_ENTRY = re.compile(r"\s*@[A-Za-z]+\s*\{")


def take_citation(
    chapter: Chapter, report: Report
) -> tuple[Chapter, CitableWork | None, CitingNote | None]:
    """Find the BibTeX entry that a README asks readers to cite.

    A section on citing moves to "How to cite". An entry anywhere else stays, and is copied there.
    """
    body, place = chapter.body, chapter.place
    for index, node in enumerate(body):
        if isinstance(node, Heading) and _TITLE.fullmatch(plain_text(node.children)):
            end = section_end(body, index)
            codes = find_all(CodeBlock, body[index:end])
            if cited := next(filter(None, (_entry(c, place, report) for c in codes)), None):
                text = (*anchors_in((node,)), *with_nested_levels(body[index + 1 : end]))
                note = CitingNote(id=HOW_TO_CITE, number="", title=(), place=place, body=text)
                return replace(chapter, body=body[:index] + body[end:]), cited, note
    for index, node in enumerate(body):
        if not isinstance(node, CodeBlock):
            continue
        is_requested = _REQUEST.search(plain_text(body[index - 1 : index]))
        if is_requested and (cited := _entry(node, place, report)):
            return chapter, cited, None
    return chapter, None, None


def _entry(code: CodeBlock, place: Location, report: Report) -> CitableWork | None:
    if not _ENTRY.match(code.text):
        return None
    if (cited := imprint_from_bibtex(code.text, place.path)) is None:
        report.note(f"A BibTeX block in {place.path.name} cannot be read, and prints as typed.")
    return cited
