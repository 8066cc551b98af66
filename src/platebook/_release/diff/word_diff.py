"""Which words changed between two versions of an entry, and where they are printed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from platebook._release.diff.release_pdf import PageElement
from platebook._release.diff.tokens import IN_PASSAGE, formula
from platebook._release.passages import Passage

_PRINTED_ROLES = ("text", "code")
_CONTEXT = 6  # Unchanged tokens that are shown on each side of a change.
# Two passages less similar than this are shown as one removed and one added, not as an edit.
_MIN_SIMILARITY = 0.4
# How many more words a passage may have on the page, where citations and page numbers are added.
_SLACK = 40


@dataclass(frozen=True)
class PassageVersion:
    """One version of a passage, with the positions of the tokens that the other lacks."""

    text: str
    changed: frozenset[int]

    @property
    def tokens(self) -> list[str]:
        return IN_PASSAGE.findall(self.text)


@dataclass(frozen=True)
class Edit:
    role: str
    old: PassageVersion
    new: PassageVersion
    segments: tuple[tuple[str, str], ...]
    """The text to display, in runs that are each `same`, `removed` or `added`."""


def edits(old: Sequence[Passage], new: Sequence[Passage]) -> list[Edit]:
    found: list[Edit] = []
    for role in dict.fromkeys(passage.role for passage in (*new, *old)):
        before, after = ([p.text for p in side if p.role == role] for side in (old, new))
        for verb, a, b, c, d in SequenceMatcher(None, before, after, False).get_opcodes():
            if verb != "equal":
                found += (_edit(role, *pair) for pair in _paired(before[a:b], after[c:d]))
    return found


def _paired(old: list[str], new: list[str]) -> Iterator[tuple[str, str]]:
    """Pair each old passage with the most similar of the next new ones, or with an empty one."""
    if len(old) == len(new):
        yield from zip(old, new, strict=True)
        return
    for text in old:
        similarity = [_matcher(text, other).ratio() for other in new[:20]]
        if max(similarity, default=0) < _MIN_SIMILARITY:
            yield text, ""
            continue
        best = similarity.index(max(similarity))
        yield from (("", added) for added in new[:best])
        yield text, new[best]
        new = new[best + 1 :]
    yield from (("", added) for added in new)


def _matcher(old: str, new: str) -> "SequenceMatcher[str]":
    return SequenceMatcher(None, IN_PASSAGE.findall(old), IN_PASSAGE.findall(new), False)


def _edit(role: str, old: str, new: str) -> Edit:
    before, after = _spaced(old), _spaced(new)
    removed: set[int] = set()
    added: set[int] = set()
    segments: list[tuple[str, str]] = []
    for verb, a, b, c, d in _merged_opcodes(_matcher(old, new)):
        if verb == "equal":
            follows, precedes = c > 0 or a > 0, d < len(after) or b < len(before)
            segments.append(("same", _shortened(after[c:d], follows, precedes)))
        else:
            removed.update(range(a, b))
            added.update(range(c, d))
            for kind, text in (("removed", "".join(before[a:b])), ("added", "".join(after[c:d]))):
                words = text.lstrip(" ")  # The space before a change is no part of it.
                segments += [("same", text.removesuffix(words)), (kind, words)]
    if not (removed or added):  # Only the spacing differs, as when code is indented.
        segments = [("removed", old), ("added", new)]
    shown = tuple(item for item in segments if item[1])
    return Edit(
        role, PassageVersion(old, frozenset(removed)), PassageVersion(new, frozenset(added)), shown
    )


def _merged_opcodes(matcher: "SequenceMatcher[str]") -> list[tuple[str, int, int, int, int]]:
    """difflib's opcodes, with two changes merged if only one unchanged token separates them."""
    steps: list[tuple[str, int, int, int, int]] = []
    for verb, a, b, c, d in matcher.get_opcodes():
        if verb != "equal" and len(steps) > 1 and steps[-1][2] - steps[-1][1] == 1:
            _, a, _, c, _ = steps[-2]
            del steps[-2:]
        steps.append((verb, a, b, c, d))
    return steps


def _spaced(text: str) -> list[str]:
    """Each token with the space before it."""
    return re.findall(rf"\s*(?:{IN_PASSAGE.pattern})", text)


def _shortened(tokens: list[str], follows: bool, precedes: bool) -> str:
    """Unchanged text, cut down to the ends that meet a change."""
    head, tail = _CONTEXT * follows, _CONTEXT * precedes
    if len(tokens) <= head + tail + 3:
        return "".join(tokens)
    return "".join([*tokens[:head], " …", *tokens[len(tokens) - tail :]])


def printed_at(
    changed: Sequence[tuple[str, PassageVersion]],
    words: Sequence[PageElement],
    formulas: Sequence[PageElement],
) -> Iterator[PageElement]:
    """Find the changed tokens on the page.

    Only the author's own text is looked for, so page and citation numbers are never marked.
    """
    printed = [word.text for word in words]
    for role, side in changed:
        if role not in _PRINTED_ROLES or not side.changed:
            continue
        tokens = side.tokens
        places = {index: words[at] for index, at in _aligned(tokens, printed).items()}
        for index in sorted(side.changed):
            if (tex := formula(tokens[index])) is not None:
                yield from _nearest([f for f in formulas if f.text == tex], places, index)
            elif index in places:
                yield places[index]


def _aligned(tokens: list[str], printed: list[str]) -> dict[int, int]:
    """For each token that is found, its position in `printed`."""
    anchor = SequenceMatcher(None, tokens, printed, False).find_longest_match()
    start = max(anchor.b - anchor.a - _SLACK, 0)
    window = printed[start : anchor.b - anchor.a + len(tokens) + _SLACK]
    blocks = SequenceMatcher(None, tokens, window, False).get_matching_blocks()
    return {a + step: start + b + step for a, b, size in blocks for step in range(size)}


def _nearest(
    candidates: list[PageElement], places: dict[int, PageElement], index: int
) -> list[PageElement]:
    """Of equal formulas, the one beside the words that surround it in its passage."""
    if not places:
        return candidates[:1]
    word = places[min(places, key=lambda other: abs(other - index))]

    def distance(item: PageElement) -> tuple[int, float]:
        across, down = item.box[0] - word.box[0], item.box[1] - word.box[1]
        return abs(item.page - word.page), abs(across) + 20 * abs(down)

    return sorted(candidates, key=distance)[:1]
