"""Repair one PDF figure, and list what PDF/A-3 and PDF/UA-1 still forbid in it."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pypdf import PageObject
from pypdf.generic import DictionaryObject, IndirectObject, StreamObject

from platebook._base.cache import digest
from platebook._base.diagnostics import SourceError
from platebook._figures.pdf_io.content import parse
from platebook._figures.pdf_io.objects import (
    dictionaries,
    editable,
    entry,
    file_bytes,
    members,
)
from platebook._pdf.standards.repair import INTENTS, define_cmyk, repair
from platebook._pdf.standards.text import shown_text

_OPERATORS = set(
    b"b B b* B* BDC BMC BT BX c cm CS cs d d0 d1 Do DP EMC ET EX f F f* G g gs h i j J K k l m M MP"
    b" n q Q re RG rg ri s S SC sc SCN scn sh T* Tc Td TD Tf Tj TJ TL Tm Tr Ts Tw Tz v w W W* y"
    b" ' \"".split()
)
# Most of a large figure is paths, which are slow to parse and cannot be at fault.
_PATH_LINE = re.compile(rb"(?m)^[-\d. ]+ (?:[mlcvyw]|re|cm|rg|RG)\s*$")
_DEEPEST_NESTING = 28
_PROCESS_INKS = {"/Cyan", "/Magenta", "/Yellow", "/Black", "/None", "/All"}
_ICC_CLASSES = {b"prtr", b"mntr", b"scnr", b"spac"}


@dataclass(frozen=True)
class Fault:
    cause: str
    """The rest of a sentence that starts "this figure"."""
    breaks: tuple[str, ...] = ("PDF/A", "PDF/UA")


@dataclass(frozen=True)
class Inspected:
    pdf: bytes = field(repr=False)
    faults: tuple[Fault, ...]
    inks: tuple[tuple[str, str], ...] = ()
    """The name of each spot color, and a digest of its definition."""


def inspect(pdf: bytes, archival: bool) -> Inspected:
    """Runs in a worker."""
    logging.getLogger("fontTools").setLevel(logging.ERROR)  # It logs every odd table.
    try:
        return _inspect(pdf, archival)
    except MemoryError:
        raise
    except Exception as error:  # A damaged font or stream can raise almost anything.
        raise SourceError("a part of it is damaged", str(error)) from None


def _inspect(pdf: bytes, archival: bool) -> Inspected:
    from platebook._pdf.standards.glyphs import font_faults

    writer = editable(pdf)
    (page,) = writer.pages
    repair(writer)
    if archival:
        define_cmyk(writer)
    forbidden, inks = set[str](), set[tuple[str, str]]()
    shown: dict[int, tuple[DictionaryObject, set[bytes]]] = {}
    for part in dictionaries(page):
        forbidden.update(_forbidden_in(part))
        for space in _special_spaces(part):
            if space[0] == "/Separation":
                inks.add((space[1][1:], digest(_plain_value(space[2:]))))
            elif set(space[1].get_object()) - _PROCESS_INKS - _colorants(space):
                forbidden.add("spot colors that it does not define")
    for operations, resources in _drawings(page):
        forbidden.update(_forbidden_operations(operations))
        for font, pieces in shown_text(operations, resources):
            _, strings = shown.setdefault(id(font), (font, set()))
            strings.update(bytes(piece) for piece in pieces if isinstance(piece, bytes))
    faults = [Fault(f"has {what}", ("PDF/A",)) for what in sorted(forbidden)]
    for font, strings in shown.values():
        faults += (
            Fault(cause, ("PDF/A-3u", "PDF/UA")) if only_text else Fault(cause)
            for cause, only_text in font_faults(font, strings)
        )
    return Inspected(file_bytes(writer), tuple(dict.fromkeys(faults)), tuple(sorted(inks)))


def _forbidden_in(part: DictionaryObject) -> Iterator[str]:
    if ("/TR" in part and "/S" not in part) or "/TR2" in part:  # A soft mask may have one.
        yield "transfer curves"
    if "/PS" in (part.get("/Subtype"), part.get("/Subtype2")) or "/PS" in part:
        yield "PostScript code"
    if not isinstance(part, StreamObject):
        return
    if "/F" in part or {"/LZWDecode", "/Crypt"} & set(members(part, "/Filter")):
        yield "data that is stored in a way that PDF/A forbids"
    if "/N" in part and "/FunctionType" not in part:
        profile = part.get_data()
        if profile[12:16] not in _ICC_CLASSES or profile[8] > 4:
            yield "a color profile of a kind that PDF/A forbids"


def _special_spaces(part: Any) -> Iterator[Any]:
    """The Separation and DeviceN color spaces that a dictionary names."""
    waiting = [part.get("/ColorSpace"), *entry(part, "/ColorSpace").values()]
    waiting += entry(part, "/Colorants").values()
    for item in waiting:
        if isinstance(space := item and item.get_object(), list) and len(space) > 1:
            if space[0] in ("/Separation", "/DeviceN"):
                yield space
            else:
                waiting.append(space[1])  # The base of an indexed or a pattern space.


def _colorants(space: Any) -> set[str]:
    return set(entry(space[4].get_object(), "/Colorants")) if space[4:] else set()


def _plain_value(item: Any) -> Any:
    """A PDF object as Python values with no references, so that equal ones have equal digests."""
    match item.get_object() if isinstance(item, IndirectObject) else item:
        case StreamObject() as stream:
            return stream.get_data()
        case dict() as table:
            return sorted((key, _plain_value(value)) for key, value in table.items())
        case list() as items:
            return [_plain_value(each) for each in items]
        case other:
            return other


def _drawings(page: PageObject) -> Iterator[tuple[list[Any], DictionaryObject]]:
    """The operations of each form, pattern and Type 3 glyph, with their resources."""
    for part in dictionaries(page):
        glyphs = [glyph.get_object() for glyph in entry(part, "/CharProcs").values()]
        for content in [part] if isinstance(part, StreamObject) and "/BBox" in part else glyphs:
            yield parse(_PATH_LINE.sub(b"", content.get_data())), entry(part, "/Resources")


def _forbidden_operations(operations: list[Any]) -> Iterator[str]:
    depth = 0
    for operands, operator in operations:
        depth += (operator == b"q") - (operator == b"Q")
        if depth > _DEEPEST_NESTING:
            yield f"drawings that are nested more than {_DEEPEST_NESTING} deep"
        if operator == b"INLINE IMAGE":
            settings = operands["settings"]
            is_smoothed = any(getattr(settings.get(k), "value", 0) for k in ("/I", "/Interpolate"))
            if is_smoothed or "LZW" in str(settings):
                yield "an inline image of a kind that PDF/A forbids"
        elif operator not in _OPERATORS or (operator == b"ri" and operands[0] not in INTENTS):
            yield "drawing commands that PDF does not define"
