"""Decode a raster image safely, and bring its pixels to 8-bit sRGB at a printable size."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from PIL import Image, ImageCms, UnidentifiedImageError

from platebook._base import limits
from platebook._base.diagnostics import SourceError
from platebook._figures.images.ink import PixelBox
from platebook._figures.images.metadata import PNG_SIGNATURE, repaired_png

MAX_SIDE = 3600
"""Enough for 300 dpi along the whole height of an A4 page."""
JPEG_QUALITY = 92

_STRIP_ROWS = 32
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "AVIF", "BMP", "TIFF")


@contextmanager
def opened(data: bytes) -> Iterator[Image.Image]:
    """The image, not yet decoded. Damage that shows up in the block is a `SourceError`."""
    megapixels = limits.PIXELS // 10**6
    too_large = SourceError(f"the image has more than {megapixels} megapixels", "scale it down")
    if data.startswith(PNG_SIGNATURE):
        data = repaired_png(data)
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > limits.PIXELS:
                raise too_large
            yield image
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        hint = "check that its name matches its format, or export it again"
        raise SourceError("this is not a PNG, JPEG, GIF, WebP or AVIF image", hint) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise SourceError(f"the image is damaged: {error}", "export it again") from None


def is_jpeg(image: Image.Image) -> bool:
    return image.format in {"JPEG", "MPO"}


def is_printable(image: Image.Image, side: int = MAX_SIDE) -> bool:
    """Whether it can be embedded unchanged: it is not too large and needs no color conversion."""
    return max(image.size) <= side and image.mode != "CMYK" and _profile(image) is None


def eight_bit(image: Image.Image) -> Image.Image:
    """The same picture in mode L, RGB, RGBA or CMYK."""
    if image.mode.startswith("I"):
        return image.point(lambda value: value / 257).convert("L")
    if image.has_transparency_data:
        mode = "RGBA"
    else:
        mode = {"1": "L", "L": "L", "CMYK": "CMYK"}.get(image.mode, "RGB")
    return image if image.mode == mode else image.convert(mode)


def printable(image: Image.Image, side: int = MAX_SIDE, box: PixelBox | None = None) -> Image.Image:
    """The picture, or its `box`: in mode L, RGB or RGBA, in sRGB, and at most `side` a side."""
    profile = _profile(image)
    image = _scaled(eight_bit(image), box or (0, 0, *image.size), side)
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):  # Viewers too ignore a profile that does not fit.
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, profile, srgb, outputMode=mode) or image
    if hides_pixels(image):
        image.paste((255, 255, 255, 0), mask=_transparent(image))
    return image.convert(mode) if image.mode == "CMYK" else image


def hides_pixels(image: Image.Image) -> bool:
    """Whether its fully transparent pixels differ, and so may hold what was erased."""
    if not image.has_transparency_data:
        return False
    image = eight_bit(image)
    if image.mode != "RGBA" or image.getchannel("A").getextrema()[0] != 0:
        return False
    counts = image.histogram(_transparent(image))
    return len(counts) - counts.count(0) > len(image.mode)


def _transparent(image: Image.Image) -> Image.Image:
    return image.getchannel("A").point([255] + [0] * 255)


def _scaled(image: Image.Image, box: PixelBox, side: int) -> Image.Image:
    """Crop and scale down. It works in strips, so that a huge picture is never copied whole."""
    left, top, right, bottom = box
    if (shrink := side / max(right - left, bottom - top)) >= 1:
        return image.crop(box)
    width, height = (max(1, round(n * shrink)) for n in (right - left, bottom - top))
    opaque = image.mode == "RGBA" and image.getchannel("A").getextrema() == (255, 255)
    # An opaque image scales twice as fast as RGB. Any other needs premultiplied alpha (RGBa).
    mode = "RGB" if opaque else image.mode.replace("RGBA", "RGBa")
    narrow = Image.new(mode, (width, bottom - top))
    for y in range(top, bottom, _STRIP_ROWS):
        strip = image.crop((left, y, right, min(y + _STRIP_ROWS, bottom))).convert(mode)
        narrow.paste(strip.resize((width, strip.height), Image.Resampling.BICUBIC), (0, y - top))
    return narrow.resize((width, height), Image.Resampling.BICUBIC).convert(mode.upper())


def encoded(image: Image.Image, *, lossy: bool) -> bytes:
    """The image as a JPEG or a PNG file, with no metadata."""
    output = io.BytesIO()
    image.info = {}
    if lossy:
        image.save(output, "JPEG", quality=JPEG_QUALITY, subsampling=0)
    else:
        image.save(output, "PNG")
    return output.getvalue()


def _profile(image: Image.Image) -> ImageCms.ImageCmsProfile | None:
    """The image's color profile, or None if that is sRGB, absent or unreadable."""
    with suppress(OSError, ImageCms.PyCMSError):
        if data := image.info.get("icc_profile"):
            profile = ImageCms.ImageCmsProfile(io.BytesIO(data))
            return None if "sRGB" in ImageCms.getProfileDescription(profile) else profile
    return None
