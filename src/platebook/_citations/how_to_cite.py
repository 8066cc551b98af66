"""How to cite the book itself: a formatted citation, and a BibTeX entry that survives copying."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from urllib.parse import quote

from platebook._citations.authors import Person, people_in, write_person, write_whole
from platebook._citations.formatting import merged, one_line
from platebook._citations.links import find_doi, is_web, links
from platebook._citations.localization import Localizer
from platebook._document.citation import (
    CitableWork,
    Reference,
    Rich,
    SelfCitation,
    StyledText,
    printed_name,
)
from platebook._text.scripts import columns, has_han, is_east_asian

_COLUMNS = 78
_INDENT = " " * 4
# BibTeX counts even an escaped brace when it balances them, so braces are written as commands.
_ESCAPES = {character: f"\\{character}" for character in "&%$#_"} | {
    "{": r"\textbraceleft{}",
    "}": r"\textbraceright{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "\\": r"\textbackslash{}",
    "`": r"\textasciigrave{}",
    "@": "{@}",
}
_VENUE_FIELDS = {
    "article": "journal",
    "inproceedings": "booktitle",
    "book": "publisher",
    "techreport": "institution",
    "phdthesis": "school",
    "mastersthesis": "school",
}
_KINDS = {"article-journal": "article", "paper-conference": "inproceedings", "book": "book"}


def self_citation(imprint: CitableWork, lang: str) -> SelfCitation:
    return SelfCitation(_text(imprint, Localizer(lang).chinese), imprint.bibtex or _bibtex(imprint))


def imprint_of(work: Reference, typed: str) -> CitableWork:
    """The work of a BibTeX entry that a collection asks to be cited by."""
    csl = work.csl
    return CitableWork(
        title=csl["title"],
        authors=tuple(map(_from_csl, csl.get("author", ()))),
        version=csl.get("version", ""),
        year=csl.get("issued", {}).get("date-parts", [[None]])[0][0],
        url=csl.get("URL") or work.url or "",
        doi=csl.get("DOI", ""),
        venue=csl.get("container-title") or csl.get("publisher", ""),
        bibtex=typed.strip(),
        kind=_KINDS.get(csl["type"], "misc"),
        volume=csl.get("volume", ""),
        issue=csl.get("issue", ""),
        pages=csl.get("page", ""),
    )


def _from_csl(name: Mapping[str, str]) -> str:
    if whole := name.get("literal"):
        return "et al." if whole == "others" else write_whole(whole)
    parts = ("given", "non-dropping-particle", "family", "suffix")
    return write_person(Person(*(name.get(part, "") for part in parts)))


def _text(imprint: CitableWork, chinese: bool) -> Rich:
    title, version = one_line(imprint.title), one_line(imprint.version)
    names = [printed_name(author) for author in _authors(imprint)]
    if chinese or len(names) < 2 or names[-1] == "et al.":
        authors = ", ".join(names)
    else:
        authors = f"{', '.join(names[:-1])}{',' * (len(names) > 2)} and {names[-1]}"
    edition = version and f"{'版本' if chinese else 'Version'} {version}"
    issue = imprint.issue and f"({imprint.issue})"
    numbers = ":".join(filter(None, (imprint.volume + issue, _pages(imprint, "–"))))
    source = [one_line(f"{imprint.venue} {numbers}"), one_line(imprint.publisher)]
    if imprint.pages and not imprint.volume + issue:
        source[:1] = one_line(imprint.venue), f"{'pp.' if '–' in numbers else 'p.'} {numbers}"
    facts = [*source, edition, str(imprint.year or "")]
    details = ", ".join(filter(None, facts))
    runs = [
        StyledText(authors and f"{authors}{_full_stop(authors)} "),
        StyledText(title, italic=not has_han(title)),
        StyledText(_full_stop(title) + (details and f" {details}.")),
    ]
    for link in links(_doi(imprint), "", _url(imprint)):
        runs += [StyledText(" "), link]
    return merged(*runs)


def _full_stop(sentence: str) -> str:
    return "" if sentence[-1:] in ".?!。？！" else "."


def _authors(imprint: CitableWork) -> list[str]:
    return list(filter(None, map(one_line, imprint.authors)))


def _pages(imprint: CitableWork, dash: str) -> str:
    return re.sub(" ?[-–]+ ?", dash, one_line(imprint.pages))


def _doi(imprint: CitableWork) -> str:
    return find_doi({"doi": imprint.doi})


def _url(imprint: CitableWork) -> str:
    url = one_line(imprint.url)
    return re.sub(r"[ {}\\]", lambda found: quote(found[0]), url) if is_web(url) else ""


def _bibtex(imprint: CitableWork) -> str:
    version = _escape(imprint.version)
    venue = _VENUE_FIELDS.get(imprint.kind, "howpublished")
    venue = "series" if venue == "publisher" and imprint.publisher else venue
    fields = {
        "author": _braced(" and ".join(map(_author, _authors(imprint)))),
        "title": _joined(
            _escaped_characters(imprint.title), "{{", "}}"
        ),  # Inner braces keep the capitals.
        venue: _braced(_escape(imprint.venue)),
        "volume": _braced(_escape(imprint.volume)),
        "number": _braced(_escape(imprint.issue)),
        "pages": _braced(_escape(_pages(imprint, "-")).replace("-", "--")),
        **({"publisher": _braced(_escape(imprint.publisher))} if imprint.publisher else {}),
        "year": _braced(str(imprint.year or "")),
        "version": _braced(version),
        "note": _braced(version and f"Version {version}"),  # Plain BibTeX has no version field.
        "license": _braced(_escape(imprint.license)),
        "doi": _joined(list(_doi(imprint)), "{", "}"),
        "url": _joined(list(_url(imprint)), "{", "}"),
    }
    lines = [line for name, value in fields.items() if value for line in _wrap(name, value)]
    return "\n".join([f"@{imprint.kind}{{{_key(imprint)},", *lines, "}"])


def _key(imprint: CitableWork) -> str:
    def words(text: str) -> list[str]:
        plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
        return re.findall(r"\w+(?:[:./-]\w+)*", plain)

    from_title = words(imprint.title.lower())[:3] or ["book"]
    return "-".join(words(imprint.key) or [*from_title, *words(imprint.version)])


def _author(author: str) -> str:
    """People are written family name first, the one form in which BibTeX finds every part."""
    if author == "et al.":
        return "others"
    name = printed_name(author)
    if is_east_asian(name) or not (people := people_in(author)):
        return _braced(_escape(name))
    return " and ".join(map(_family_first, people))


def _family_first(person: Person) -> str:
    family = f"{_part(person.particle)} {_part(person.family)}".strip()
    return ", ".join(filter(None, (family, _part(person.suffix), _part(person.given))))


def _part(words: str) -> str:
    return _braced(_escape(words)) if re.search(r",|(?i:\band\b)", words) else _escape(words)


def _escaped_characters(text: str) -> list[str]:
    """Escape each character for LaTeX, and keep `--` and `''` from becoming a dash or a quote."""
    text = one_line(text)
    return [
        _ESCAPES.get(character, character) + "{}" * (character + after in ("--", "''"))
        for character, after in zip(text, f"{text[1:]} ", strict=False)
    ]


def _escape(text: str) -> str:
    return "".join(_escaped_characters(text))


def _braced(text: str) -> str:
    return text and f"{{{text}}}"


def _joined(characters: list[str], opening: str, closing: str) -> str:
    """Wrap a value in braces. A word too long for a line is split, and joined with BibTeX's `#`."""
    room = _COLUMNS - len(f"{_INDENT}{opening}{closing},")
    value, used = "", 0
    for character in characters:
        used = 0 if character == " " else used + columns(character)
        if used > room:
            value, used = f"{value}{closing} # {opening}", columns(character)
        value += character
    return value and f"{opening}{value}{closing}"


def _wrap(name: str, value: str) -> Iterator[str]:
    line = f"  {name:7} ="
    for word in f"{value},".split(" "):
        if columns(f"{line} {word}") > _COLUMNS:
            yield line
            line = _INDENT + word
        else:
            line += f" {word}"
    yield line
