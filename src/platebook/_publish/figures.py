"""The figures of a release as one archive of SVGs, each with a line that credits it."""

import io
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from platebook._base.world import World
from platebook._export.formats import FORMATS, export_files
from platebook._export.settings import Settings
from platebook._export.subjects import Subject, subjects_of
from platebook._pipeline import Proof
from platebook._publish.notes import fill

_NO_DATE = (1980, 1, 1, 0, 0, 0)
_UNIX, _READABLE_FILE = 3, 0o100644 << 16


def figure_archive(
    editions: Sequence[Proof], selections: Sequence[Proof], folder: str, license: str, world: World
) -> bytes:
    """The files are those of `platebook export`. Empty if the book has no figure."""
    found = list(_subjects(editions, selections))
    files = export_files([subject for subject, _ in found], FORMATS["svg"], Settings(), world)
    if not files:
        return b""
    credits = (f"{each.identity.name}.svg\n{_credit(each, proof)}\n" for each, proof in found)
    introduction = editions[0].design.words["credits_introduction"]
    files["CREDITS.txt"] = "\n".join([f"{introduction}\n", *credits]).encode()
    files["LICENSE"] = license.encode()
    return _zipped({f"{folder}/{name}": data for name, data in files.items()})


def _subjects(
    editions: Sequence[Proof], selections: Sequence[Proof]
) -> Iterator[tuple[Subject, Proof]]:
    """A figure that only a selection has goes in a folder of that selection's name."""
    for proof in editions:
        yield from ((subject, proof) for subject in subjects_of(proof.book, proof.figures))
    shown = {source for proof in editions for source in proof.figures}
    for proof in selections:
        own = {source: figure for source, figure in proof.figures.items() if source not in shown}
        for subject in subjects_of(proof.book, own):
            name = f"{proof.book.identity.name}/{subject.identity.name}"
            yield replace(subject, identity=replace(subject.identity, name=name)), proof


def _credit(subject: Subject, proof: Proof) -> str:
    identity, words = proof.book.whole, proof.design.words
    line = fill(
        words["credit" if identity.authors else "credit_without_author"],
        figure=subject.identity.title,
        book=identity.title,
        authors=words["name_separator"].join(identity.authors),
        version=identity.version,
        license=identity.license_with_url,
    )
    return f"{line} {identity.address}".strip()


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """With no date, owner or permission of this machine."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in sorted(files):
            member = zipfile.ZipInfo(name, _NO_DATE)
            member.create_system, member.external_attr = _UNIX, _READABLE_FILE
            archive.writestr(member, files[name], zipfile.ZIP_DEFLATED)
    return data.getvalue()
