"""A BibTeX or biblatex entry as a reference with CSL data."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from pybtex.exceptions import PybtexError

from platebook._base.diagnostics import Report, SourceError
from platebook._citations.bibtex import BibEntry
from platebook._citations.dates import parse_date
from platebook._citations.latex import braced_words, to_text
from platebook._citations.links import find_arxiv, find_doi, find_url, links, verbatim
from platebook._citations.names import parse_names
from platebook._citations.public_fields import public_entry
from platebook._document.citation import Reference

T = TypeVar("T")

_KINDS = {
    "article-journal": "article",
    "book": "book mvbook collection mvcollection proceedings mvproceedings reference manual",
    "chapter": "inbook incollection bookinbook",
    "dataset": "dataset",
    "entry-encyclopedia": "inreference",
    "manuscript": "unpublished",
    "paper-conference": "inproceedings conference",
    "pamphlet": "booklet",
    "patent": "patent",
    "periodical": "periodical",
    "report": "techreport report",
    "software": "software",
    "standard": "standard",
    "thesis": "phdthesis mastersthesis thesis",
    "webpage": "online electronic www",
}
_TYPE_BY_KIND = {kind: csl for csl, kinds in _KINDS.items() for kind in kinds.split()}
_GENRES = {
    "phdthesis": "PhD thesis",
    "mastersthesis": "Master’s thesis",
    "mathesis": "Master’s thesis",
    "techreport": "Technical report",
    "resreport": "Research report",
    "patentus": "U.S. patent",
    "patenteu": "European patent",
    "patentuk": "British patent",
    "patentde": "German patent",
    "patentfr": "French patent",
}
_STATES = {"inpress": "in press", "inpreparation": "in preparation", "prepublished": "preprint"}
_LANGUAGES = re.compile(r"(?i)(?:en|eng|(?:us|uk)?english|american|british|canadian|australian)\b")
_ALIASES = {"journaltitle": "journal", "eprinttype": "archiveprefix", "location": "address"}
_SOURCES = {
    "title": ("title",),
    "container-title": ("journal", "booktitle"),
    "title-short": ("shorttitle",),
    "container-title-short": ("shortjournal",),
    "collection-title": ("series",),
    "event-title": ("eventtitle",),
    "event-place": ("venue",),
    "publisher": ("publisher", "school", "institution", "howpublished", "organization"),
    "publisher-place": ("address",),
    "original-publisher": ("origpublisher",),
    "original-publisher-place": ("origlocation",),
    "volume": ("volume",),
    "number": ("number", "issue"),
    "number-of-volumes": ("volumes",),
    "chapter-number": ("chapter",),
    "page": ("pages",),
    "number-of-pages": ("pagetotal",),
    "edition": ("edition",),
    "version": ("version",),
    "genre": ("type",),
    "note": ("note",),
    "status": ("pubstate",),
    "ISBN": ("isbn",),
    "ISSN": ("issn",),
}
_ROLES = {role: role for role in ("author", "editor", "translator")}
_ROLES["container-author"] = "bookauthor"
_DATES = {"accessed": "urldate", "original-date": "origdate", "event-date": "eventdate"}
_SUBTITLES = {"title": "subtitle", "container-title": "booksubtitle"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_ARXIV_VENUE = re.compile(r"(?:arxiv|corr|eprint arxiv)\b", re.IGNORECASE)
_ARXIV_NOTE = re.compile(r"arxiv(?: preprint arxiv)?:\s*\S+(?: \[.*?\])?", re.IGNORECASE)


def to_reference(record: BibEntry, report: Report) -> Reference:
    fields = {_ALIASES.get(name, name): value for name, value in record.fields.items()}
    doi, arxiv, url = find_doi(fields), find_arxiv(fields), find_url(fields)

    def warn(field: str, message: str, hint: str) -> None:
        report.warning(record.place.at(record.line_of(field)), message, hint, "bibtex")

    def read(field: str, convert: Callable[[str], T]) -> T:
        try:
            return convert(fields.get(field, ""))
        except (SourceError, PybtexError) as error:
            hint = error.hint if isinstance(error, SourceError) else "simplify its braces"
            raise SourceError(f"{field}: {error}", hint, record.line_of(field)) from None

    for field in ("howpublished", "note"):
        fields[field] = _without_link(fields.get(field, ""), url)
    csl: dict[str, Any] = {"type": _TYPE_BY_KIND.get(record.kind, "document")}
    for variable, sources in _SOURCES.items():
        csl[variable] = next(filter(None, (read(field, to_text) for field in sources)), "")
    for variable, field in _ROLES.items():
        csl[variable] = read(field, partial(parse_names, warn=partial(warn, field)))
    for variable, field in _SUBTITLES.items():
        csl[variable] = ": ".join(filter(None, (csl[variable], read(field, to_text))))
    for variable, field in _DATES.items():
        csl[variable] = parse_date(read(field, _date_text))
    issued = read("date", _date_text) or read("year", to_text)
    csl["issued"] = parse_date(issued, fields.get("month", ""))
    titles = (field for field in fields if field.endswith("title") and field != "sorttitle")
    if braced := [words for field in titles for words in read(field, braced_words)]:
        csl["custom"] = {"keep-case": braced}
    if language := fields.get("langid") or fields.get("language"):
        csl["language"] = "en" if _LANGUAGES.match(language) else language
    _tidy(csl, record.kind)
    main_title = ": ".join(filter(None, (read(f"main{t}", to_text) for t in ("title", "subtitle"))))
    _assign_container_fields(csl, main_title, read("eid", to_text))
    if record.kind == "article" and fields.get("entrysubtype") in ("magazine", "newspaper"):
        csl["type"] = f"article-{fields['entrysubtype']}"
    if arxiv:
        _tidy_preprint(csl)
    if "doi" in fields and not doi:
        warn("doi", f"{fields['doi']!r} is not a DOI", "a DOI looks like 10.1000/xyz")
    if "url" in fields and not url:
        warn("url", f"{fields['url']!r} is not a web address", "start it with https://")
    csl = {name: value for name, value in (csl | {"DOI": doi, "URL": url}).items() if value}
    best = next((run.href for run in links(doi, arxiv, url)), None)
    return Reference(record.key, record.place, csl, best, arxiv, public_entry(record))


def _without_link(tex: str, url: str) -> str:
    """The entry's link is printed after its text, so the text need not repeat it."""

    def drop(found: re.Match[str]) -> str:
        return "" if verbatim(found[0]).rstrip(".,;") == url else found[0]

    return re.sub(r"\\url\{[^{}]*\}|(?<!\{)https?://[^\s{}]+", drop, tex).strip(" ,:")


def _date_text(tex: str) -> str:
    """Keep biblatex's tilde after a date, which means "about" and would become a space."""
    return to_text(re.sub(r"(?<=\d)~(?=/|$)", "?", tex))


def _assign_container_fields(csl: dict[str, Any], main_title: str, article_number: str) -> None:
    """Which of CSL's variables a number or a title fills depends on what the work is part of."""
    if csl["type"] == "article-journal":
        csl["issue"], csl["number"] = csl["number"], article_number
    elif csl["collection-title"] and csl["type"] in ("book", "chapter", "paper-conference"):
        csl["collection-number"], csl["number"] = csl["number"], ""
    if csl["type"] != "article-journal":
        csl["page"] = csl["page"] or article_number
    if csl["type"] == "book" and csl["container-title"] == csl["title"]:
        csl["container-title"] = ""  # BibTeX needs it twice, for the chapters to inherit.
    if main_title:
        whole = "container-title" if csl["container-title"] else "title"
        csl["volume-title"], csl[whole] = csl[whole], main_title


def _tidy(csl: dict[str, Any], kind: str) -> None:
    csl["genre"] = _GENRES.get(csl["genre"] or kind, csl["genre"])
    csl["page"] = re.sub(r"\s*[-–—]+\s*", "-", csl["page"])
    edition = re.sub(r"(?i)(?<=\d)(?:st|nd|rd|th)\b| ed(?:ition|\.)?$", "", csl["edition"]).lower()
    edition = str(_ORDINALS.index(edition) + 1) if edition in _ORDINALS else edition
    csl["edition"] = edition if edition.isdecimal() else csl["edition"]
    csl["status"] = _STATES.get(csl["status"].lower(), csl["status"])
    if csl["type"] in ("chapter", "entry-encyclopedia") and not csl["container-title"]:
        csl["type"] = "book"
    if csl["version"]:
        csl["note"] = re.sub(rf"^Version {re.escape(csl['version'])}(?:\. |$)", "", csl["note"])


def _tidy_preprint(csl: dict[str, Any]) -> None:
    """Give every arXiv preprint the same form, since each exporter fills other fields for it."""
    csl["note"] = _ARXIV_NOTE.sub("", csl["note"]).strip(" ,")
    venue = csl["container-title"] or csl["publisher"]
    if _ARXIV_VENUE.match(venue) or (not venue and csl["type"] in ("document", "webpage")):
        for variable in ("container-title", "volume", "issue", "number", "page"):
            csl[variable] = ""
        csl.update(type="article", publisher="arXiv", genre="")
