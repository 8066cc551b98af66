"""What the manifest says about each plate and chapter: where it is, and three hashes."""

import hashlib
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import pairwise

from platebook._base.cache import digest, fingerprint
from platebook._base.diagnostics import SourceError
from platebook._base.world import World
from platebook._compose.targets import anchor_name
from platebook._model.book import Book, Chapter, Entry, Plate, Topic
from platebook._model.figure import Figure, FigureSource
from platebook._model.prose import Picture, find_all, plain_text
from platebook._pipeline import Proof
from platebook._press.paginate import Run
from platebook._publish.manifest import Record
from platebook._publish.pictures import pixel_hash
from platebook._publish.wording import markup, passages


def written_entries(book: Book) -> list[Entry]:
    return [entry for entry in book.entries() if isinstance(entry, Plate | Chapter)]


def records(proof: Proof, world: World) -> tuple[Record, ...]:
    looks, pages = _looks(proof.figures, world), _pages(proof)
    found = []
    for entry in written_entries(proof.book):
        sources = [p.source for p in find_all(Picture, entry.prose) if p.source in looks]
        drawn = [(source, proof.figures[source]) for source in sources if source]
        words = (f"{passage.role} {passage.text}" for passage in passages(entry))
        page, length = pages[anchor_name(entry.id)]
        record = Record(
            id=entry.id,
            kind="plate" if isinstance(entry, Plate) else "chapter",
            number=entry.number,
            title=plain_text(entry.title),
            page=page,
            pages=length,
            status=entry.status if isinstance(entry, Plate) else "",
            words=_hash([*words, *markup(entry)]),
            source=_hash(part for pair in drawn for part in _recipe(*pair)),
            look=_hash(looks[source] for source, _ in drawn),
        )
        found.append(record)
    return tuple(found)


def _recipe(source: FigureSource, figure: Figure) -> tuple[str | bytes, ...]:
    """All that a figure is drawn from, apart from its labels, which are words."""
    return source.data, "\n".join(map("\t".join, source.steps)), *figure.inputs


def _hash(parts: Iterable[str | bytes]) -> str:
    """Part of the stored format, unlike the cache's `digest`, which is free to change."""
    hasher = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else part.encode()
        hasher.update(b"%d:%b" % (len(data), data))
    return hasher.hexdigest()[:16]


def _pages(proof: Proof) -> dict[str, tuple[int, int]]:
    pages: dict[str, tuple[int, int]] = {}
    next_page = 1
    topics = {anchor_name(e.id) for e in proof.book.entries() if isinstance(e, Topic)}
    for run in proof.runs:
        first, length = next_page + run.blank_before, len(run.sheaf.leaves)
        start, before = pages.get(run.section.id, (first, 0))  # A long chapter has several runs.
        pages[run.section.id], next_page = (start, before + length), first + length
        pages |= _topic_pages(run, first, topics)
    return pages


def _topic_pages(run: Run, first: int, topics: set[str]) -> dict[str, tuple[int, int]]:
    """Topics share a section, so each counts from its title to the page before the next one's."""
    leaves = enumerate(run.sheaf.leaves, first)
    starts = [(name, page) for page, leaf in leaves for name, _ in leaf.anchors if name in topics]
    spans = pairwise([*starts, ("", first + len(run.sheaf.leaves))])
    return {name: (page, max(end - page, 1)) for (name, page), (_, end) in spans}


def _looks(figures: Mapping[FigureSource, Figure], world: World) -> dict[FigureSource, str]:
    code = fingerprint(("_publish",), ("pypdfium2",))
    jobs = {s: (digest(code, f.pdf), partial(pixel_hash, f.pdf)) for s, f in figures.items()}
    looks = world.run_cached("Looking at figures", "looks", str, jobs, world.time_limit)
    for source, look in looks.items():
        if isinstance(look, SourceError):
            world.report.add(look.placed(source.place))
    return {source: look for source, look in looks.items() if isinstance(look, str)}
