"""What the manifest says about each piece of a release: where it is, and four hashes."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from platebook._base.cache import digest, fingerprint
from platebook._base.diagnostics import SourceError
from platebook._base.world import World
from platebook._document.book import Entry, Plate
from platebook._document.figure import Figure, FigureSource
from platebook._document.nodes import CodeBlock, Picture, find_all, plain_text, walk
from platebook._release.manifest import Record
from platebook._release.pictures import pixel_hash
from platebook._release.pieces import Piece
from platebook._release.wording import markup, passages


def records(pieces: Sequence[Piece], world: World) -> tuple[Record, ...]:
    figures = {source: figure for piece in pieces for source, figure in piece.figures.items()}
    looks = _looks(figures, world)
    return tuple(_record(piece, looks) for piece in pieces)


def _record(piece: Piece, looks: Mapping[FigureSource, str]) -> Record:
    entry = piece.entry
    sources = [p.source for p in find_all(Picture, entry.prose) if p.source and p.source in looks]
    words = (f"{passage.role} {passage.text}" for passage in passages(entry))
    return Record(
        id=entry.id,
        kind=piece.kind,
        number=entry.number,
        title=piece.name or plain_text(entry.title),
        page=piece.pages[0],
        pages=piece.pages[1],
        status=entry.status if isinstance(entry, Plate) else "",
        words=_hash([*words, *markup(entry)]),
        source=_hash(part for s in sources for part in _recipe(s, piece.figures[s])),
        look=_hash(looks[source] for source in sources),
        layout=_hash([*piece.settings, *_settings(entry)]),
        file=piece.file,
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


def _looks(figures: Mapping[FigureSource, Figure], world: World) -> dict[FigureSource, str]:
    code = fingerprint(("_release",), ("pypdfium2",))
    jobs = {s: (digest(code, f.pdf), partial(pixel_hash, f.pdf)) for s, f in figures.items()}
    looks = world.run_cached("Looking at figures", "looks", str, jobs, world.time_limit)
    for source, look in looks.items():
        if isinstance(look, SourceError):
            world.report.add(look.placed(source.place))
    return {source: look for source, look in looks.items() if isinstance(look, str)}
