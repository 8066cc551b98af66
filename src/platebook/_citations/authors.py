"""The authors of a book: which are people, and the parts of their names.

An author is a text, written as it is spoken. As in BibTeX, braces settle what cannot be guessed:
`{Blue Whale}` is an organisation, and `Gabriel {García Márquez}` has a family name of two words.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from platebook._citations.formatting import one_line
from platebook._document.citation import BRACED_NAME
from platebook._text.scripts import is_east_asian

_PARTICLE = re.compile(
    r"v[ao]n|de[lnrs]?|della|d[aiou]|d[ao]s|l[aeo]s?|te[nr]?|zu[mr]?|het|[’']t|bint?i?|ibn|[ae]l|y"
)
_JOINED_PARTICLE = re.compile(r"^(?:[ae]l-|d[’'])")
_SUFFIX = re.compile(r",? ((?:[JS]n?r|Ph\.?D|M\.?D)\.?|II|III|IV)(?=,|$)")
_ORGANISATION = re.compile(
    r"\b(?:the|and|of|for|project|team|group|labs?|laborato\w+|institut\w*|universi\w+|college"
    r"|school|department|cent(?:er|re)|foundation|society|association|committee|community"
    r"|consortium|collaboration|contributors|authors|developers|research|press|company|corporation"
    r"|academy|agency|council|library|ministry|museum|network|office|organi[sz]ation|software"
    r"|systems|technologies|inc|ltd|llc|gmbh|(?-i:AI)|университет|институт)\b|[\d&@()]",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Person:
    given: str
    particle: str
    family: str
    suffix: str = ""


def write_person(person: Person) -> str:
    """Write a name so that `people_in` reads the same parts back from it."""
    family = f"{{{person.family}}}"
    if is_east_asian(person.family + person.given):
        return family + person.given
    start = " ".join(filter(None, (person.given, person.particle)))
    gap = "" if person.particle.endswith(("'", "’", "-")) else " "
    return f"{start}{gap}{family} {person.suffix}".strip()


def write_whole(name: str) -> str:
    """Put a name in braces, so that it is not split into given and family names."""
    return f"{{{name}}}" if name and not re.search("[{}]", name) else name


def people_in(author: str) -> list[Person]:
    """The people that an author's text names: usually one, and none for an organisation."""
    author = one_line(author)
    if braced := BRACED_NAME.fullmatch(author):
        before, family, after = (part.strip(" ,") for part in braced.groups())
        if not before:
            return [Person(after, "", family)] if after else []
        given, particle = _split_particle(before.split(), str.islower)
        return [Person(given, particle, family, after)]
    # Front matter often has all the authors in one text.
    groups = re.split(r",? (?:and|&) |; ", author)
    pieces = [piece for group in groups for piece in re.split(r", (?!\S+(?:,|$))", group)]
    listed = [_person(piece) for piece in pieces]
    if pieces[1:] and all(listed):
        return [person for person in listed if person]
    return [person] if (person := _person(author)) else []


def _person(name: str) -> Person | None:
    suffix = found[1] if (found := _SUFFIX.search(name)) else ""
    name = _SUFFIX.sub("", name, count=1)
    words = [_JOINED_PARTICLE.sub("", word) for word in name.replace(",", " ").split()]
    personal = all(word[:1].isupper() or _PARTICLE.fullmatch(word) for word in words)
    is_short = 2 <= len(words) <= 6 and name.count(",") <= 1
    if not personal or not is_short or _ORGANISATION.search(name):
        return None
    last, comma, first = (part.split() for part in name.partition(","))
    if not (comma and first):
        start = next((i for i, word in enumerate(last) if _PARTICLE.fullmatch(word)), -1)
        start -= last[start] == "y"  # Ortega y Gasset
        first, last = last[:start], last[start:]
    if not (first and last) or last[-1].endswith("."):
        return None
    given, trailing = _split_particle(first, _PARTICLE.fullmatch)
    count = next((i for i, word in enumerate(last) if not _PARTICLE.fullmatch(word)), 0)
    particle = " ".join([*trailing.split(), *last[:count]])
    return Person(given, particle, " ".join(last[count:]), suffix)


def _split_particle(words: list[str], is_particle: Callable[[str], object]) -> tuple[str, str]:
    """Given names, and the particles that follow them."""
    end = len(words)
    while end > 1 and is_particle(words[end - 1]):
        end -= 1
    return " ".join(words[:end]), " ".join(words[end:])
