"""Make the manifest's record of each item of a release: its pages, and four hashes."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from platebook._base.cache import digest, fingerprint
from platebook._base.diagnostics import SourceError
from platebook._base.world import World
from platebook._document.book import Entry, Plate
from platebook._document.figure import Figure, FigureSource
from platebook._document.nodes import CodeBlock, Picture, find_all, plain_text, walk
from platebook._release.items import Item
from platebook._release.manifest import Record
from platebook._release.passages import markup, passages
from platebook._release.pictures import pixel_hash


def records(items: Sequence[Item], world: World) -> tuple[Record, ...]:
    figures = {source: figure for item in items for source, figure in item.figures.items()}
    looks = _pixel_hashes(figures, world)
    return tuple(_record(item, looks) for item in items)


def _record(item: Item, looks: Mapping[FigureSource, str]) -> Record:
    entry = item.entry
    sources = [p.source for p in find_all(Picture, entry.prose) if p.source and p.source in looks]
    words = (f"{passage.role} {passage.text}" for passage in passages(entry))
    return Record(
        id=entry.id,
        kind=item.kind,
        number=entry.number,
        title=item.name or plain_text(entry.title),
        page=item.pages[0],
        pages=item.pages[1],
        status=entry.status if isinstance(entry, Plate) else "",
        words=_hash([*words, *markup(entry)]),
        source=_hash(part for s in sources for part in _figure_inputs(s, item.figures[s])),
        look=_hash(looks[source] for source in sources),
        layout=_hash([*item.settings, *_settings(entry)]),
        file=item.file,
    )


def _settings(entry: Entry) -> Iterator[str]:
    """What changes an entry's pages, and is in neither its words nor its figures."""
    if isinstance(entry, Plate):
        yield from (f"foldout {entry.foldout}", *entry.prerequisites)
    for node in walk(entry.prose):
        match node:
            case Picture(width=float() | int() as width):
                yield f"width {width:g}"
            case CodeBlock(language=language) if language:
                yield f"code {language}"


def _figure_inputs(source: FigureSource, figure: Figure) -> tuple[str | bytes, ...]:
    """All that a figure is drawn from, apart from its labels, which are words."""
    return source.data, "\n".join(map("\t".join, source.steps)), *figure.inputs


def _hash(parts: Iterable[str | bytes]) -> str:
    """This hash is part of the stored format, so it cannot be the cache's `digest`, which may
    change."""
    hasher = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else part.encode()
        hasher.update(b"%d:%b" % (len(data), data))
    return hasher.hexdigest()[:16]


def _pixel_hashes(figures: Mapping[FigureSource, Figure], world: World) -> dict[FigureSource, str]:
    code = fingerprint(("_release",), ("pypdfium2",))
    jobs = {s: (digest(code, f.pdf), partial(pixel_hash, f.pdf)) for s, f in figures.items()}
    looks = world.run_cached("Looking at figures", "looks", str, jobs, world.time_limit)
    for source, look in looks.items():
        if isinstance(look, SourceError):
            world.report.add(look.placed(source.place))
    return {source: look for source, look in looks.items() if isinstance(look, str)}
