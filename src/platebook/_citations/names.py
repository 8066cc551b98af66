"""BibTeX name lists as CSL names."""

import re
from collections.abc import Callable

from pybtex.bibtex.utils import split_name_list, split_tex_string
from pybtex.database import Person

from platebook._citations.latex import to_text
from platebook._text.scripts import HAN

Name = dict[str, str]
OTHERS: Name = {"literal": "others"}

_ET_AL = re.compile(rf"(?:,? (?:and )?et\.?[ ~]al\.?|(?<=[{HAN}])[,，、 ]*等)$")
_SUFFIX = re.compile(r"(?:Jr|Sr)\.?|II|III|IV")
_HAN_NAMES = re.compile(f"[{HAN}·,，、;； ]+")
_DOUBLE_SURNAMES = "欧阳 司马 诸葛 上官 东方 皇甫 尉迟 公孙 慕容 令狐 夏侯 司徒 宇文 长孙 端木"
_COLLECTIVES = ("Team", "Collaboration", "Consortium", "Contributors", "AI")
_BIBLATEX_PARTS = {
    "family": "family",
    "given": "given",
    "prefix": "non-dropping-particle",
    "suffix": "suffix",
}


def parse_names(tex: str, warn: Callable[[str, str], None]) -> list[Name]:
    names = []
    for written in split_name_list(_ET_AL.sub(" and others", tex)):
        parts = split_tex_string(written, ",", filter_empty=True)
        if written in ("others", "等"):
            names.append(OTHERS)
        elif _HAN_NAMES.fullmatch(written):
            names += [{"literal": name} for name in _chinese_names(written)]
        elif re.search(r"\bfamily\s*=", written):
            names.append(_labelled(parts))
        elif len(parts) > 2 and not any(_SUFFIX.fullmatch(to_text(part)) for part in parts):
            warn(f"commas seem to separate the names in {written!r}", 'put "and" between names')
            names += [_name([part]) for part in parts]
        elif parts:
            names.append(_name(parts))
    # arXiv exports "OpenAI and : and ..." for a team and its members.
    return [name for name in names if re.search(r"[^\s:,.;]", "".join(name.values()))]


def _chinese_names(written: str) -> list[str]:
    """`周, 志华` is one name, and `张三, 李四` two."""
    parts = re.findall(f"[{HAN}·]+", written)
    surname_first = len(parts) == 2 and (len(parts[0]) == 1 or parts[0] in _DOUBLE_SURNAMES.split())
    return ["".join(parts)] if surname_first or any(len(part) == 1 for part in parts) else parts


def _labelled(parts: list[str]) -> Name:
    """Parse biblatex's extended name format: `family=Hasselt, given=Hado, prefix=van`."""
    pairs = (map(str.strip, part.partition("=")) for part in parts)
    name = {_BIBLATEX_PARTS[k]: to_text(value) for k, _, value in pairs if k in _BIBLATEX_PARTS}
    return name if name.get("family") else {"literal": " ".join(name.values())}


def _name(parts: list[str]) -> Name:
    parts, suffix = _without_suffix(parts)
    person = Person(", ".join([parts[0], " ".join(parts[1:])]) if parts[1:] else parts[0])
    given, particle, family = (
        to_text(" ".join(words))
        for words in (person.bibtex_first_names, person.prelast_names, person.last_names)
    )
    if not (given and family) or family in _COLLECTIVES:
        return {"literal": " ".join(filter(None, (given, particle, family, suffix)))}
    if _HAN_NAMES.fullmatch(family + given):
        return {"literal": family + given if parts[1:] else given + family}
    name = {"family": family, "given": given, "non-dropping-particle": particle, "suffix": suffix}
    return {part: text for part, text in name.items() if text}


def _without_suffix(parts: list[str]) -> tuple[list[str], str]:
    """Take "Jr." from wherever it was put, and drop the number that DBLP gives namesakes."""
    words = [split_tex_string(re.sub(r" 0\d{3}$", "", part)) for part in parts]
    suffix = ""
    for part in words:
        if part and sum(map(len, words)) > 2 and _SUFFIX.fullmatch(part[-1].strip("{}")):
            suffix = part.pop().strip("{}")
    return [" ".join(part) for part in words if part] or parts, suffix
