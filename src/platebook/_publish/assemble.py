"""Every file of a release, in memory. Nothing is written here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace

from platebook._base.diagnostics import BuildError
from platebook._base.world import World
from platebook._cite import self_citation
from platebook._model.book import Book, Identity
from platebook._model.options import Options
from platebook._pipeline import Proof, prove
from platebook._press.profiles import PROFILES
from platebook._publish import downloads
from platebook._publish.audit import checksums
from platebook._publish.changes import compare
from platebook._publish.citation import bibliography, citation_cff
from platebook._publish.downloads import Publication, file_stem
from platebook._publish.figures import figure_archive
from platebook._publish.license import license_text
from platebook._publish.manifest import CHECKSUMS, MANIFEST, TEXT, Edition, File, Manifest, to_json
from platebook._publish.notes import as_markdown
from platebook._publish.page import download_page
from platebook._publish.pieces import Piece, entry_pieces, other_pieces
from platebook._publish.provenance import Provenance
from platebook._publish.records import records
from platebook._publish.sources import Sources
from platebook._publish.wording import passages


@dataclass(frozen=True)
class Release:
    manifest: Manifest
    files: Mapping[str, bytes]
    pages: Mapping[str, int | None]
    """The length of each PDF."""


def assemble(sources: Sources, provenance: Provenance, options: Options, world: World) -> Release:
    """Raises `BuildError` if the report holds an error, whether from here or from before."""

    def stop_if_failed() -> None:
        if world.report.failed(options.strict):
            raise BuildError(world.report.diagnostics)

    proofs, booklets = (
        [proof for book in books if (proof := prove(book, PROFILES["screen"], world))]
        for books in (sources.editions, sources.selections)
    )
    stop_if_failed()
    publications = list(_publications(proofs, booklets, options, world))
    _require_distinct_names(publications, proofs[0].book, world)
    stop_if_failed()
    pdfs = {each.name: each.printed for p in publications for each in p.downloads}
    files = {name: pdf.data for name, pdf in pdfs.items()} | _companions(proofs, booklets, world)
    pieces = [(entry_pieces(p), other_pieces(p, booklets, publications, world)) for p in proofs]
    editions = tuple(
        Edition(each.lang, each.downloads[0].name, records(entries, world), records(others, world))
        for each, (entries, others) in zip(publications, pieces, strict=False)
    )
    files[TEXT] = _text({e.lang: [*a, *b] for e, (a, b) in zip(editions, pieces, strict=True)})
    manifest = _manifest(proofs[0].book.identity, editions, provenance)
    files["NOTES.md"] = as_markdown(manifest, proofs[0].design.words).encode()
    with world.report.catching(proofs[0].book.place):
        page = download_page(proofs[0], publications, _listing(manifest, files), world)
        files["index.html"] = page.encode()
    stop_if_failed()
    manifest = _listing(manifest, files)
    files[MANIFEST] = manifest.as_json()
    files[CHECKSUMS] = checksums((*manifest.files, File.of(MANIFEST, files[MANIFEST])))
    return Release(manifest, files, {name: pdf.pages for name, pdf in pdfs.items()})


def _publications(
    proofs: Sequence[Proof], booklets: Sequence[Proof], options: Options, world: World
) -> Iterator[Publication]:
    yield from (downloads.edition(proof, world) for proof in proofs)
    yield from (downloads.poster(p, options, world) for p in proofs if p.book.poster)
    yield from (downloads.selection(proof, world) for proof in booklets)


def _require_distinct_names(publications: Sequence[Publication], book: Book, world: World) -> None:
    names = [each.name.casefold() for p in publications for each in p.downloads]
    for name in dict.fromkeys(name for name in names if names.count(name) > 1):
        hint = "give the book and each selection a `name` of its own"
        world.report.error(book.place, f"two files of the release would be called {name}", hint)


def _companions(
    proofs: Sequence[Proof], booklets: Sequence[Proof], world: World
) -> dict[str, bytes]:
    """The files that are not PDFs, and do not speak of the other files."""
    book, identity = proofs[0].book, proofs[0].book.identity
    license = license_text(book, world)
    figures = f"{file_stem(identity.name, identity.version)}-figures"
    files = {f"{figures}.zip": figure_archive(proofs, booklets, figures, license, world)}
    if identity.imprint:
        files["CITATION.bib"] = (
            f"{self_citation(identity.imprint, identity.lang).bibtex}\n".encode()
        )
        files["CITATION.cff"] = citation_cff(identity).encode()
    books = [proof.book for proof in (*proofs, *booklets)]
    files["references.bib"] = bibliography(books, world).encode()
    present = {name: data for name, data in files.items() if data}
    return present | {"LICENSE": license.encode()}


def _text(editions: Mapping[str, Sequence[Piece]]) -> bytes:
    return to_json(
        {
            lang: {piece.entry.id: list(map(asdict, passages(piece.entry))) for piece in pieces}
            for lang, pieces in editions.items()
        }
    )


def _manifest(identity: Identity, editions: tuple[Edition, ...], origin: Provenance) -> Manifest:
    return Manifest(
        title=identity.title,
        version=identity.version,
        date=identity.date.isoformat() if identity.date else "",
        license=identity.license,
        commit=origin.commit,
        dirty=origin.dirty,
        tools=origin.tools,
        files=(),
        editions=editions,
        earlier=origin.earlier,
        changes=compare(origin.previous, editions) if origin.changes is None else origin.changes,
    )


def _listing(manifest: Manifest, files: Mapping[str, bytes]) -> Manifest:
    return replace(manifest, files=tuple(File.of(name, data) for name, data in files.items()))
