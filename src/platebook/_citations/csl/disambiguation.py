"""Tell apart works whose citations would be the same, by the means that the style allows.

In order, these are more names or given names, the style's `disambiguate` branches, and a letter
after the year.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from string import ascii_lowercase

from platebook._citations.csl.names import GIVEN_NAMES, INITIALS, Name, NameFormat
from platebook._citations.csl.render import Disambiguation, Renderer
from platebook._citations.csl.style import CslNode

Render = Callable[[str, Disambiguation], tuple[str, Renderer]]
Change = Callable[[Disambiguation], Disambiguation]


def disambiguate(keys: Sequence[str], citation: CslNode, cite: Render) -> dict[str, Disambiguation]:
    """Choose what each work needs. `keys` are in bibliography order, which year suffixes follow."""
    cite = cache(cite)
    chosen = dict.fromkeys(keys, Disambiguation())
    add_names, add_given, add_letter = (
        citation.get(f"disambiguate-add-{means}") == "true"
        for means in ("names", "givenname", "year-suffix")
    )
    rule = citation.get("givenname-disambiguation-rule", "by-cite")
    levels = (INITIALS,) if rule.endswith("with-initials") else (INITIALS, GIVEN_NAMES)
    authors = {key: found for key in keys if (found := cite(key, chosen[key])[1].author_names)}

    def alike(among: Iterable[str], change: Change) -> list[list[str]]:
        groups = defaultdict(list)
        for key in among:
            groups[cite(key, change(chosen[key]))[0]].append(key)
        return list(groups.values())

    def ambiguous() -> list[list[str]]:
        return [group for group in alike(keys, lambda same: same) if group[1:]]

    def attempt(change: Change) -> None:
        """Keep a change wherever it splits a group."""
        for group in ambiguous():
            if len(alike(group, change)) > 1:
                chosen.update({key: change(chosen[key]) for key in group})

    if add_given and rule != "by-cite":
        for key, expanded in _expansion_levels(authors, levels, rule.startswith("primary")).items():
            chosen[key] = Disambiguation(expanded=expanded)
    longest = max((len(authors[k][1]) for g in ambiguous() for k in g if k in authors), default=0)
    for index in range(longest):
        for level in (0, *levels) if add_given and rule == "by-cite" else (0,):
            attempt(_showing((index + 1) * add_names, index, level))
    attempt(lambda old: replace(old, condition=True))
    for group in ambiguous() if add_letter else ():
        for index, key in enumerate(group):
            chosen[key] = replace(chosen[key], year_suffix=_letters(index))
    return chosen


def _showing(names: int, index: int, level: int) -> Change:
    """A change that shows at least `names` names, and expands the one at `index` to `level`."""

    def change(old: Disambiguation) -> Disambiguation:
        expanded = [*old.expanded, *[0] * (index + 1 - len(old.expanded))]
        expanded[index] = max(expanded[index], level)
        return replace(old, names=names, expanded=tuple(expanded))

    return change


def _expansion_levels(
    authors: dict[str, tuple[NameFormat, Sequence[Name]]], levels: Sequence[int], first_only: bool
) -> dict[str, tuple[int, ...]]:
    """For each work, how far its names must be expanded to differ from other people's."""
    shown = {
        k: (form, form.shown(names)[0][: 1 if first_only else None])
        for k, (form, names) in authors.items()
    }
    people: dict[tuple[int, str], set[str]] = defaultdict(set)

    def person(name: Name) -> str:
        return "".join(filter(str.isalpha, "".join(name[part] for part in sorted(name))))

    for form, names in shown.values():
        for name in names:
            for level in (0, *levels):
                people[level, form.name(name, 1, level)].add(person(name))

    def needed(form: NameFormat, name: Name) -> int:
        return min((0, *levels), key=lambda level: len(people[level, form.name(name, 1, level)]))

    return {key: tuple(needed(form, n) for n in names) for key, (form, names) in shown.items()}


def _letters(index: int) -> str:
    """a, b, ... z, aa, ab, ..."""
    more, last = divmod(index, len(ascii_lowercase))
    return (_letters(more - 1) if more else "") + ascii_lowercase[last]
