"""Changes that make a PDF figure meet PDF/A and PDF/UA, and that leave its look as it was."""

import zlib
from itertools import product
from typing import Any

from pypdf import PdfWriter
from pypdf.filters import LZWDecode
from pypdf.generic import ByteStringObject, ContentStream, DictionaryObject, StreamObject

from platebook._figures.pdf_objects import dictionaries, entry, rewrite
from platebook._figures.plain_pdf import one_page, spelled_stream
from platebook._pdf.objects import add, plain_stream, stream, update, value_of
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
        for key in ("/HT", "/HTP", "/CharSet"):  # A printer's screens, and an optional index.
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
        if isinstance(part, StreamObject) and filters_of(part)[:1] == ["/LZWDecode"]:
            _recompress(part)
    _share_resources(parts)
    _vacate_code_zero(parts, writer)


def filters_of(content: Any) -> list[str]:
    filters = value_of(content, "/Filter", [])
    return list(filters) if isinstance(filters, list) else [filters]


def _recompress(content: Any) -> None:
    """Flate takes the same predictors as LZW, so only the outer layer changes."""
    content._data = zlib.compress(LZWDecode.decode(content._data))
    update(content, Filter=["FlateDecode", *filters_of(content)[1:]])
    if isinstance(content.get("/DecodeParms"), dict):
        update(content, DecodeParms=[content["/DecodeParms"]])


def _share_resources(parts: list[Any]) -> None:
    """Old files let a form or a Type 3 font use the resources of what draws it."""
    for owner in parts:
        resources = entry(owner, "/Resources")
        for kind in ("/XObject", "/Font"):
            for part in (item.get_object() for item in entry(resources, kind).values()):
                if part.get("/Subtype") in ("/Form", "/Type3") and "/Resources" not in part:
                    lent = {k: v for k, v in resources.items() if k not in ("/XObject", "/Font")}
                    update(part, Resources=DictionaryObject(lent))


def _vacate_code_zero(parts: list[Any], writer: PdfWriter) -> None:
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
        content = ContentStream(form, None, "bytes")
        for font, pieces in shown_text(content.operations, form["/Resources"]):
            for index, piece in enumerate(pieces):
                if id(font) in moved and isinstance(piece, bytes):
                    codes = (c.to_bytes(2) if c else moved[id(font)] for c in codes_in(piece))
                    pieces[index] = ByteStringObject(b"".join(codes))
        rewrite(form, content.get_data())


def define_cmyk(writer: PdfWriter) -> None:
    """PDF/A wants to be told what CMYK looks like. Without a press's profile, it takes a table."""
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
    image = {1: spelled_stream(pixels, kind % (side, side))}
    with pypdfium2.PdfDocument(one_page(image, 1, (side, 0, 0, side, 0, 0), (side, side))) as pdf:
        return bytes(pdf[0].render().to_pil().convert("RGB").tobytes())
