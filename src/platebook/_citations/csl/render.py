"""Render one work with one layout or sort key of a style."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from platebook._citations.csl.case import keep_case, sentence_case
from platebook._citations.csl.dates import date_sort_key, format_date
from platebook._citations.csl.locale import Locale
from platebook._citations.csl.names import Name, NameFormat
from platebook._citations.csl.numbers import format_number, format_pages, is_numeric, is_plural
from platebook._citations.csl.style import CslNode, Style
from platebook._citations.csl.text import curl_quotes, decorate, join

_CONDITIONS = (
    *("type", "variable", "is-numeric", "is-uncertain-date"),
    *("locator", "position", "disambiguate"),
)
# Each is rendered by the method of `Renderer` that has its name.
_RENDERING_ELEMENTS = ("text", "group", "names", "date", "label", "number")
_INHERITED_AS = {"name-form": "form", "name-delimiter": "delimiter"}


@dataclass(frozen=True)
class Disambiguation:
    """What is added to a work's citation to tell it from another's."""

    names: int = 0
    """How many names are shown, at least."""
    expanded: tuple[int, ...] = ()
    """The level of expansion of each name in turn: 0, `INITIALS` or `GIVEN_NAMES`."""
    condition: bool = False
    """Whether the style's own `disambiguate` branches apply."""
    year_suffix: str = ""


@dataclass
class Renderer:
    """Renders once. Afterwards, `printed` lists the variables used and `authors` has the names."""

    style: Style
    locale: Locale
    part: CslNode
    """The style's <citation> or <bibliography>."""
    work: Mapping[str, Any]
    disambiguation: Disambiguation
    sort_key: CslNode | None = None
    without_authors: bool = False
    repeated: tuple[str, str] | None = None
    """The authors of the entry before, and what is printed if these are the same."""

    def __post_init__(self) -> None:
        self.printed: list[str] = []
        self.authors: str | None = None
        self.author_names: tuple[NameFormat, Sequence[Name]] | None = None
        self._first_list = ""
        self._called = 0
        self._substituted: CslNode | None = None
        self._suppressed: set[str] = set()
        self._pending_suffix = (
            "" if self.style.places_year_suffix else self.disambiguation.year_suffix
        )
        self._english = self.work.get("language", self.locale.language).startswith("en")
        self._subsequent = self.style.for_notes and self.part.tag == "citation"

    def children(self, node: CslNode, delimiter: str = "") -> str:
        return join([self._render(child) for child in self._chosen(node)], delimiter)

    def _chosen(self, node: CslNode) -> Iterator[CslNode]:
        """The children, with the branch that applies in place of each <choose>."""
        for child in node.children:
            if child.tag != "choose":
                yield child
            elif branch := next(filter(self._applies, child.children), None):
                yield from self._chosen(branch)

    def _applies(self, branch: CslNode) -> bool:
        tests = (
            self._holds(condition, value)
            for condition, values in branch.attributes.items()
            if condition in _CONDITIONS
            for value in values.split()
        )
        match = branch.get("match", "all")
        if match == "all" and self.work["type"] in branch.get("type").split():
            # No work has two types, so a style that lists several means any of them.
            return self._applies(branch.without("type"))
        return all(tests) if match == "all" else any(tests) == (match == "any")

    def _holds(self, condition: str, value: str) -> bool:
        match condition:
            case "type":
                return bool(self.work["type"] == value)
            case "variable":
                return bool(self.work.get(value))
            case "is-numeric":
                return is_numeric(str(self.work.get(value, "")))
            case "is-uncertain-date":
                return isinstance(date := self.work.get(value), dict) and "circa" in date
            case "locator":
                return self.work.get("label") == value
            case "position":
                here = "subsequent" if self._subsequent else "first"
                return self.part.tag == "citation" and value == here
        return self.disambiguation.condition

    def _render(self, node: CslNode) -> str:
        if node.tag not in _RENDERING_ELEMENTS:
            return ""
        return decorate(getattr(self, f"_{node.tag}")(node), node, self.locale, self._english)

    def _number(self, node: CslNode) -> str:
        name = node.get("variable")
        return format_number(self._variable(name), node.get("form", "numeric"), name, self.locale)

    def _take(self, variable: str, kind: type) -> Any:
        """Look up a variable and note its use. One that replaced the authors is not printed
        again."""
        self._called += 1
        value = self.work.get(variable)
        if not value or not isinstance(value, kind) or variable in self._suppressed:
            return kind()
        self.printed.append(variable)
        if self._substituted:
            self._suppressed.add(variable)
        return value

    def _group(self, node: CslNode) -> str:
        """Render a <group> or a macro, which is left out if all the variables it calls are empty.

        A group that prints something counts as a variable for the group around it.
        """
        called, printed = self._called, len(self.printed)
        text = self.children(node, node.get("delimiter"))
        if not text or (self._called > called and len(self.printed) == printed):
            return ""
        self.printed.append("")
        return text

    def _text(self, node: CslNode) -> str:
        if name := node.get("macro"):
            return self._group(self.style.macros[name])
        if name := node.get("term"):
            term = self.locale.term(name, node.get("form", "long"), node.get("plural") == "true")
            return join((term, self._year_suffix()), "-") if name == "no date" else term
        if name := node.get("variable"):
            return self._variable(name, short=node.get("form") == "short")
        return node.get("value")

    def _variable(self, name: str, short: bool = False) -> str:
        if name == "year-suffix":
            return self.disambiguation.year_suffix
        text: str = self._take(name, str)
        if not text:
            return ""
        if short:
            text = self.work.get(f"{name}-short", text)
        if name == "page" or (name == "locator" and self.work["label"] == "page"):
            dash = self.locale.term("page-range-delimiter")
            return format_pages(text, self.style.root.get("page-range-format"), dash)
        if name == "citation-label":
            return text + self._year_suffix()
        return self._title(name, text) if "title" in name else text

    def _title(self, name: str, text: str) -> str:
        braced = self.work.get("custom", {}).get("keep-case", ())
        text = keep_case(curl_quotes(text), map(curl_quotes, braced))
        # Journals, conferences and series have proper names.
        of_work = name in ("title", "title-short", "volume-title") or (
            name == "container-title" and self.work["type"] == "chapter"
        )
        lowered = of_work and self._english and not self.style.built_in
        return sentence_case(text) if lowered else text

    def _year_suffix(self) -> str:
        """The letter after a year, given only once: it follows the first year that is printed."""
        suffix, self._pending_suffix = self._pending_suffix, ""
        return suffix

    def _date(self, node: CslNode) -> str:
        name = node.get("variable")
        if not (date := self._take(name, dict)):
            return ""
        if self.sort_key:
            return date_sort_key(date, node, self.locale)
        has_year = node.get("form") or any(part.get("name") == "year" for part in node.children)
        suffix = self._year_suffix() if has_year and name == "issued" else ""
        is_shown = has_year or "literal" not in date
        if not (text := format_date(date, node, self.locale, suffix) if is_shown else ""):
            self.printed.pop()
            self._suppressed.discard(name)
        return text

    def _label(self, node: CslNode) -> str:
        name = node.get("variable")
        if not (value := self.work.get(name)) or name in self._suppressed:
            return ""
        term = self.work["label"] if name == "locator" else name
        return self._term(node, term, is_plural(name, str(value)))

    def _term(self, label: CslNode, term: str, several: bool) -> str:
        plural = {"always": True, "never": False}.get(label.get("plural"), several)
        return self.locale.term(term, label.get("form", "long"), plural)

    def _names(self, node: CslNode) -> str:
        first, form = self.authors is None and not self._substituted, node
        # Inside <substitute>, a bare <names> inherits the <name> and <label> of the outer one.
        if self._substituted and not node.all("name"):
            form = replace(node, children=(*self._substituted.children, *node.children))
        roles = {r: names for r in node.get("variable").split() if (names := self._take(r, list))}
        if "editor" in roles and roles["editor"] == roles.get("translator"):
            roles["editortranslator"] = roles.pop("editor")
            del roles["translator"]
        name_format = self._name_format(form)
        if not roles:
            text = self._substitute(node, form)
        elif name_format.node.get("form") == "count":
            return str(sum(len(name_format.shown(names)[0]) for names in roles.values()))
        else:
            inherited = self.part.get("names-delimiter", self.style.root.get("names-delimiter"))
            texts = [self._role(role, names, form, name_format) for role, names in roles.items()]
            text = join(texts, node.get("delimiter", inherited))
        if first and text:
            self.authors = self._first_list or text
            if self.without_authors:
                return ""
            # Only the names are replaced, so a label stays: "———, ed."
            if self.repeated and self.repeated[0] == self.authors:
                dash = self.repeated[1]
                return text.replace(self.authors, dash) if self.authors in text else dash
        return text

    def _role(
        self, role: str, names: Sequence[Name], form: CslNode, name_format: NameFormat
    ) -> str:
        if self.author_names is None:
            self.author_names = name_format, names
            expanded = self.disambiguation.expanded if self.part.tag == "citation" else ()
            text = self._first_list = name_format.list(names, self.disambiguation.names, expanded)
        else:
            text = name_format.list(names)
        if self.sort_key or not form.all("label"):
            return text
        label = form.child("label")
        term = decorate(self._term(label, role, len(names) > 1), label, self.locale)
        tags = [child.tag for child in form.children]
        return join((term, text) if "name" in tags[tags.index("label") :] else (text, term))

    def _substitute(self, node: CslNode, form: CslNode) -> str:
        outer, self._substituted = self._substituted, form
        candidates = node.child("substitute").children
        texts = (self.children(replace(node, children=(each,))) for each in candidates)
        text = next(filter(None, texts), "")
        self._substituted = outer
        return text

    def _name_format(self, form: CslNode) -> NameFormat:
        inherited = self.style.root.attributes | self.part.attributes
        name = form.child("name")
        options = {_INHERITED_AS.get(k, k): v for k, v in inherited.items()} | name.attributes
        for option in ("min", "use-first", "use-last"):
            if self._subsequent and (value := options.get(f"et-al-subsequent-{option}")):
                options[f"et-al-{option}"] = value
            if self.sort_key and (value := self.sort_key.get(f"names-{option}")):
                options[f"et-al-{option}"] = value
        if self.locale.language == "zh" and self.part.tag == "bibliography":
            options.pop("and", None)  # A Chinese list of names has no "and".
        node = CslNode("name", options, name.children)
        return NameFormat(node, form.child("et-al"), self.locale, sorting=bool(self.sort_key))
