"""Take glyphs out of a PDF's text, and leave the others where they were."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from pypdf.generic import ArrayObject, ByteStringObject, DictionaryObject, FloatObject
from pypdfium2 import raw

from platebook._figures.hidden_content.drawn_items import items_of, matrix_of
from platebook._figures.pdf_io.content import SHOWS_TEXT, Operation
from platebook._figures.pdf_io.objects import entry
from platebook._figures.pdf_io.page import scratch_page


@dataclass(frozen=True)
class TextState:
    """The part of PDF's text state that decides how far a glyph advances."""

    font_name: str = ""
    font: DictionaryObject = field(default_factory=DictionaryObject, hash=False)
    size: float = 0
    letter_spacing: float = 0
    word_spacing: float = 0

    def after(self, operation: Operation, resources: DictionaryObject) -> "TextState":
        match operation:
            case [name, size], b"Tf":
                font = entry(entry(resources, "/Font"), name)
                return replace(self, font_name=name, font=font, size=float(size))
            case [spacing], b"Tc":
                return replace(self, letter_spacing=float(spacing))
            case [spacing], b"Tw":
                return replace(self, word_spacing=float(spacing))
        return self


@dataclass(frozen=True)
class Glyph:
    code: bytes
    """The character code. If the font's codes vary in length, this is the whole string."""
    state: TextState


Piece = Glyph | float
"""An item of a TJ array: a glyph, or a move to the left in thousandths of an em."""


def with_tj_only(operations: list[Operation]) -> Iterator[Operation]:
    """The same operations, with TJ as the only one that shows text."""
    for operands, operator in operations:
        if operator == b'"':
            yield from ((operands[:1], b"Tw"), (operands[1:2], b"Tc"))
        if operator in {b"'", b'"'}:
            yield [], b"T*"
        is_string = operator in SHOWS_TEXT - {b"TJ"}
        yield ([ArrayObject(operands[-1:])], b"TJ") if is_string else (operands, operator)


def pieces_of(array: list[Any], state: TextState) -> Iterator[Piece]:
    """Split a TJ array into single glyphs and moves."""
    is_simple = state.font.get("/Subtype", "/Type0") != "/Type0"
    is_wide = state.font.get("/Encoding") in ("/Identity-H", "/Identity-V")
    for part in array:
        if isinstance(part, bytes):
            step = 1 if is_simple else 2 if is_wide else len(part) or 1
            yield from (Glyph(part[at : at + step], state) for at in range(0, len(part), step))
        elif isinstance(part, int | float):
            yield float(part)


def show(pieces: list[Piece]) -> Operation:
    """A TJ operation. Adjacent moves are summed, since each width could reveal a removed letter."""
    parts: list[Any] = []
    for piece in pieces:
        part = piece.code if isinstance(piece, Glyph) else piece
        parts.append(parts.pop() + part if parts and type(parts[-1]) is type(part) else part)
    spelled = (ByteStringObject(p) if isinstance(p, bytes) else FloatObject(p) for p in parts)
    return [ArrayObject(spelled)], b"TJ"


def moves_for(glyphs: Collection[Glyph]) -> Mapping[Glyph, float]:
    """For each glyph, the move that advances as far as it does.

    PDFium knows every font's widths, so it draws each glyph twice and we measure the distance.
    """
    known = [glyph for glyph in dict.fromkeys(glyphs) if glyph.state.font and glyph.state.size]
    content = "".join(
        f"BT /R{n} {g.state.size:f} Tf {g.state.letter_spacing:f} Tc {g.state.word_spacing:f} Tw "
        f"/P <</MCID {n}>> BDC <{g.code.hex()}> Tj <{g.code.hex()}> Tj EMC ET\n"
        for n, g in enumerate(known)
    ).encode()
    steps: dict[Glyph, float] = defaultdict(float)
    with scratch_page(content, "/Font", [glyph.state.font for glyph in known]) as page:
        for item in items_of(page):  # The first of each two is at the origin.
            glyph = known[raw.FPDFPageObj_GetMarkedContentID(item.handle)]
            steps[glyph] = -1000 * sum(matrix_of(item.handle)[4:]) / glyph.state.size
    return steps
