"""Changes that make a PDF figure meet PDF/A and PDF/UA, and that leave its look as it was."""

import zlib
from itertools import product
from typing import Any

from pypdf import PdfWriter
from pypdf.filters import LZWDecode
from pypdf.generic import ByteStringObject, DictionaryObject, StreamObject

from platebook._figures.pdf_io.content import parse, rewrite, unparse
from platebook._figures.pdf_io.objects import (
    add,
    dictionaries,
    entry,
    members,
    plain_stream,
    stream,
    update,
    value_of,
)
from platebook._patches.pypdf_internals import encoded_data, set_encoded_data
from platebook._patches.raw_pdf import one_page, raw_stream
from platebook._pdf.standards.text import codes_in, shown_text, stated_widths, to_unicode

INTENTS = ("/RelativeColorimetric", "/AbsoluteColorimetric", "/Perceptual", "/Saturation")
_BLEND_MODES = (
    *("/Normal", "/Multiply", "/Screen", "/Overlay", "/Darken", "/Lighten", "/ColorDodge"),
    *("/ColorBurn", "/HardLight", "/SoftLight", "/Difference", "/Exclusion", "/Hue"),
    *("/Saturation", "/Color", "/Luminosity"),
)
_SAMPLES_PER_INK = 9


def repair(writer: PdfWriter) -> None:
    (page,) = writer.pages
    parts: list[Any] = list(dictionaries(page))
    for part in parts:
        for key in ("/HT", "/HTP", "/CharSet"):  # Halftones, and an optional list of glyphs.
            part.pop(key, None)
        for key in ("/TR", "/TR2"):
            if key in part and part[key] in ("/Identity", "/Default", ["/Identity"] * 4):
                del part[key]
        # A viewer treats a value that it does not know as the default.
        for key in {"/RI", "/Intent"} & part.keys():
            if part[key] not in INTENTS:
                update(part, **{key[1:]: INTENTS[0][1:]})
        if "/BM" in part:
            modes = part["/BM"] if isinstance(part["/BM"], list) else [part["/BM"]]
            update(part, BM=next((mode for mode in modes if mode in _BLEND_MODES), "Normal"))
        if part.get("/Subtype") == "/CIDFontType2" and "/CIDToGIDMap" not in part:
            update(part, CIDToGIDMap="Identity")
        if isinstance(part, StreamObject) and members(part, "/Filter")[:1] == ["/LZWDecode"]:
            _recompress(part)
    _share_resources(parts)
    _move_code_zero(parts, writer)


def _recompress(content: Any) -> None:
    """PDF/A forbids LZW. Flate takes the same predictors, so only the outer filter changes."""
    set_encoded_data(content, zlib.compress(LZWDecode.decode(encoded_data(content))))
    update(content, Filter=["FlateDecode", *members(content, "/Filter")[1:]])
    if isinstance(content.get("/DecodeParms"), dict):
        update(content, DecodeParms=[content["/DecodeParms"]])


def _share_resources(parts: list[Any]) -> None:
    """PDF/A wants each form and Type 3 font to have resources, which old files let it inherit."""
    for owner in parts:
        resources = entry(owner, "/Resources")
        for kind in ("/XObject", "/Font"):
            for part in (item.get_object() for item in entry(resources, kind).values()):
                if part.get("/Subtype") in ("/Form", "/Type3") and "/Resources" not in part:
                    shared = {k: v for k, v in resources.items() if k not in ("/XObject", "/Font")}
                    update(part, Resources=DictionaryObject(shared))


def _move_code_zero(parts: list[Any], writer: PdfWriter) -> None:
    """Code 0 stands for a missing glyph, but Matplotlib gives it to a real one."""
    moved: dict[int, bytes] = {}
    for font in parts:
        if font.get("/Encoding") != "/Identity-H":
            continue
        inner = font["/DescendantFonts"][0].get_object()
        table = value_of(inner, "/CIDToGIDMap")
        glyphs = table.get_data() if isinstance(table, StreamObject) else b""
        if any(glyphs[:2]) and (spare := len(glyphs) // 2) < 2**16:
            moved[id(font)] = spare.to_bytes(2)
            widths = [*value_of(inner, "/W"), spare, [stated_widths(inner)[0]]]
            update(inner, W=widths, CIDToGIDMap=add(writer, plain_stream(glyphs + glyphs[:2])))
        if id(font) in moved and (text := to_unicode(font).get(0)):
            pair = f"1 beginbfchar <{spare:04x}> <{text.encode('utf-16-be').hex()}> endbfchar\n"
            meanings = font["/ToUnicode"]
            rewrite(meanings, meanings.get_data().replace(b"endcmap", pair.encode() + b"endcmap"))
    for form in (part for part in parts if moved and "/BBox" in part and "/Resources" in part):
        operations = parse(form.get_data())
        for font, pieces in shown_text(operations, form["/Resources"]):
            for index, piece in enumerate(pieces):
                if id(font) in moved and isinstance(piece, bytes):
                    codes = (c.to_bytes(2) if c else moved[id(font)] for c in codes_in(piece))
                    pieces[index] = ByteStringObject(b"".join(codes))
        rewrite(form, unparse(operations))


def define_cmyk(writer: PdfWriter) -> None:
    """PDF/A wants to be told what CMYK looks like. With no printer's profile, a table will do."""
    (page,) = writer.pages
    parts: list[Any] = list(dictionaries(page))
    table = stream(
        _cmyk_to_rgb(),
        FunctionType=0,
        Domain=[0, 1] * 4,
        Range=[0, 1] * 3,
        Size=[_SAMPLES_PER_INK] * 4,
        BitsPerSample=8,
    )
    inks = ["Cyan", "Magenta", "Yellow", "Black"]
    space = add(writer, ["DeviceN", inks, "DeviceRGB", add(writer, table)])
    for part in parts:
        if "/Resources" in part:
            spaces = entry(part["/Resources"], "/ColorSpace")
            update(part["/Resources"], ColorSpace=update(spaces, DefaultCMYK=space))
        if part.get("/S") == "/Transparency" and "/CS" in part and part["/CS"] == "/DeviceCMYK":
            update(part, CS="DeviceRGB")  # Colors cannot be blended in a DeviceN space.
        if "/BC" in part and len(backdrop := part["/BC"]) == len(inks):
            update(part, BC=[(1 - ink) * (1 - backdrop[3]) for ink in backdrop[:3]])
        part.pop("/OPM", None)  # It means nothing outside DeviceCMYK.


def _cmyk_to_rgb() -> bytes:
    """Every mixture of the inks, as PDFium shows it, with cyan changing fastest."""
    import pypdfium2

    side = _SAMPLES_PER_INK**2
    levels = [round(255 * step / (_SAMPLES_PER_INK - 1)) for step in range(_SAMPLES_PER_INK)]
    pixels = b"".join(bytes(reversed(mixture)) for mixture in product(levels, repeat=4))
    kind = b"/Subtype/Image/Width %d/Height %d/BitsPerComponent 8/ColorSpace/DeviceCMYK"
    image = {1: raw_stream(pixels, kind % (side, side))}
    with pypdfium2.PdfDocument(one_page(image, 1, (side, 0, 0, side, 0, 0), (side, side))) as pdf:
        return bytes(pdf[0].render().to_pil().convert("RGB").tobytes())
