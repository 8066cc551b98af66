"""Embed every image in the SVG, in a format that typst draws. Typst silently skips any other."""

import base64
import binascii
import posixpath
import re
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import TypeAlias
from urllib.parse import unquote, unquote_to_bytes

from PIL import ExifTags, Image, ImageOps

from platebook._base import limits
from platebook._base.diagnostics import OutsideRootError, SourceError
from platebook._figures.images import pixels
from platebook._figures.images.metadata import jpeg_without_metadata, png_without_metadata
from platebook._figures.svg import tree
from platebook._figures.svg.nesting import inline_svg
from platebook._figures.svg.parse import parse, read_svg
from platebook._figures.svg.tree import Drawing, Element, length, name_of
from platebook._text.faces import SANS
from platebook._text.palette import palette
from platebook._text.shaping import Font, width

_REMOTE = re.compile(r"(?!file:)[a-z][a-z0-9+.-]+:|//|\\\\", re.IGNORECASE)
_SVG_START = re.compile(rb"\x1f\x8b|\xff\xfe|\xfe\xff|(\xef\xbb\xbf)?\s*<")
_NOTE_SIZE = (160, 40)
_BYTES_PER_ELEMENT = 1000


@dataclass(frozen=True)
class _EmbeddedRaster:
    address: str
    size: tuple[int, int]


Prepare = Callable[[Drawing], Element]
Picture: TypeAlias = "_EmbeddedRaster | Element | str"
"""Pixels, a prepared SVG, or the note that stands in place of either."""


def inline_images(drawing: Drawing, prepare: Prepare) -> None:
    """Embed the images. `prepare` runs all the passes on an image that is itself an SVG."""
    loaded: dict[str, Picture] = {}
    room = limits.FILE_BYTES
    for number, image in enumerate(drawing.all("image", "feImage")):
        link = image.get("href", "").strip()
        if link.startswith("#") and name_of(image) == "feImage":
            continue
        if link not in loaded:
            loaded[link] = _load(link, image, drawing, prepare)
        if (room := room - _place(loaded[link], image, f"image-{number}-")) < 0:
            message = f"the SVG's images take more than {limits.FILE_BYTES // limits.MB} MB"
            raise SourceError(message, "use fewer or smaller images", tree.line_of(image))


def _place(picture: Picture, image: Element, prefix: str) -> int:
    """Show the picture, and say roughly how many bytes that takes."""
    if isinstance(picture, _EmbeddedRaster):
        image.set("href", picture.address)
        if name_of(image) == "image" and not (image.get("width") or image.get("height")):
            tree.update(image, width=picture.size[0], height=picture.size[1])
        return len(picture.address)
    if isinstance(picture, str):
        _leave_note(image, picture)
        return 0
    text = tree.serialize(picture)
    if name_of(image) == "feImage":
        image.set("href", data_url("svg+xml", text.encode()))
    else:
        inline_svg(deepcopy(picture), image, prefix)
    return len(text) + text.count("<") * _BYTES_PER_ELEMENT


def _load(link: str, image: Element, drawing: Drawing, prepare: Prepare) -> Picture:
    if not link:
        return ""
    if link[:5].lower() == "data:":
        try:
            return _decode(_payload(link), drawing.folder, image, drawing, prepare)
        except SourceError as error:
            drawing.lost(image, f"an embedded image cannot be drawn: {error.message}", error.hint)
            return "Unreadable image"
    if _REMOTE.match(link):
        hint = "save it beside the SVG and link to that file"
        drawing.warn(image, f"the remote image {link[:200]} is not fetched", hint, "remote-image")
        return "Remote image not fetched"
    path = unquote(re.sub(r"(?i)^file:(//)?|[?#].*", "", link)).replace("\\", "/")
    path = posixpath.join(drawing.folder, path)
    try:
        return _decode(drawing.context.read(path), posixpath.dirname(path), image, drawing, prepare)
    except OutsideRootError as error:
        raise OutsideRootError(error.file, error.root, tree.line_of(image)) from None
    except SourceError as error:
        message = f"in the image {link[:80]!r}: {error.message}"
        raise SourceError(message, error.hint, tree.line_of(image)) from None


def _payload(address: str) -> bytes:
    header, _, body = address.partition(",")
    data = unquote_to_bytes(body)
    try:
        return base64.b64decode(data + b"==") if "base64" in header.lower() else data
    except binascii.Error:
        raise SourceError("its data is cut short", "export the drawing again") from None


def data_url(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _decode(
    data: bytes, folder: str, image: Element, drawing: Drawing, prepare: Prepare
) -> Picture:
    if not _SVG_START.match(data):
        return _raster(data)
    if len(drawing.links) >= limits.SVG_IMAGE_DEPTH:
        hint = "check that no SVG includes itself"
        raise SourceError(f"SVG images nest more than {limits.SVG_IMAGE_DEPTH} deep", hint)
    links = (*drawing.links, tree.line_of(image))
    return prepare(Drawing(parse(read_svg(data)), drawing.context, folder, links))


def _raster(data: bytes) -> _EmbeddedRaster:
    with pixels.opened(data) as image:
        jpeg = pixels.is_jpeg(image)
        as_is = pixels.is_printable(image) and (jpeg or image.format == "PNG")
        turned = image.getexif().get(ExifTags.Base.Orientation, 1) != 1
        ImageOps.exif_transpose(image, in_place=True)  # Decodes it too, which shows any damage.
        if turned or not as_is or pixels.hides_pixels(image):
            data = pixels.encoded(pixels.printable(image), lossy=jpeg)
        else:
            data = jpeg_without_metadata(data) if jpeg else png_without_metadata(data)
        return _EmbeddedRaster(data_url("jpeg" if jpeg else "png", data), image.size)


def pixel_size(address: str) -> tuple[int, int]:
    with pixels.opened(_payload(address)) as image:
        return image.size


def erased(address: str, seen: Image.Image) -> str:
    """The address of the same image, with only the pixels of the mask `seen`."""
    from platebook._figures.hidden_content.erase_pixels import (  # NumPy is slow to import.
        blanked_image,
        stays_lossy,
    )

    with pixels.opened(_payload(address)) as image:
        lossy = pixels.is_jpeg(image) and stays_lossy(seen)
        data = pixels.encoded(blanked_image(pixels.eight_bit(image), seen), lossy=lossy)
    return data_url("jpeg" if lossy else "png", data)


def _leave_note(image: Element, note: str) -> None:
    """Replace an image that cannot be drawn by a box that says why."""
    if not note or name_of(image) == "feImage":
        tree.remove(image)
        return
    x, y = length(image.get("x")), length(image.get("y"))
    wide = length(image.get("width"), _NOTE_SIZE[0])
    high = length(image.get("height"), _NOTE_SIZE[1])
    tree.discard(image, "href", "x", "y", "width", "height", "preserveAspectRatio")
    image.tag = tree.tag("g")
    size = min(14, high / 2, 0.9 * wide / width(note, Font(SANS, 1)))
    muted = palette().muted
    box = tree.add(image, "rect", x=x, y=y, width=wide, height=high, fill=palette().panel)
    tree.update(box, stroke=muted, stroke_width=1)
    label = tree.add(image, "text", note, x=x + wide / 2, y=y + high / 2 + size / 3, fill=muted)
    tree.update(label, font_family=f"'{SANS}'", font_size=size, text_anchor="middle", stroke="none")
