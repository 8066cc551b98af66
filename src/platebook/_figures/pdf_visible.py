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

from platebook._figures import pdf_content, pdf_text
from platebook._figures.pdf_content import PAINTS_PATH, Operation, parse, with_state
from platebook._figures.pdf_images import erase
from platebook._figures.pdf_objects import dictionary, entry
from platebook._figures.pdf_text import Glyph, Piece, TextState, pieces_of, plain_shows, show
from platebook._figures.visibility import Visibility


@dataclass(eq=False)
class _Mark:
    """A glyph, path, image or shading in a content stream, which may be drawn many times."""

    glyph: Glyph | None = None
    image: DictionaryObject | None = None
    unseen: list[bool] = field(default_factory=list)
    """For each time. It stays empty inside a pattern or a mask, where PDFium does not report."""
    is_space: bool = False

    @property
    def is_unseen(self) -> bool:
        return bool(self.unseen) and all(self.unseen)


@dataclass
class _Step:
    operation: Operation
    parts: list[_Mark | float]

    @property
    def marks(self) -> list[_Mark]:
        return [part for part in self.parts if isinstance(part, _Mark)]


def drop_unseen(page: PageObject, draw: Callable[[], bytes]) -> None:
    """`draw` gives a PDF of the page as it then stands."""
    streams = [(c, list(_steps(c, resources))) for c, resources in pdf_content.contents(page)]
    marks = [mark for _, steps in streams for step in steps for mark in step.marks]
    numbers = {mark: number for number, mark in enumerate(marks)}
    for content, steps in streams:
        _write(content, [each for step in steps for each in _marked(step, numbers)])
    masks = _judge(draw(), marks)
    widths = pdf_text.steps_for([mark.glyph for mark in marks if mark.glyph and mark.is_unseen])
    inherits = any(mark.glyph and not mark.glyph.state.font_name for mark in marks)
    for content, steps in streams:
        _write(content, _seen_operations(steps, widths, inherits))
    images = {id(mark.image): mark.image for mark in marks if isinstance(mark.image, StreamObject)}
    for key, uses in masks.items():
        if all(uses):
            erase(images[key], reduce(ImageChops.lighter, filter(None, uses)), page)


def _steps(content: StreamObject, resources: DictionaryObject) -> Iterator[_Step]:
    shows = plain_shows(parse(content.get_data()))
    for operation, state in with_state(shows, TextState(), lambda s, o: s.after(o, resources)):
        operands, operator = operation
        parts: list[_Mark | float] = []
        if operator == b"TJ" and operands and isinstance(operands[0], list):
            parts = [p if isinstance(p, float) else _Mark(p) for p in pieces_of(operands[0], state)]
        elif operator == b"Do" and operands:
            drawn = entry(entry(resources, "/XObject"), operands[0])
            parts = [_Mark(image=drawn)] if drawn.get("/Subtype") == "/Image" else []
        elif operator in PAINTS_PATH or operator in {b"sh", b"INLINE IMAGE"}:
            parts = [_Mark()]
        yield _Step(operation, parts)


def _marked(step: _Step, numbers: dict[_Mark, int]) -> Iterator[Operation]:
    if not step.parts:
        yield step.operation
    for part in step.parts:
        if isinstance(part, _Mark):
            yield [NameObject("/P"), dictionary(MCID=numbers[part])], b"BDC"
            yield show([part.glyph]) if part.glyph else step.operation
            yield [], b"EMC"
        else:
            yield show([part])


def _judge(pdf: bytes, marks: list[_Mark]) -> dict[int, list[Image.Image | None]]:
    """Fills in the marks. For each image, gives the pixels that each use shows, or None for all."""
    masks: dict[int, list[Image.Image | None]] = defaultdict(list)
    with pdfium.PdfDocument(pdf) as document:
        view = Visibility(document[0])
        numbers = {item: raw.FPDFPageObj_GetMarkedContentID(item.handle) for item in view.items}
        drawn = {item: marks[number] for item, number in numbers.items() if number >= 0}
        for item, mark in drawn.items():
            mark.is_space = item.is_space or (item.is_text and view.spelling(item).isspace())
        unseen = view.unseen(list(drawn))
        for item, mark in drawn.items():
            mark.unseen.append(item in unseen)
            if mark.image is not None and item not in unseen:
                masks[id(mark.image)].append(view.seen_pixels(item))
    for mark in marks:
        if mark.image is not None and not mark.unseen:
            masks[id(mark.image)].append(None)
    return masks


def _seen_operations(
    steps: list[_Step], widths: Mapping[Glyph, float], inherits: bool
) -> list[Operation]:
    """`inherits` says whether some form shows text in a font that was set outside it."""
    kept: list[Operation] = []
    spans: list[int] = []
    fonts: set[str] = set()
    for step in steps:
        operator = step.operation[1]
        gone = {mark for mark in step.marks if mark.is_unseen and not mark.is_space}
        if gone and all(mark.is_space or mark in gone for mark in step.marks):
            gone.update(step.marks)
        fonts.update(m.glyph.state.font_name for m in step.marks if m.glyph and m not in gone)
        if not gone:
            if operator == b"BDC":
                spans.append(len(kept))
            del spans[len(spans) - (operator == b"EMC") :]
            kept.append(step.operation)
            continue
        for index in spans:  # Its ActualText would still spell what has gone.
            kept[index] = [NameObject("/Span")], b"BMC"
        if operator == b"TJ":
            kept.append(show([_piece(part, gone, widths) for part in step.parts]))
        elif operator in PAINTS_PATH:
            pdf_content.drop_path(kept)
    return kept if inherits else _without_idle_fonts(kept, fonts)


def _without_idle_fonts(operations: list[Operation], needed: set[str]) -> list[Operation]:
    """A font that shows nothing now would still hold its glyphs. Any other can take its steps."""
    if not needed:
        return [each for each in operations if each[1] not in {b"Tf", b"TJ"}]
    for operands, operator in operations:
        if operator == b"Tf" and needed.isdisjoint(operands[:1]):
            operands[:1] = [NameObject(min(needed))]
    return operations


def _piece(part: _Mark | float, gone: set[_Mark], widths: Mapping[Glyph, float]) -> Piece:
    if not isinstance(part, _Mark):
        return part
    assert part.glyph is not None
    return widths[part.glyph] if part in gone else part.glyph


def _write(content: StreamObject, operations: list[Operation]) -> None:
    pdf_content.rewrite(content, pdf_content.unparse(operations))
