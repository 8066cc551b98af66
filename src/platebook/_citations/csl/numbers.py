"""Numbers, and ranges of pages."""

import re

from platebook._citations.csl.locale import Locale
from platebook._text.numbers import roman

_NUMBER = r"[^\W\d]*\d+[^\W\d]*"


def is_numeric(value: str) -> bool:
    return re.fullmatch(rf"{_NUMBER}(?: ?[-–,&] ?{_NUMBER})*", value) is not None


def is_plural(variable: str, value: str) -> bool:
    if variable.startswith("number-of-"):
        return value != "1"
    return re.search(r"(?i)[\divxlc] ?(?:[-–,&]|and) ?(?:[a-z]?\d|[ivxlc]+\b)", value) is not None


def format_number(value: str, form: str, variable: str, locale: Locale) -> str:
    def formatted(digits: re.Match[str]) -> str:
        if form == "roman":
            return roman(int(digits[0]))
        return locale.ordinal(int(digits[0]), variable, spelled=form == "long-ordinal")

    if not is_numeric(value):
        return value
    value = re.sub(r"(?<=\d) ?- ?(?=\d)", "–", value)
    return value if form == "numeric" else re.sub(r"\b\d{1,4}\b", formatted, value)


def format_pages(value: str, form: str, dash: str) -> str:
    """Each range with a dash, and its end as long as the `page-range-format` says."""

    def formatted(found: re.Match[str]) -> str:
        first, last = found[1], found[2]
        if form and first.isdecimal() and last.isdecimal() and len(last) <= len(first):
            last = first[: -len(last)] + last
            last = last[-_digits_kept(first, last, form) :]
        return f"{first}{dash}{last}"

    page = r"[A-Za-z]*\d[\d.:]*[a-z]?|[ivxlcIVXLC]+"
    return re.sub(rf"(?<![\w-])({page}) ?[-–]+ ?({page})(?![\w-])", formatted, value)


def _digits_kept(first: str, last: str, form: str) -> int:
    changed = next((len(last) - i for i, digit in enumerate(last) if digit != first[i]), 1)
    if form.startswith("chicago"):
        if len(first) < 3 or first.endswith("00"):
            return len(last)
        if form != "chicago-16" and len(first) == 4 and changed > 2:
            return len(last)
        return changed if first[-2] == "0" else max(changed, 2)
    return {"minimal": changed, "minimal-two": max(changed, 2)}.get(form, len(last))
