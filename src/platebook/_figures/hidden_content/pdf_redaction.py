"""Cut out of a PDF page's content all that cannot be seen.

PDFium judges a copy in which every glyph, path and image is marked with a number of its own.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import reduce

import pypdfium2 as pdfium
from PIL import Image, ImageChops
from pypdf import PageObject
from pypdf.generic import DictionaryObject, NameObject, StreamObject
from pypdfium2 import raw

from platebook._figures.hidden_content import pdf_glyphs
from platebook._figures.hidden_content.pdf_glyphs import Glyph, Piece, TextState, pieces_of, show
from platebook._figures.hidden_content.pdf_images import erase
from platebook._figures.hidden_content.visibility import Visibility
from platebook._figures.pdf_io import content as pdf_content
from platebook._figures.pdf_io.content import PAINTS_PATH, Operation, parse, with_state
from platebook._figures.pdf_io.objects import dictionary, entry


@dataclass(eq=False)
class _Graphic:
    """A glyph, path, image or shading in a content stream, which may be drawn many times."""

    glyph: Glyph | None = None
    image: DictionaryObject | None = None
    unseen: list[bool] = field(default_factory=list)
    """Whether it is unseen, each time it is drawn. PDFium reports none in a pattern or a mask."""
    is_space: bool = False

    @property
    def is_unseen(self) -> bool:
        return bool(self.unseen) and all(self.unseen)


@dataclass
class _Command:
    """One operation of a content stream, with the objects that it draws."""

    operation: Operation
    parts: list[_Graphic | float]

    @property
    def graphics(self) -> list[_Graphic]:
        return [part for part in self.parts if isinstance(part, _Graphic)]


def drop_unseen(page: PageObject, draw: Callable[[], bytes]) -> None:
    """Rewrite the page without what is unseen. `draw` makes a PDF of the page's current content."""
    streams = [(c, list(_commands(c, resources))) for c, resources in pdf_content.contents(page)]
    graphics = [each for _, commands in streams for one in commands for each in one.graphics]
    numbers = {graphic: number for number, graphic in enumerate(graphics)}
    for content, commands in streams:
        pdf_content.write(content, [each for one in commands for each in _marked(one, numbers)])
    masks = _find_unseen(draw(), graphics)
    widths = pdf_glyphs.moves_for([g.glyph for g in graphics if g.glyph and g.is_unseen])
    inherits = any(graphic.glyph and not graphic.glyph.state.font_name for graphic in graphics)
    for content, commands in streams:
        pdf_content.write(content, _seen_operations(commands, widths, inherits))
    images = {
        id(graphic.image): graphic.image
        for graphic in graphics
        if isinstance(graphic.image, StreamObject)
    }
    for key, uses in masks.items():
        if all(uses):
            erase(images[key], reduce(ImageChops.lighter, filter(None, uses)), page)


def _commands(content: StreamObject, resources: DictionaryObject) -> Iterator[_Command]:
    shows = pdf_glyphs.with_tj_only(parse(content.get_data()))
    for operation, state in with_state(shows, TextState(), lambda s, o: s.after(o, resources)):
        operands, operator = operation
        parts: list[_Graphic | float] = []
        if operator == b"TJ" and operands and isinstance(operands[0], list):
            parts = [
                p if isinstance(p, float) else _Graphic(p) for p in pieces_of(operands[0], state)
            ]
        elif operator == b"Do" and operands:
            drawn = entry(entry(resources, "/XObject"), operands[0])
            parts = [_Graphic(image=drawn)] if drawn.get("/Subtype") == "/Image" else []
        elif operator in PAINTS_PATH or operator in {b"sh", b"INLINE IMAGE"}:
            parts = [_Graphic()]
        yield _Command(operation, parts)


def _marked(command: _Command, numbers: dict[_Graphic, int]) -> Iterator[Operation]:
    """The operation with each object in marked content, whose id PDFium reports back."""
    if not command.parts:
        yield command.operation
    for part in command.parts:
        if isinstance(part, _Graphic):
            yield [NameObject("/P"), dictionary(MCID=numbers[part])], b"BDC"
            yield show([part.glyph]) if part.glyph else command.operation
            yield [], b"EMC"
        else:
            yield show([part])


def _find_unseen(pdf: bytes, graphics: list[_Graphic]) -> dict[int, list[Image.Image | None]]:
    """Record which objects are unseen. Return the pixels of each image use (None for all)."""
    masks: dict[int, list[Image.Image | None]] = defaultdict(list)
    with pdfium.PdfDocument(pdf) as document:
        view = Visibility(document[0])
        numbers = {item: raw.FPDFPageObj_GetMarkedContentID(item.handle) for item in view.items}
        drawn = {item: graphics[number] for item, number in numbers.items() if number >= 0}
        for item, graphic in drawn.items():
            graphic.is_space = item.is_space or (item.is_text and view.spelling(item).isspace())
        unseen = view.unseen(list(drawn))
        for item, graphic in drawn.items():
            graphic.unseen.append(item in unseen)
            if graphic.image is not None and item not in unseen:
                masks[id(graphic.image)].append(view.seen_pixels(item))
    for graphic in graphics:
        if graphic.image is not None and not graphic.unseen:
            masks[id(graphic.image)].append(None)
    return masks


def _seen_operations(
    commands: list[_Command], widths: Mapping[Glyph, float], inherits: bool
) -> list[Operation]:
    """Leave out unseen graphics. `inherits` says that a form uses a font set outside it."""
    kept: list[Operation] = []
    spans: list[int] = []
    fonts: set[str] = set()
    for command in commands:
        operator = command.operation[1]
        gone = {
            graphic for graphic in command.graphics if graphic.is_unseen and not graphic.is_space
        }
        if gone and all(graphic.is_space or graphic in gone for graphic in command.graphics):
            gone.update(command.graphics)
        fonts.update(m.glyph.state.font_name for m in command.graphics if m.glyph and m not in gone)
        if not gone:
            if operator == b"BDC":
                spans.append(len(kept))
            del spans[len(spans) - (operator == b"EMC") :]
            kept.append(command.operation)
            continue
        for index in spans:  # The enclosing span's ActualText would still hold the removed text.
            kept[index] = [NameObject("/Span")], b"BMC"
        if operator == b"TJ":
            kept.append(show([_piece(part, gone, widths) for part in command.parts]))
        elif operator in PAINTS_PATH:
            pdf_content.drop_path(kept)
    return kept if inherits else _without_idle_fonts(kept, fonts)


def _without_idle_fonts(operations: list[Operation], needed: set[str]) -> list[Operation]:
    """Replace each font that now draws nothing by one in use, so that it is not embedded."""
    if not needed:
        return [each for each in operations if each[1] not in {b"Tf", b"TJ"}]
    for operands, operator in operations:
        if operator == b"Tf" and needed.isdisjoint(operands[:1]):
            operands[:1] = [NameObject(min(needed))]
    return operations


def _piece(part: _Graphic | float, gone: set[_Graphic], widths: Mapping[Glyph, float]) -> Piece:
    if not isinstance(part, _Graphic):
        return part
    assert part.glyph is not None
    return widths[part.glyph] if part in gone else part.glyph
