"""Apply a style to the works of one edition: sort them, and render their cites and entries."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from platebook._base.diagnostics import SourceError
from platebook._citations.csl.disambiguation import disambiguate
from platebook._citations.csl.locale import Locale
from platebook._citations.csl.render import Disambiguation, Renderer
from platebook._citations.csl.style import CslNode, Style
from platebook._citations.csl.text import decorate, finish, join

Work = Mapping[str, Any]
_PLAIN = Disambiguation()
_SORTED_AS: dict[type, str] = {list: "names", dict: "date"}


@dataclass(frozen=True)
class RenderedCite:
    """What stands for one work between a citation's brackets."""

    text: str
    authors: str
    has_locator: bool


class Processor:
    """`works` are CSL-JSON by key, in order of first citation. `sort_lang` is used for sorting."""

    def __init__(self, style: Style, works: Mapping[str, Work], lang: str, sort_lang: str):
        self._style, self._locales = style, cache(partial(Locale, style))
        self.locale, self._sort_locale = self._locales(lang), self._locales(sort_lang)
        self._renderer = partial(Renderer, style, self.locale)
        self._works = {key: self._completed(work) for key, work in works.items()}
        self._sort_values = cache(self._sort_value)
        self._number(list(works))
        self.keys = self._sorted(list(works), style.bibliography)
        self._number(self.keys)
        self.disambiguations = dict.fromkeys(works, _PLAIN)
        if not style.numeric:
            self.disambiguations = disambiguate(self.keys, style.citation, self._cite)

    def cite(
        self, key: str, label: str = "", locator: str = "", authors: bool = True
    ) -> RenderedCite:
        work = self._works[key] | {"label": label, "locator": locator}
        renderer = self._renderer(self._style.citation, work, self.disambiguations[key])
        renderer.without_authors = not authors
        text = finish(_layout(renderer), self.locale).strip(",;: ")
        return RenderedCite(text, renderer.authors or "", "locator" in renderer.printed)

    def entries(self, langs: Mapping[str, str]) -> dict[str, str]:
        """Render each bibliography entry, without its number, in the language given for its key."""
        part, entries, previous = self._style.bibliography, {}, ""
        dash = part.attributes.get("subsequent-author-substitute")
        for key in self.keys:
            work, locale = self._works[key] | {"citation-number": ""}, self._locales(langs[key])
            renderer = Renderer(self._style, locale, part, work, self.disambiguations[key])
            renderer.repeated = None if dash is None else (previous, dash)
            text = decorate(_layout(renderer).rstrip(), part.child("layout"), locale)
            if (status := work.get("status")) and "status" not in renderer.printed:
                text = join((text, f"{status[0].upper()}{status[1:]}"), ". ") + "."
            entries[key] = finish(text, locale).removeprefix(". ")
            previous = renderer.authors or ""
        return entries

    def sorted_in_citation(self, keys: Sequence[str]) -> list[str]:
        return self._sorted(keys, self._style.citation)

    def _cite(self, key: str, disambiguation: Disambiguation) -> tuple[str, Renderer]:
        renderer = self._renderer(self._style.citation, self._works[key], disambiguation)
        return _layout(renderer), renderer

    def _number(self, keys: Sequence[str]) -> None:
        for number, key in enumerate(keys, 1):
            self._works[key]["citation-number"] = str(number)

    def _completed(self, given: Work) -> dict[str, Any]:
        """Add the variables that CSL derives from others.

        An article number or a status that this style would not print is moved to the page or the
        date, so that it is not lost.
        """
        main_title, colon, _ = given.get("title", "").partition(": ")
        work = {
            "title-short": main_title if colon else "",
            "page-first": re.split("[-–,]", given.get("page", ""))[0],
            "citation-label": _label(given),
        }
        work = {name: value for name, value in work.items() if value} | dict(given)
        spare = {}
        if work["type"] == "article-journal" and "number" in work and "page" not in work:
            spare["number"] = {"page": work["number"], "page-first": work["number"]}
        if "status" in work and "issued" not in work and self._style.by_author_and_date:
            spare["status"] = {"issued": {"literal": work["status"]}}
        for variable, instead in spare.items():
            renderer = self._renderer(self._style.bibliography, work, _PLAIN)
            _layout(renderer)
            if variable not in renderer.printed:
                work = work | instead | {variable: ""}
        return work

    def _sorted(self, keys: Sequence[str], part: CslNode) -> list[str]:
        order = list(keys)
        for sort_key in reversed(part.child("sort").children):
            values = {key: self._sort_values(key, sort_key, part) for key in order}
            order.sort(key=values.__getitem__, reverse=sort_key.get("sort") == "descending")
            order.sort(key={key: not value for key, value in values.items()}.__getitem__)
        return order

    def _sort_value(self, key: str, sort_key: CslNode, part: CslNode) -> str:
        work = self._works[key]
        tag = _SORTED_AS.get(type(work.get(sort_key.get("variable"))), "text")
        whole_names = CslNode("name", {"et-al-min": "0", "form": "long"})
        node = CslNode(tag, sort_key.attributes, (whole_names,) * (tag == "names"))
        renderer = Renderer(self._style, self._sort_locale, part, work, _PLAIN, sort_key)
        return _sortable(_rendered(renderer, CslNode("key", children=(node,))))


def _layout(renderer: Renderer) -> str:
    return _rendered(renderer, renderer.part.child("layout"))


def _rendered(renderer: Renderer, node: CslNode) -> str:
    try:
        return renderer.children(node)
    except RecursionError:
        message = "a macro of the citation style calls itself"
        raise SourceError(message, "remove that call") from None


def _label(work: Work) -> str:
    """Four letters of the authors' names, and two digits of the year: StBa18."""
    names = [n.get("family") or n["literal"] for n in work.get("author") or work.get("editor", ())]
    names = names[:4] or [work.get("title", "")]
    widths = ((4,), (2, 2), (2, 1, 1), (1, 1, 1, 1))[len(names) - 1]
    year = work.get("issued", {}).get("date-parts", [[""]])[0][0]
    return "".join(name[:width] for name, width in zip(names, widths, strict=True)) + str(year)[2:]


def _sortable(text: str) -> str:
    """Accented letters sort beside their plain forms, and numbers by value."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    words = re.sub(r"[^\w ,]", "", letters.translate(str.maketrans("øłđı", "oldi"))).strip()
    return re.sub(r"\d+", lambda number: number[0].zfill(12), words.replace(",", "\t"))
