"""BibTeX's and biblatex's dates as CSL dates."""

import re
from typing import Any

from pybtex.database.input.bibtex import month_names

_DATE = re.compile(r"(?<!\d)(\d{4})(?!\d)(?:[-/](\d\d?)(?:[-/](\d\d?))?\b)?")
_MONTHS = {name: number for number, name in enumerate(month_names, 1)}


def parse_date(date: str, month: str = "") -> dict[str, Any]:
    """Parse `2020-05-03`, `1984/1986`, `1984--1986`, `1984/` or `1850~`. Words become a literal."""
    if not (first := _DATE.search(date)):
        return {"literal": date} if date else {}
    months = re.findall(r"[a-z]+", month.lower()) or re.findall(r"\d+", month)[:1]
    numbers = [int(m[:3]) if m.isdecimal() else _MONTHS.get(m[:3], 0) for m in months] or [0]
    days, rest = [_parts(first, numbers[0])], date[first.end() :]
    if (dash := re.match(r"[~?%]? ?[-/–—]+ ?", rest)) and (last := _DATE.match(rest, dash.end())):
        days.append(_parts(last, numbers[-1]))
    elif rest in ("/", "/..", "–"):
        days.append([0])
    elif not first[2] and 0 < numbers[0] < numbers[-1]:
        days.append(_parts(first, numbers[-1]))
    return {"date-parts": days} | ({"circa": True} if re.match(r"[~?%]", rest) else {})


def _parts(date: re.Match[str], month: int) -> list[int]:
    year, month, day = int(date[1]), int(date[2] or month), int(date[3] or 0)
    return [year] if not 1 <= month <= 12 else [year, month, day] if day else [year, month]
