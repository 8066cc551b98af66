"""A list of names, as a style's <name> element asks for it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from platebook._citations.csl.locale import Locale
from platebook._citations.csl.style import CslNode
from platebook._citations.csl.text import decorate, join
from platebook._citations.formatting import CODES
from platebook._text.scripts import is_east_asian

Name = Mapping[str, str]
INITIALS, GIVEN_NAMES = 1, 2
"""The levels of expansion that tell apart two authors with the same family name."""


@dataclass(frozen=True)
class NameFormat:
    node: CslNode
    """The <name> element, with the attributes that it inherits."""
    et_al: CslNode
    locale: Locale
    sorting: bool = False

    def shown(self, names: Sequence[Name], at_least: int = 0) -> tuple[Sequence[Name], bool]:
        """The names that are printed, and whether any are left out."""
        others = names[-1].get("literal") == "others"
        named = names[:-1] if others else names
        if 0 < self._number("et-al-min") <= len(names):
            kept = named[: max(self._number("et-al-use-first", len(names)), at_least)]
            return kept, len(kept) < len(names)
        return named, others

    def list(self, names: Sequence[Name], at_least: int = 0, expanded: Sequence[int] = ()) -> str:
        """Format the list with `at_least` that many names, each expanded to its level in
        `expanded`."""
        shown, cut = self.shown(names, at_least)
        get = self.node.get
        levels = [*expanded, *[0] * len(names)]
        texts = [self.name(name, index, levels[index]) for index, name in enumerate(shown)]
        if self.sorting or not texts:
            return ",, ".join(texts)
        delimiter = get("delimiter", ", ")
        conjunction = {"text": self.locale.term("and"), "symbol": "&"}.get(get("and"))
        last_too = get("et-al-use-last") == "true" and names[-1].get("literal") != "others"
        if cut and last_too and len(names) > len(shown) + 1:
            text = join((*texts, f"… {self.name(names[-1], len(shown))}"), delimiter)
        elif cut:
            et_al = self.locale.term(self.et_al.get("term", "et-al"))
            gap = delimiter if self._delimited("delimiter-precedes-et-al", shown) else " "
            text = join((join(texts, delimiter), decorate(et_al, self.et_al, self.locale)), gap)
        elif conjunction and texts[1:]:
            gap = delimiter if self._delimited("delimiter-precedes-last", shown[:-1]) else " "
            text = join((join(texts[:-1], delimiter), gap, f"{conjunction} ", texts[-1]))
        else:
            text = join(texts, delimiter)
        return decorate(text, self.node, self.locale)

    def name(self, name: Name, index: int, level: int = 0) -> str:
        family, given = name.get("literal") or name.get("family", ""), name.get("given", "")
        family, given = family.replace("'", "’"), given.replace("'", "’")
        short = self.node.get("form") == "short" and not level
        if "literal" in name or is_east_asian(family):
            return self._affixed("family", self._styled("family", family + given * (not short)))
        if level < GIVEN_NAMES and "initialize-with" in self.node.attributes:
            given = self._initials(given)
        given = _spaced(given, name.get("dropping-particle", "")) * (not short)
        particle = name.get("non-dropping-particle", "")
        suffix = "" if short else name.get("suffix", "")
        given, family = self._styled("given", given), self._styled("family", family)
        particle = self._styled("family", particle)
        if not self.sorting and (short or not self._inverted(name, index)):
            family = self._affixed("family", _spaced(particle, family, suffix))
            return _spaced(self._affixed("given", given), family)
        demotion = self.node.get("demote-non-dropping-particle", "display-and-sort")
        if demotion == "display-and-sort" or (self.sorting and demotion == "sort-only"):
            given = _spaced(given, particle)
        else:
            family = _spaced(particle, family)
        parts = self._affixed("family", family), self._affixed("given", given), suffix
        return join(parts, ", " if self.sorting else self.node.get("sort-separator", ", "))

    def _number(self, attribute: str, default: int = 0) -> int:
        return int(value) if (value := self.node.get(attribute).strip()).isdecimal() else default

    def _inverted(self, name: Name, index: int) -> bool:
        order = self.node.get("name-as-sort-order")
        return "literal" not in name and (order == "all" or (order == "first" and not index))

    def _delimited(self, attribute: str, before: Sequence[Name]) -> bool:
        """Whether the delimiter, and not just a space, follows the names `before`."""
        rule = self.node.get(attribute, "contextual")
        if rule == "after-inverted-name":
            return self._inverted(before[-1], len(before) - 1)
        return rule == "always" or (rule == "contextual" and len(before) > 1)

    def _initials(self, given: str) -> str:
        mark, text = self.node.get("initialize-with"), ""
        whole = self.node.get("initialize") == "false"
        hyphen = "-" * (self.node.get("initialize-with-hyphen") != "false")
        for dash, word, stop in re.findall(r"(-?)([^\s.-]+)(\.?)", given):
            if dash and (hyphen or (whole and word[1:])):
                text = f"{text.rstrip()}-"
            if (whole and word[1:] and not stop) or (word.islower() and text and not dash):
                text += f"{word} " if text[-1:] in ("", " ", "-") else f" {word} "
            elif stop and word[1:] and (whole or not word.isupper()):  # Ph. or Yu.
                text += word + mark
            else:  # "JRR" is three initials.
                letters = word if word.isupper() and len(word) <= 3 else word.lstrip("(“‘\"'")[:1]
                text += "".join(letter.upper() + mark for letter in letters)
        return text.strip()

    def _part(self, name: str) -> CslNode | None:
        return next((part for part in self.node.children if part.get("name") == name), None)

    def _styled(self, part: str, text: str) -> str:
        if (node := self._part(part)) is None:
            return text
        return decorate(text, node.without("prefix", "suffix"), self.locale)

    def _affixed(self, part: str, text: str) -> str:
        node = self._part(part)
        return node.get("prefix") + text + node.get("suffix") if node and text else text


def _spaced(*words: str) -> str:
    """Join words with spaces, except after a particle such as d’ or al-."""
    text = ""
    for word in filter(None, words):
        text += word if text.rstrip(CODES)[-1:] in ("", "'", "’", "-", "\xa0") else f" {word}"
    return text
