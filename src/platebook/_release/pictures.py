"""Pages as pixels: to tell whether a figure looks the same, and to show on the download page."""

import base64
import hashlib
import io
from dataclasses import dataclass

_LOOK_SCALE, _LONGEST_SIDE = 2, 2400


@dataclass(frozen=True)
class Thumbnail:
    uri: str
    width: int
    height: int


def pixel_hash(pdf: bytes) -> str:
    """Hash a figure's pixels, which stay the same when only its PDF is written differently."""
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        page = document[0]
        scale = min(_LOOK_SCALE, _LONGEST_SIDE / max(page.get_size()))
        image = page.render(scale=scale).to_pil().convert("RGB")
    return hashlib.sha256(b"%d %d %b" % (*image.size, image.tobytes())).hexdigest()


def thumbnail(pdf: bytes, page_number: int, width: int) -> Thumbnail:
    """A page as a data URI, so that the download page is one file."""
    import pypdfium2
    from PIL import Image

    with pypdfium2.PdfDocument(pdf) as document:
        page = document[page_number - 1]
        # Render at twice the size and reduce, or hairlines and small text come out too heavy.
        image = page.render(scale=2 * width / page.get_width()).to_pil().convert("RGB")
    # The last row and column are only partly on the page.
    image = image.crop((0, 0, image.width - 2, image.height - 2)).reduce(2)
    png = io.BytesIO()
    image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(png, "PNG")
    encoded = base64.b64encode(png.getvalue()).decode()
    return Thumbnail(f"data:image/png;base64,{encoded}", *image.size)
