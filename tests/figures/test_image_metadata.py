"""An image ships as its visible pixels and nothing else, alone or inside an SVG."""

import base64
import io
import re

import pytest
from figures.converted import BLUE, RED, converter, near, svg
from PIL import Image, PngImagePlugin

SECRET = b"SECRET"


@pytest.fixture(params=["raster", "svg"])
def convert(request, tmp_path, fonts):
    def embedded(data):
        return svg(f'<image href="data:image/png;base64,{base64.b64encode(data).decode()}"/>')

    plain = converter(request.param, tmp_path, fonts)
    return plain if request.param == "raster" else lambda data: plain(embedded(data))


def flag(mode="RGB"):
    image = Image.new(mode, (64, 32), BLUE)
    image.paste(RED, (0, 0, 32, 32))
    return image


def saved(image, kind, **options):
    image.save(output := io.BytesIO(), kind, **options)
    return output.getvalue()


def files_in(result):
    embedded = re.findall(r"base64,([^\"]*)", result.figure.svg or "")
    return [*map(base64.b64decode, embedded)]


def exif(orientation=1):
    tags = Image.Exif()
    tags[0x0112], tags[0x013B] = orientation, SECRET.decode()
    tags.get_ifd(0x8825)[0x1B] = SECRET
    return tags


def png_text():
    words = PngImagePlugin.PngInfo()
    words.add_text("Comment", SECRET.decode())
    return words


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("JPEG", {"comment": SECRET, "extra": b"\xff\xed\x00\x0a\xff\xd9" + SECRET}),
        ("JPEG", {"progressive": True, "restart_marker_blocks": 1}),
        ("JPEG", {"keep_rgb": True}),
        ("MPO", {"save_all": True, "append_images": [Image.new("RGB", (8, 8))]}),
        ("PNG", {"pnginfo": png_text()}),
        ("GIF", {"comment": SECRET}),
        ("WEBP", {}),
        ("AVIF", {}),
    ],
)
def test_metadata_is_left_out(convert, kind, options):
    result = convert(saved(flag(), kind, exif=exif(), xmp=SECRET, **options) + SECRET)
    assert (result.color(0.2), result.color(0.8), result.codes) == (near(RED), near(BLUE), [])
    for data in (result.figure.pdf, *files_in(result)):
        assert SECRET not in data
        assert data.count(b"\xff\xd8\xff") <= 1


def test_a_jpeg_keeps_its_very_pixels(convert):
    result = convert(saved(flag(), "JPEG", exif=exif(), comment=SECRET))
    assert saved(flag(), "JPEG") in result.figure.pdf


@pytest.mark.parametrize("kind", ["JPEG", "AVIF"])
def test_the_orientation_outlives_the_metadata(convert, kind):
    result = convert(saved(flag(), kind, exif=exif(6)))
    assert (result.color(0.5, 0.2), result.color(0.5, 0.8)) == (near(RED), near(BLUE))


def test_a_wrong_checksum_on_an_optional_chunk_is_forgiven(convert):
    data = saved(flag(), "PNG", pnginfo=png_text())
    damaged = convert(data.replace(SECRET, SECRET.lower()))
    assert (damaged.figure, damaged.codes) == (convert(data).figure, [])


@pytest.mark.parametrize("mode", ["RGBA", "P"])
def test_pixels_under_full_transparency_are_erased(convert, mode):
    def erased(color):
        image = flag("RGBA")
        image.paste((1, 2, 3, 0), (8, 8, 24, 24))
        image.paste((*color, 0), (12, 12, 20, 20))
        return saved(image if mode == "RGBA" else image.quantize(), "PNG")

    assert convert(erased((0, 99, 0))).figure == convert(erased((99, 99, 0))).figure
