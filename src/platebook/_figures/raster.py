"""A raster image as a figure: upright, cropped, and no larger than print needs."""

from PIL import ExifTags, Image

from platebook._base.diagnostics import SourceError
from platebook._document.figure import Figure
from platebook._figures.context import FigureContext
from platebook._figures.images import pixels
from platebook._figures.images.ink import PAPER, PixelBox, find_ink
from platebook._figures.images.metadata import jpeg_without_metadata, png_chunks
from platebook._patches.raw_pdf import RawObject, one_page, raw_stream
from platebook._text.geometry import Matrix

_DEFAULT_DPI = 96.0
_PLAUSIBLE_DPI = (30, 4800)
_JPEG_PAPER = 244  # Compression leaves faint noise on white.
_MARGIN_PIXELS = 1
_PICTURE, _MASK = 1, 2
_JPEG = b"/Filter/DCTDecode"
# For each EXIF orientation, what turns the unit square upright.
_TURNS: dict[int, Matrix] = {
    1: (1, 0, 0, 1, 0, 0),
    2: (-1, 0, 0, 1, 1, 0),
    3: (-1, 0, 0, -1, 1, 1),
    4: (1, 0, 0, -1, 0, 1),
    5: (0, -1, -1, 0, 1, 1),
    6: (0, -1, 1, 0, 0, 1),
    7: (0, 1, 1, 0, 0, 0),
    8: (0, 1, -1, 0, 1, 0),
}


def convert(context: FigureContext) -> Figure:
    with pixels.opened(context.source.data) as image:
        jpeg = pixels.is_jpeg(image)
        if getattr(image, "is_animated", False) and not jpeg:
            hint = "save the frame that you want as a PNG"
            context.warn("only the first frame of the animation is used", hint, code="extra-pages")
        turn = _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1), _TURNS[1])
        dpi = _resolution(image)
        box = _ink(image, _JPEG_PAPER if jpeg else PAPER)
        side = max(image.size) if context.source.standalone else pixels.MAX_SIDE
        if jpeg and pixels.is_printable(image, side):
            # Cutting a JPEG would compress it twice, so the edge of the page does the cropping.
            shown = (0, 0, *image.size)
            objects = {_PICTURE: _image(jpeg_without_metadata(context.source.data), image, _JPEG)}
        else:
            shown, objects = box, _encode(pixels.printable(image, side, box), jpeg)
    counts = (box[2] - box[0], box[3] - box[1])
    size = (round(counts[0] * 72 / dpi[0], 3), round(counts[1] * 72 / dpi[1], 3))
    if turn[0] == 0:
        counts, size = counts[::-1], size[::-1]
    pdf = one_page(objects, _PICTURE, _placement(shown, box, turn, size), size)
    return Figure(pdf, *size, pixels=counts)


def _resolution(image: Image.Image) -> tuple[float, float]:
    least, most = _PLAUSIBLE_DPI
    stated = image.info.get("dpi", (0, 0))
    # Pillow reports 72 for a JPEG whose EXIF data states no resolution.
    assumed = image.info.get("jfif_unit") == 0 and ExifTags.Base.XResolution not in image.getexif()
    if assumed or not all(least <= float(dpi) <= most for dpi in stated):
        return _DEFAULT_DPI, _DEFAULT_DPI
    return round(float(stated[0]), 1), round(float(stated[1]), 1)


def _ink(image: Image.Image, paper: int) -> PixelBox:
    def look(part: PixelBox) -> Image.Image:
        strip = pixels.eight_bit(image.crop(part))
        on_paper = Image.new("RGB", strip.size, "white")
        on_paper.paste(strip, mask=strip if strip.mode == "RGBA" else None)
        return on_paper

    if (found := find_ink((0, 0, *image.size), look, paper)) is None:
        raise SourceError("the image is empty", "it is all white or transparent")
    left, top = (max(edge - _MARGIN_PIXELS, 0) for edge in found[:2])
    right, bottom = (edge + _MARGIN_PIXELS for edge in found[2:])
    return left, top, min(right, image.width), min(bottom, image.height)


def _placement(shown: PixelBox, box: PixelBox, turn: Matrix, size: tuple[float, float]) -> Matrix:
    """The transform that draws the pixels `shown` so that `box`, turned, fills a page of `size`."""
    across, down = box[2] - box[0], box[3] - box[1]
    wide, high = (shown[2] - shown[0]) / across, (shown[3] - shown[1]) / down
    x, y = (shown[0] - box[0]) / across, (box[3] - shown[3]) / down
    a, b, c, d, e, f = (value * size[index % 2] for index, value in enumerate(turn))
    return a * wide, b * wide, c * high, d * high, a * x + c * y + e, b * x + d * y + f


def _encode(image: Image.Image, lossy: bool) -> dict[int, RawObject]:
    if lossy:
        return {_PICTURE: _image(pixels.encoded(image, lossy=True), image, _JPEG)}
    if image.mode != "RGBA":
        return {_PICTURE: _lossless(image)}
    colors, alpha = image.convert("RGB"), image.getchannel("A")
    if alpha.getextrema() == (255, 255):
        return {_PICTURE: _lossless(colors)}
    return {_PICTURE: _lossless(colors, b"/SMask %d 0 R" % _MASK), _MASK: _lossless(alpha)}


def _lossless(image: Image.Image, entries: bytes = b"") -> RawObject:
    """A PDF image made from a PNG's data, which Flate with PNG predictors reads unchanged."""
    png = pixels.encoded(image, lossy=False)
    chunks = [chunk[8:-4] for kind, chunk in png_chunks(png) if kind == b"IDAT"]
    layout = b"<</Predictor 15/Colors %d/Columns %d>>" % (len(image.mode), image.width)
    return _image(b"".join(chunks), image, b"/Filter/FlateDecode/DecodeParms" + layout + entries)


def _image(data: bytes, image: Image.Image, entries: bytes) -> RawObject:
    kind = b"/Type/XObject/Subtype/Image/Width %d/Height %d/BitsPerComponent 8" % image.size
    space = b"/ColorSpace/DeviceGray" if image.mode == "L" else b"/ColorSpace/DeviceRGB"
    return raw_stream(data, kind + space + entries)
