"""DOIs, arXiv identifiers and URLs: finding them in BibTeX fields, and linking to them."""

import re
from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import quote, unquote

from platebook._document.citation import Rich, StyledText

_ARXIV_ID = r"(\d{4}\.\d{4,5}(?:v\d+)?|[a-z-]+(?:\.[a-z]{2})?/\d{7}(?:v\d+)?)(?!\d)"
_ARXIV_MENTION = re.compile(
    rf"(?:arxiv(?:\.org/(?:abs|pdf|html)/|[:./ ]\s*(?:preprint )?)|^abs/){_ARXIV_ID}", re.IGNORECASE
)
_ARXIV_FIELDS = ("journal", "volume", "eid", "url", "doi", "note", "howpublished", "booktitle")
_DOI = r"10\.\d{4,9}(?:\.\d+)*/\S+"


def verbatim(tex: str) -> str:
    """An address without the escapes and braces that exporters put in."""
    tex = re.sub(r"\\(?:url\b|(?=[_%&#$~]))", "", tex)
    return re.sub("[{}]", "", re.sub(r"\\textasciitilde\s*", "~", tex)).strip()


def find_doi(fields: Mapping[str, str]) -> str:
    stated = verbatim(fields.get("doi", ""))
    if found := re.search(rf"doi\.org/({_DOI})", unquote(stated or find_url(fields))):
        return found[1]
    return found[0] if (found := re.search(_DOI, stated)) else ""


def find_arxiv(fields: Mapping[str, str]) -> str:
    archive = verbatim(fields.get("archiveprefix", "")).lower() or "arxiv"
    stated = verbatim(fields.get("arxiv") or fields.get("eprint", "") * (archive == "arxiv"))
    if found := re.match(rf"(?:arxiv:\s*)?{_ARXIV_ID}", stated, re.IGNORECASE):
        return found[1]
    mentions = (_ARXIV_MENTION.search(verbatim(fields.get(name, ""))) for name in _ARXIV_FIELDS)
    return next((found[1] for found in mentions if found), "")


def find_url(fields: Mapping[str, str]) -> str:
    stated = verbatim(fields.get("url", ""))
    stated = f"https://{stated}" if stated.startswith("www.") else stated
    if is_web(stated):
        return stated
    mentions = f"{fields.get('howpublished', '')} {fields.get('note', '')}"
    found = re.search(r"https?://[^\s{}]+", mentions)
    return verbatim(found[0]).rstrip(".,;") if found else ""


def is_web(url: str) -> bool:
    return re.match(r"https?://\S", url, re.IGNORECASE) is not None


def links(doi: str, arxiv: str, url: str) -> Rich:
    """A work's DOI and arXiv links, in that order, or its URL if it has neither."""
    runs = []
    if doi:
        runs.append(StyledText(f"doi:{doi}", href=f"https://doi.org/{quote(doi, safe='/():;')}"))
    if arxiv:
        runs.append(StyledText(f"arXiv:{arxiv}", href=f"https://arxiv.org/abs/{arxiv}"))
    if url and not runs:
        runs.append(StyledText(url, href=url.replace(" ", "%20")))
    return tuple(runs)


def place_links(text: Rich, wanted: Rich) -> tuple[Rich, Rich]:
    """Link the addresses that the style printed. Returns the text, and the links not found in
    it."""
    left_out = []
    for link in wanted:
        name = re.escape(link.text.removeprefix("doi:"))
        address = re.compile(rf"({re.escape(link.href)}|(?:https?://(?:dx\.)?doi\.org/)?{name})")
        if not any(address.search(run.text) for run in text):
            left_out.append(link)
        text = tuple(
            replace(run, text=piece, href=link.href if index % 2 else run.href)
            for run in text
            for index, piece in enumerate(address.split(run.text))
            if piece
        )
    return text, tuple(left_out)
