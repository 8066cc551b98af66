"""The images of a PDF figure, without their metadata or the pixels that do not show."""

import io
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pypdf import PageObject
from pypdf.generic import BooleanObject, StreamObject
from pypdfium2 import raw

from platebook._base import limits
from platebook._base.diagnostics import SourceError
from platebook._figures.hidden_content.erase_pixels import blanked, stays_lossy
from platebook._figures.images import pixels
from platebook._figures.images.metadata import jpeg_2000_without_metadata, jpeg_without_metadata
from platebook._figures.pdf_io.objects import dictionaries, entry, members, update
from platebook._figures.pdf_io.page import scratch_page
from platebook._patches.pypdf_internals import set_encoded_data

Samples = NDArray[np.uint8]
"""Rows of pixels. Each pixel is its bytes or, if its samples are smaller than a byte, its bits."""

_BARE = {"/DCTDecode": jpeg_without_metadata, "/JPXDecode": jpeg_2000_without_metadata}
_CODECS = {*_BARE, "/CCITTFaxDecode", "/JBIG2Decode"}
_CHANNELS = {"/DeviceRGB": 3, "/CalRGB": 3, "/Lab": 3, "/DeviceCMYK": 4}


def clean_images(page: PageObject) -> None:
    """Strip each image's metadata, and erase the pixels that its own mask makes transparent."""
    for image in list(_images(page)):
        if (codec := _codec(image)) in _BARE:
            _store(image, _BARE[codec](image.get_data()), codec)
        if (seen := _unmasked(image)) is not None and not seen.all():
            _erase(image, Image.fromarray(seen).convert("L"))


def erase(image: StreamObject, seen: Image.Image, page: PageObject) -> None:
    """Keep only the pixels of the mask `seen`, in the image and in a mask that it alone has."""
    _erase(image, seen)
    for key in ("/SMask", "/Mask"):
        mask = entry(image, key)
        owners = sum(entry(other, key) is mask for other in _images(page))
        if isinstance(mask, StreamObject) and owners == 1:
            _erase(mask, seen)


def _images(page: PageObject) -> Iterator[StreamObject]:
    for item in dictionaries(page):
        if isinstance(item, StreamObject) and item.get("/Subtype") == "/Image":
            yield item


def _codec(image: StreamObject) -> str:
    return next((str(name) for name in members(image, "/Filter") if name in _CODECS), "")


def _unmasked(image: StreamObject) -> NDArray[np.bool_] | None:
    """Which pixels the image's own mask lets through, or None if it has no readable mask."""
    mask = entry(image, "/SMask") or entry(image, "/Mask")
    if not isinstance(mask, StreamObject) or (samples := _read(mask)[0]) is None:
        return None
    is_inverted = (members(mask, "/Decode")[:1] == [1]) != _is_stencil(mask)
    full = 1 if _bits(mask) < 8 else 255
    seen: NDArray[np.bool_] = (samples != full * is_inverted).any(axis=2)
    return seen


def _erase(image: StreamObject, seen: Image.Image) -> None:
    samples, changes = _read(image)
    if samples is None:
        return
    mask = np.asarray(seen.resize(samples.shape[1::-1], Image.Resampling.BOX)) > 0
    if ((under := samples[~mask]) == under[:1]).all():
        return  # One flat color hides nothing.
    is_lossy = _codec(image) in _BARE and "/Mask" not in image and stays_lossy(seen)
    samples = blanked(samples, seen)
    if changes:
        image.pop("/Decode", None)
        update(image, **changes)
    image.pop("/DecodeParms", None)
    if is_lossy:
        picture = Image.fromarray(samples if samples.shape[2] > 1 else samples[..., 0])
        _store(image, pixels.encoded(picture, lossy=True), "/DCTDecode")
    else:
        rows = samples.reshape(len(samples), -1)
        data = np.packbits(rows, axis=1) if _bits(image) < 8 else rows
        _store(image, zlib.compress(data.tobytes()), "/FlateDecode")


def _read(image: StreamObject) -> tuple[Samples | None, dict[str, Any]]:
    """The image's samples, and the entries to change if those are stored in place of its data."""
    width, height = (int(members(image, key)[0]) for key in ("/Width", "/Height"))
    if width * height > limits.PIXELS:
        message = f"an image in the PDF has more than {limits.PIXELS // 10**6} megapixels"
        raise SourceError(message, "scale it down")
    codec, depth = _codec(image), _channels(image) * _bits(image)
    if codec == "/DCTDecode" and depth <= 24 and not image.get("/DecodeParms"):
        with Image.open(io.BytesIO(image.get_data())) as jpeg:
            if jpeg.size == (width, height):
                return np.asarray(jpeg).reshape(height, width, -1), {}
    with scratch_page(b"/R0 Do", "/XObject", [image]) as page:
        for drawn in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
            if codec:
                return _decoded(drawn.get_bitmap().to_pil(), image)
            stride = (width * depth + 7) // 8
            data = bytes(drawn.get_data(decode_simple=True)).ljust(stride * height, b"\xff")
            rows = np.frombuffer(data, np.uint8, stride * height).reshape(height, stride)
            if _bits(image) < 8:
                rows = np.unpackbits(rows, axis=1, count=width * depth)
            return rows.reshape(height, width, -1), {}
    return None, {}


def _decoded(picture: Image.Image, image: StreamObject) -> tuple[Samples | None, dict[str, Any]]:
    """Samples from an image that only PDFium can decode, which come in gray or RGB."""
    if _is_stencil(image):
        painted = np.asarray(picture.convert("L"))[..., None] > 127
        decode = members(image, "/Decode") or [0, 1]
        return (painted == (decode[0] == 1)).astype(np.uint8), {"Decode": decode}
    if picture.mode == "RGBA":
        return None, {}
    is_gray = picture.mode == "L"
    samples = np.asarray(picture if is_gray else picture.convert("RGB"))
    changes = {"ColorSpace": "DeviceGray" if is_gray else "DeviceRGB", "BitsPerComponent": 8}
    return samples.reshape(picture.height, picture.width, -1), changes


def _is_stencil(image: StreamObject) -> bool:
    return members(image, "/ImageMask") == [BooleanObject(True)]


def _bits(image: StreamObject) -> int:
    return 1 if _is_stencil(image) else int([*members(image, "/BitsPerComponent"), 8][0])


def _channels(image: StreamObject) -> int:
    match members(image, "/ColorSpace"):
        case ["/ICCBased", profile]:
            return int(profile["/N"])
        case ["/DeviceN", names, *_]:
            return len(names)
        case [family, *_]:
            return _CHANNELS.get(family, 1)
    return 1


def _store(image: StreamObject, data: bytes, encoding: str) -> None:
    """Replace the image's data by `data`, which is already in the given encoding."""
    if len(members(image, "/Filter")) > 1:
        image.pop("/DecodeParms", None)
    update(image, Filter=encoding[1:])
    set_encoded_data(image, data)
