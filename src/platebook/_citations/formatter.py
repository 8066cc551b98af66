"""Format the citations and references of one edition: order, numbers, brackets and links."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby

from platebook._citations.csl.processor import Processor
from platebook._citations.csl.style import Style
from platebook._citations.csl.text import join
from platebook._citations.formatting import CODES, merged, to_runs, unformatted
from platebook._citations.links import links, place_links
from platebook._citations.localization import Localizer, language
from platebook._citations.syntax import split_locator
from platebook._document.citation import (
    Citation,
    Citations,
    CiteItem,
    PrintedWork,
    Reference,
    Rich,
    StyledText,
)
from platebook._text.scripts import has_han

_EAST_ASIAN = ("zh", "ja", "ko")


def apply_style(
    citations: Sequence[Citation], works: Sequence[Reference], style: bytes, lang: str
) -> Citations:
    """Format with the CSL file `style`. `works` are the cited ones, in order of first citation."""
    formatter = _Formatter(Style(style), lang, works)
    return Citations(
        {citation: formatter.citation(citation) for citation in citations},
        formatter.entries(),
        {key: formatter.short(key) for key in formatter.numbers},
    )


class _Formatter:
    def __init__(self, style: Style, lang: str, works: Sequence[Reference]):
        self._style, self._lang, self._localizer = style, lang, Localizer(lang)
        self._numeric, self._layout = style.numeric, style.citation.child("layout")
        self._western = "en" if language(lang) in _EAST_ASIAN else lang
        self._works = {work.key: work for work in works}
        data = {
            work.key: {"URL": work.url, **work.csl} if work.csl["type"] == "article" else work.csl
            for work in works
        }
        self._processor = Processor(style, data, lang, self._western)
        self._cite, self._term = cache(self._processor.cite), self._processor.locale.term
        self.numbers = {key: number for number, key in enumerate(self._processor.keys, 1)}

    def citation(self, citation: Citation) -> Rich:
        if not citation.narrative:
            return self._bracketed(citation.items)
        runs: list[StyledText] = []
        for item in citation.items:
            runs.append(StyledText(self._localizer.punctuate("; ") if runs else ""))
            runs += self._narrative(item)
        return merged(*runs)

    def entries(self) -> tuple[PrintedWork, ...]:
        langs = {
            key: self._lang if has_han(work.csl.get("title", "")) else self._western
            for key, work in self._works.items()
        }
        return tuple(self._entry(*each) for each in self._processor.entries(langs).items())

    def short(self, key: str) -> str:
        suffix = self._processor.disambiguations[key].year_suffix
        year = self._year(key) or self._term("no date", "short")
        gap = "-" if suffix and not year[-1:].isdecimal() else ""
        return self._authors(key) + self._localizer.punctuate(", ") + year + gap + suffix

    def _entry(self, key: str, text: str) -> PrintedWork:
        work = self._works[key]
        if self._style.built_in:  # CSL cannot put the Chinese 第 before an edition's number.
            text = re.sub(r"(?<=\. )(\d+) 版", r"第 \1 版", text)
        if not text:  # Some styles list no letters or manuscripts, but a citation needs its target.
            text = join((self.short(key), work.csl.get("title", "")), ". ")
        work_links = links(work.csl.get("DOI", ""), work.arxiv, work.csl.get("URL", ""))
        label = f"[{self.numbers[key]}]" if self._numeric else ""
        runs, _ = place_links(to_runs(text), links("", "", work.csl.get("URL", "")))
        return PrintedWork(key, label, *place_links(runs, work_links))

    def _year(self, key: str) -> str:
        csl = self._works[key].csl
        issued = csl.get("issued", {"literal": csl.get("status", "")})
        years = dict.fromkeys(str(day[0] or "") for day in issued.get("date-parts", ()))
        return "–".join(years) or str(issued["literal"])

    def _authors(self, key: str) -> str:
        """The authors as a sentence names them, following the style if its citations have names."""
        csl, conjunction = self._works[key].csl, f" {self._term('and')} "
        if not (people := csl.get("author") or csl.get("editor")):
            return str(csl.get("title", key))
        parts = ("literal", "non-dropping-particle", "family")
        names = [" ".join(name[part] for part in parts if part in name) for name in people]
        if not self._numeric and (styled := unformatted(self._cite(key).authors)):
            text = styled if any("&" in n for n in names) else styled.replace(" & ", conjunction)
        elif len(names) > 2 or names[1:] == ["others"]:
            text = f"{names[0]} {self._term('et-al')}"
        else:
            text = conjunction.join(names)
        return self._localizer.punctuate(text)

    def _narrative(self, item: CiteItem) -> Rich:
        rest = self._bracketed([replace(item, prefix="", suppress_author=True)])
        authors = "" if item.suppress_author else self._authors(item.key)
        gap = " " if authors and rest and not rest[0].text.startswith("（") else ""
        lead_in = StyledText(self._localizer.lead_in(item.prefix, authors))
        return merged(lead_in, StyledText(authors, href=f"#ref-{item.key}"), StyledText(gap), *rest)

    def _bracketed(self, items: Sequence[CiteItem]) -> Rich:
        annotated = any(item.prefix or item.locator for item in items)
        if len(items) > 1 and not any(item.prefix for item in items):
            keys = self._processor.sorted_in_citation([item.key for item in items])
            items = sorted(dict.fromkeys(items), key=lambda item: keys.index(item.key))
        if not (first := self._item(items[0])) and len(items) == 1:
            return ()
        opening, delimiter, closing = self._punctuation(first, annotated)
        collapse = "" if annotated else self._style.citation.get("collapse")
        if self._numeric and collapse == "citation-number":
            cites = self._in_ranges(items)
        elif not self._numeric and collapse.startswith("year"):
            cites = self._by_author(items)
        else:
            cites = [self._item(item) for item in items]
        return merged(StyledText(opening), *_joined(cites, delimiter), StyledText(closing))

    def _in_ranges(self, items: Sequence[CiteItem]) -> list[Rich]:
        """Collapse three or more consecutive numbers into a range: 1–3."""
        cites = []
        for _, row in groupby(enumerate(items), lambda at: self.numbers[at[1].key] - at[0]):
            each = [self._item(item) for _, item in row]
            cites += [_joined([each[0], each[-1]], "–")] if each[2:] else each
        return cites

    def _by_author(self, items: Sequence[CiteItem]) -> list[Rich]:
        """Group the works of one author under one name: Reed 2010, 2012."""
        groups: dict[str, list[Rich]] = {}
        for item in items:
            group = groups.setdefault(self._cite(item.key).authors or item.key, [])
            group.append(self._item(replace(item, suppress_author=True) if group else item))
        delimiter = self._localizer.punctuate(
            self._style.citation.get("cite-group-delimiter", ", ")
        )
        return [_joined(group, delimiter) for group in groups.values()]

    def _punctuation(self, first: Rich, annotated: bool) -> tuple[str, str, str]:
        opening, closing = self._layout.get("prefix").strip(), self._layout.get("suffix").strip()
        delimiter = self._layout.get("delimiter") or ("; " if not self._numeric else ", ")
        if first and first[-1].text.endswith("]") and self._numeric and not opening:
            return "", delimiter, ""  # Each cite has brackets of its own.
        if not opening:  # Note and superscript styles are printed inline, so they need brackets.
            opening, closing = "[]" if self._numeric else "()"
        if annotated:  # In "[1, p. 2, 4]", nobody could tell what the 4 is.
            delimiter = "; "
        if self._numeric and not annotated:
            return opening, delimiter, closing
        punctuate = self._localizer.punctuate
        return punctuate(opening), punctuate(delimiter), punctuate(closing)

    def _item(self, item: CiteItem) -> Rich:
        """Format one cited work. If the style does not print its locator, that is added as
        typed."""
        # Chinese puts words on both sides of a number, which CSL's labels cannot.
        label, places, rest = split_locator("" if self._localizer.chinese else item.locator)
        authors = self._numeric or not item.suppress_author
        cite = self._cite(item.key, label, places, authors)
        if not cite.has_locator:
            cite = self._cite(item.key, "", "", authors)
            locator = self._localizer.locator(item.locator)
            rest = locator and self._localizer.punctuate(", ") + locator
        if not unformatted(text := cite.text):
            text = self.short(item.key) if authors else self._year(item.key)
        text = self._localizer.punctuate(text)
        opening = closing = ""
        if self._numeric and (found := re.fullmatch(rf"[{CODES}]*\[([^][]*)\][{CODES}]*", text)):
            opening, text, closing = "[", found[1], "]"
        return merged(
            StyledText(opening + self._localizer.lead_in(item.prefix, unformatted(text))),
            *to_runs(text, href=f"#ref-{item.key}"),
            StyledText(rest + closing),
        )


def _joined(cites: Sequence[Rich], delimiter: str) -> Rich:
    return tuple(run for cite in cites for run in (StyledText(delimiter), *cite))[1:]
