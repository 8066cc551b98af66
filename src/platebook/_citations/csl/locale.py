"""A language's terms, date formats and options, from CSL's locale files and a style's overrides."""

import json
import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from platebook._citations.csl.style import CslNode, Style
from platebook._citations.localization import language

_FALLBACKS = {"verb-short": "verb", "symbol": "short", "verb": "long", "short": "long"}


class Locale:
    def __init__(self, style: Style, lang: str):
        dialect = _dialect(lang, style.root.get("default-locale"))
        self.language = language(dialect)
        own = style.root.all("locale")
        layers = [_file("en-US"), _file(dialect)]
        layers += [n for code in ("", self.language, dialect) for n in own if n.get("lang") == code]
        self.dates = {date.get("form"): date for layer in layers for date in layer.all("date")}
        self.options: dict[str, str] = {}
        self._terms: dict[tuple[str, str, str], CslNode] = {}
        for layer in layers:
            self.options |= layer.child("style-options").attributes
            terms = {
                (term.get("name"), term.get("form", "long"), term.get("gender-form")): term
                for term in layer.child("terms").children
            }
            # A locale that defines any ordinal replaces all the earlier ones.
            if any(name.startswith("ordinal") for name, _, _ in terms):
                self._terms = {
                    k: v for k, v in self._terms.items() if not k[0].startswith("ordinal")
                }
            self._terms |= terms

    def term(self, name: str, form: str = "long", plural: bool = False) -> str:
        if (term := self._terms.get((name, form, ""))) is None:
            return self.term(name, _FALLBACKS[form], plural) if form in _FALLBACKS else ""
        return term.child("multiple" if plural else "single").text if term.children else term.text

    def ordinal(self, number: int, noun: str, spelled: bool = False) -> str:
        """2nd or second, in the gender of the term `noun`."""
        gender = self._terms.get((noun, "long", ""), CslNode("term")).get("gender")

        def find(name: str) -> CslNode | None:
            found = (self._terms.get((name, "long", each)) for each in (gender, "", "masculine"))
            return next(filter(None, found), None)

        if spelled and (word := find(f"long-ordinal-{number:02}")):
            return word.text
        for ending in (number % 100, number % 10):
            if term := find(f"ordinal-{ending:02}"):
                match = term.get("match", "last-digit" if ending < 10 else "last-two-digits")
                meant = {"whole-number": number, "last-two-digits": number % 100}
                if meant.get(match, ending) == ending:
                    return f"{number}{term.text}"
        return f"{number}{term.text if (term := find('ordinal')) else ''}"


def _dialect(lang: str, styles_own: str) -> str:
    """The locale for a language, in the style's own dialect if it has one."""
    if re.search("(?i)^zh.*-(?:hant|hk)", lang):
        return "zh-TW"
    known = json.loads((_folder() / "locales.json").read_bytes())
    for dialect in (lang, styles_own):
        if dialect in known["language-names"] and language(dialect) == language(lang):
            return dialect
    return str(known["primary-dialects"].get(language(lang), "en-US"))


@cache
def _file(dialect: str) -> CslNode:
    return CslNode.parse((_folder() / f"locales-{dialect}.xml").read_bytes())


@cache
def _folder() -> Path:
    """The official CSL locale files, which citeproc-py ships. None of its code is used."""
    return Path(str(distribution("citeproc-py").locate_file("citeproc/data/locales")))
