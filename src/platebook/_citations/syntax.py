"""Pandoc's citation syntax: what stands between the brackets of `[see @key, p. 3; @other]`."""

import re
from dataclasses import replace

from platebook._document.citation import Citation, CiteItem
from platebook._text.scripts import HAN

# Chinese is written without spaces, so it may touch a key on either side. A Latin letter
# before the @ makes an e-mail address, and a slash a path.
_LETTER = rf"[^\W{HAN}]"
_BARE_KEY = rf"[{HAN}]\w*(?:[:.+/-]\w+)*|{_LETTER}+(?:[:.#$%&+?<>~/-]{_LETTER}+)*"
_KEY = re.compile(
    rf"(?<!{_LETTER})(?<![\\/@-])(?P<suppress>-?)@"
    rf"(?:\{{(?P<braced>[^{{}}\s]+)\}}|(?P<bare>{_LETTER}+(?![第图表式])[{HAN}]+\d\w*|{_BARE_KEY}))"
)
_COMMAS = " ,，、"
_LABELS = {
    "page": r"pp?\.?|pages?",
    "chapter": r"ch(?:aps?)?\.|chapters?",
    "section": r"secs?\.|sections?|§§?",
    "paragraph": r"paras?\.|paragraphs?|¶¶?",
    "figure": r"figs?\.|figures?",
    "table": r"tab\.|tables?",
    "equation": r"eq[ns]?\.|equations?",
    "volume": r"vols?\.|volumes?",
    "part": r"pts?\.|parts?",
    "book": r"bks?\.|books?",
    "appendix": r"apps?\.|appendix",
    "line": r"ll?\.|lines?",
    "note": r"nn?\.|notes?",
}
_PLACE = r"(?:[A-Z]?\d+(?:[.:]\d+)*[a-z]*|[ivxlc]+|[IVXLC]+)\b"
_LOCATOR = re.compile(
    rf"(?i:{'|'.join(f'(?P<{name}>{label})' for name, label in _LABELS.items())}|(?=\d))"
    rf"\s*(?P<places>{_PLACE}(?:(?:--?|–|, ){_PLACE})*)(?P<rest>$|[,;:] .*)"
)


def parse_citation(text: str) -> Citation | None:
    """The citation that `text` spells, or None when it is something else."""
    items: list[CiteItem] = []
    for part in re.split("[;；]", " ".join(text.split()).rstrip(";；")):
        if found := _items(part):
            items += found
        elif items and items[-1].locator:
            items[-1] = replace(items[-1], locator=f"{items[-1].locator}; {part.strip()}")
        else:
            return None
    return Citation(tuple(items))


def split_locator(text: str) -> tuple[str, str, str]:
    """CSL's label, the numbers, and what follows: `pp. 3-5, note` is `page`, `3-5` and `, note`."""
    if not (found := _LOCATOR.fullmatch(text)):
        return "", "", text
    label = next((name for name in _LABELS if found[name]), "page")
    return label, re.sub("--?", "–", found["places"]), found["rest"]


def _items(part: str) -> list[CiteItem]:
    """The items between two semicolons. There is usually one, but `@a, @b` gives two."""
    keys = list(_KEY.finditer(part))
    ends = [*(key.start() for key in keys[1:]), len(part)]
    return [
        CiteItem(
            key["braced"] or key["bare"],
            prefix=part[: key.start()].strip() if key is keys[0] else "",
            locator=part[key.end() : end].strip(_COMMAS),
            suppress_author=bool(key["suppress"]),
        )
        for key, end in zip(keys, ends, strict=False)
    ]
