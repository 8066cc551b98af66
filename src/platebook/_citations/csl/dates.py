"""Dates, and ranges of dates."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from platebook._citations.csl.locale import Locale
from platebook._citations.csl.style import CslNode
from platebook._citations.csl.text import decorate, join

_UNITS = ("year", "month", "day")
_Day = Mapping[str, int]


def format_date(date: Mapping[str, Any], node: CslNode, locale: Locale, year_suffix: str) -> str:
    if "literal" in date:
        return "-".join(filter(None, (date["literal"], year_suffix)))
    parts, delimiter = _parts(node, locale)
    days = [dict(zip(_UNITS, each, strict=False)) for each in date["date-parts"]]
    start, end = days[0], days[-1]
    parts = [part for part in parts if part.get("name") in start | end]

    def printed(day: _Day, chosen: Sequence[CslNode], suffix: str = "") -> str:
        texts = (decorate(_part(day, part, locale, suffix), part, locale) for part in chosen)
        return join(texts, delimiter)

    shown = {part.get("name"): part for part in parts}
    largest = next((u for u in _UNITS if u in shown and start.get(u) != end.get(u)), None)
    if largest is None:
        return printed(start, parts, year_suffix)
    # What the two ends share is printed once: 3–5 May 2020.
    ranged = [i for i, p in enumerate(parts) if p.get("name") in _UNITS[_UNITS.index(largest) :]]
    low, high = ranged[0], ranged[-1] + 1
    before, both, after = parts[:low], parts[low:high], parts[high:]
    first = printed(start, [*both[:-1], both[-1].without("suffix")])
    last = printed(end, [both[0].without("prefix"), *both[1:]], year_suffix)
    span = first + shown[largest].get("range-delimiter", "–") + last
    texts = printed(start, before, year_suffix), span, printed(end, after, year_suffix)
    return join(texts, delimiter)


def date_sort_key(date: Mapping[str, Any], node: CslNode, locale: Locale) -> str:
    """A sort key from the date parts that `node` prints, or from all if it names none."""
    shown = {part.get("name") for part in _parts(node, locale)[0]} or set(_UNITS)
    days = (dict(zip(_UNITS, each, strict=False)) for each in date.get("date-parts", ()))
    keys = ("".join(f"{day.get(u, 0) * (u in shown):04}" for u in _UNITS) for day in days)
    return " ".join(keys) or str(date["literal"])


def _parts(node: CslNode, locale: Locale) -> tuple[list[CslNode], str]:
    """The element's own parts and delimiter, or those of the locale's format that it names."""
    if (localized := locale.dates.get(node.get("form"))) is None:
        return node.all("date-part"), node.get("delimiter")
    own = {part.get("name"): part.attributes for part in node.children}
    wanted = node.get("date-parts", "year-month-day").split("-")
    parts = [
        replace(part, attributes=part.attributes | own.get(part.get("name"), {}))
        for part in localized.children
        if part.get("name") in wanted
    ]
    return parts, localized.get("delimiter")


def _part(day: _Day, part: CslNode, locale: Locale, year_suffix: str) -> str:
    unit, form = part.get("name"), part.get("form")
    if not (number := day.get(unit)):
        return ""
    if unit == "year":
        return (f"{number % 100:02}" if form == "short" else str(number)) + year_suffix
    if form == "numeric-leading-zeros":
        return f"{number:02}"
    if unit == "month" and form != "numeric":
        return locale.term(f"month-{number:02}", form or "long")
    only_first = locale.options.get("limit-day-ordinals-to-day-1") == "true"
    if form == "ordinal" and (number == 1 or not only_first):
        return locale.ordinal(number, f"month-{day['month']:02}")
    return str(number)
