"""Make a poster conform to PDF/X-4, with the ICC profile of the shop's printer."""

import io
import uuid
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, StreamObject

from platebook._base import limits
from platebook._base.cache import digest
from platebook._base.diagnostics import SourceError, UsageError
from platebook._document.metadata import Metadata
from platebook._figures.pdf_io.content import parse
from platebook._figures.pdf_io.objects import add, dictionaries, entry, stream, text, update
from platebook._patches.package_data import srgb_profile
from platebook._patches.pypdf_internals import information
from platebook._pdf.properties import set_output_intent

PDF_X_VERSION = "1.6"
_STANDARD = "PDF/X-4"
_CHANNELS = {b"GRAY": 1, b"RGB ": 3, b"CMYK": 4}
_OTHER_CLASSES = {
    b"mntr": "a display",
    b"scnr": "a scanner or camera",
    b"link": "a device link",
    b"spac": "a color space",
    b"abst": "an effect",
    b"nmcl": "named colors",
}
_SCREEN_GRAY = ["CalGray", {"WhitePoint": [0.9505, 1, 1.089], "Gamma": 2.2}]


@dataclass(frozen=True)
class OutputIntent:
    """An ICC profile of a printer."""

    name: str
    channels: int
    data: bytes = field(repr=False)

    @classmethod
    def read(cls, path: Path) -> "OutputIntent":
        """Raises `UsageError` for any file that PDF/X does not admit."""
        if not path.is_file():
            raise UsageError(f"--icc: there is no file {path}")
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES)
        if fault := _icc_problem(data):
            raise UsageError(f"--icc: {path} {fault}; ask the shop for its printer's profile")
        return cls(_description(data, path), _CHANNELS[data[16:20]], data)


def _icc_problem(data: bytes) -> str:
    """Why the profile cannot be used, judging by its 128-byte header, or "" if it can."""
    if data[36:40] != b"acsp":
        return "is not an ICC profile"
    if int.from_bytes(data[:4]) > len(data):
        return "is cut short"
    if (kind := data[12:16]) != b"prtr":
        found = _OTHER_CLASSES.get(kind, "something unknown")
        return f"describes {found} (class {kind.decode('latin-1')!r}), not a printer (class 'prtr')"
    if (space := data[16:20]) not in _CHANNELS:
        return f"has the color space {space.decode('latin-1')!r}, not CMYK, RGB or gray"
    return "" if data[8] in {2, 4} else f"is ICC version {data[8]}, not 2 or 4"


def _description(data: bytes, path: Path) -> str:
    from PIL import ImageCms

    try:
        return ImageCms.getProfileDescription(io.BytesIO(data)).strip() or path.stem
    except ImageCms.PyCMSError:
        raise UsageError(f"--icc: {path} is damaged; ask the shop for it again") from None


def pdf_x_claims(metadata: Metadata) -> dict[str, str]:
    """The XMP properties that the standard asks for, besides title and dates."""
    document = uuid.UUID(digest(metadata.name, metadata.title, metadata.lang)[:32], version=4)
    return {
        "pdfxid:GTS_PDFXVersion": _STANDARD,
        "pdf:Trapped": "False",
        "xmpMM:DocumentID": f"uuid:{document}",
        "xmpMM:VersionID": metadata.version or "1",
        "xmpMM:RenditionClass": "default",
    }


def add_output_intent(writer: PdfWriter, intent: OutputIntent) -> None:
    """Name the printer, and declare our RGB to be sRGB so that the shop can convert it.

    Raises `SourceError` if a PDF figure holds what the standard forbids.
    """
    (page,) = writer.pages
    parts = [page, *dictionaries(page)]
    _refuse_what_is_forbidden(parts, intent)
    srgb = add(writer, ["ICCBased", add(writer, stream(srgb_profile(), N=3))])
    defaults: dict[str, Any] = {"DefaultRGB": srgb}
    if intent.channels == 3:
        defaults["DefaultGray"] = _SCREEN_GRAY
    for part in parts:
        _define_colors(part, defaults)
    names = dict.fromkeys(("OutputCondition", "Info"), text(intent.name))
    entries = {"S": "GTS_PDFX", "OutputConditionIdentifier": b"Custom", **names}
    set_output_intent(writer, intent.data, intent.channels, **entries)
    update(information(writer), Trapped="False", GTS_PDFXVersion=text(_STANDARD))


def _define_colors(part: DictionaryObject, defaults: dict[str, Any]) -> None:
    """Add default color spaces. Each form and pattern looks them up in its own resources."""
    if "/Resources" in part:
        resources: Any = part["/Resources"]
        spaces = entry(resources, "/ColorSpace")
        update(spaces, **{k: space for k, space in defaults.items() if f"/{k}" not in spaces})
        update(resources, ColorSpace=spaces)
    for key in ("CS", "ColorSpace"):  # Of groups, images and shadings.
        if part.get(f"/{key}") == "/DeviceRGB":
            update(part, **{key: defaults["DefaultRGB"]})


def _refuse_what_is_forbidden(parts: list[DictionaryObject], intent: OutputIntent) -> None:
    if any("/TR" in part or part.get("/TR2", "/Default") != "/Default" for part in parts):
        message = f"the figure has transfer curves, which {_STANDARD} forbids"
        raise SourceError(message, "export it without them, or leave out --icc")
    if intent.channels != 4 and any(map(_uses_cmyk, parts)):
        message = f"the figure has CMYK colors, and {intent.name!r} is not a CMYK profile"
        raise SourceError(message, "export the figure in RGB, or pass a CMYK profile")


def _uses_cmyk(part: DictionaryObject) -> bool:
    values = [value.get_object() for value in part.values()]
    if isinstance(part, StreamObject) and "/BBox" in part:
        for operands, operator in parse(part.get_data()):
            values += ["/DeviceCMYK"] if operator in {b"k", b"K"} else [operands]
    return any("/DeviceCMYK" in (v if isinstance(v, list) else [v]) for v in values)
