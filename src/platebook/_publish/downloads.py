"""The PDFs of a release: each edition, selection and poster, for each purpose."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from platebook._base.paper import Paper
from platebook._base.world import World
from platebook._model.book import Book
from platebook._model.options import Options
from platebook._pipeline import Proof, print_proof, prove
from platebook._poster.artwork import Artwork
from platebook._poster.order import Order
from platebook._poster.press import press_poster
from platebook._poster.source import book_artwork
from platebook._press.book import Printed
from platebook._press.profiles import PROFILES

_POSTER_PAPER = "A0"


@dataclass(frozen=True)
class Download:
    name: str
    purpose: str
    """A profile's name, or `tiled`."""
    printed: Printed = field(repr=False)


@dataclass(frozen=True)
class Publication:
    """One thing to read, in one language. Its first download is the one for the screen."""

    kind: str
    lang: str
    title: str
    downloads: tuple[Download, ...]
    artwork: Artwork | None = None
    """What a poster shows."""


def file_stem(name: str, version: str) -> str:
    return "-".join([*re.findall(r"\w[\w.+-]*", name), version])


def edition(proof: Proof, world: World) -> Publication:
    """`proof` is for the screen. Only a two-sided book has to be laid out again."""
    proofs = (
        prove(proof.book, profile, world) if profile.two_sided else replace(proof, profile=profile)
        for profile in PROFILES.values()
    )
    return _book("edition", proof.book, list(proofs), world)


def selection(proof: Proof, world: World) -> Publication:
    return _book("selection", proof.book, [proof], world)


def poster(proof: Proof, options: Options, world: World) -> Publication:
    book, identity = proof.book, proof.book.identity
    artwork = book_artwork(book, options, Paper.parse(_POSTER_PAPER), world)
    if artwork is None:
        return Publication("poster", identity.lang, identity.title, ())
    stem = f"{file_stem(artwork.identity.name, identity.version)}-{identity.lang}"
    downloads = tuple(
        Download(f"{stem}-{order.suffix}.pdf", purpose, printed)
        for purpose, order in _orders(book)
        if (printed := press_poster(artwork, order, proof.design, world))
    )
    return Publication("poster", identity.lang, artwork.identity.title, downloads, artwork)


def _orders(book: Book) -> Iterator[tuple[str, Order]]:
    screen, sheets = PROFILES["screen"], Paper.parse(book.paper).name
    yield "screen", Order.parse(_POSTER_PAPER, screen)
    yield "print", Order.parse(_POSTER_PAPER, PROFILES["print"], bleed="3mm", marks=True)
    yield "tiled", Order.parse(_POSTER_PAPER, screen, tile=sheets)


def _book(kind: str, book: Book, proofs: Sequence[Proof | None], world: World) -> Publication:
    identity, downloads = book.identity, []
    stem = f"{file_stem(identity.name, identity.version)}-{identity.lang}"
    for proof in filter(None, proofs):
        if printed := print_proof(proof, world):
            purpose = proof.profile.name
            name = f"{stem}.pdf" if purpose == "screen" else f"{stem}-{purpose}.pdf"
            downloads.append(Download(name, purpose, printed))
    return Publication(kind, identity.lang, identity.title, tuple(downloads))
