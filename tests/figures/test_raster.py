"""Raster files as figures."""

import io
import struct
import zlib

import pytest
from figures.converted import BLUE, RED, WHITE, converter, near
from PIL import Image, ImageCms, ImageOps

from platebook._base.diagnostics import SourceError


@pytest.fixture
def convert(tmp_path):
    return converter("raster", tmp_path, tmp_path)


def picture():
    """96 by 64 pixels of ink, off centre: blue, with a red top left quarter."""
    image = Image.new("RGB", (320, 160), WHITE)
    image.paste(BLUE, (32, 16, 128, 80))
    image.paste(RED, (32, 16, 80, 48))
    return image


def saved(image, kind="PNG", **options):
    output = io.BytesIO()
    image.save(output, kind, **options)
    return output.getvalue()


@pytest.mark.parametrize(
    ("mode", "kind", "options"),
    [
        ("RGB", "PNG", {}),
        ("RGBA", "PNG", {}),
        ("P", "PNG", {}),
        ("P", "GIF", {}),
        ("RGB", "WEBP", {"lossless": True}),
        ("RGB", "JPEG", {"progressive": True, "subsampling": 0}),
        ("CMYK", "JPEG", {}),
    ],
)
def test_each_format_is_cropped_at_96_dpi(convert, mode, kind, options):
    result = convert(saved(picture().convert(mode), kind, **options))
    assert (result.figure.pixels, result.size) == ((98, 66), (73.5, 49.5))
    assert (result.color(0.1, 0.1), result.color(0.9, 0.9)) == (near(RED), near(BLUE))
    assert result.images[0]["/ColorSpace"] == "/DeviceRGB"


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientation_is_honoured(convert, kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = saved(picture(), kind, exif=exif, subsampling=0)
    upright = convert(saved(ImageOps.exif_transpose(Image.open(io.BytesIO(data)))))
    result = convert(data)
    assert (result.size, result.figure.pixels) == (upright.size, upright.figure.pixels)
    for corner in [(0.1, 0.1), (0.9, 0.1), (0.1, 0.9), (0.9, 0.9)]:
        assert result.color(*corner) == near(upright.color(*corner))


def test_a_jpeg_is_not_compressed_again(convert):
    data = saved(picture(), "JPEG")
    assert data in convert(data).figure.pdf


@pytest.mark.parametrize(("dpi", "size"), [((144, 72), (49, 66)), ((1, 1), (73.5, 49.5))])
def test_a_plausible_resolution_gives_the_natural_size(convert, dpi, size):
    assert convert(saved(picture(), dpi=dpi)).size == size


def test_transparency_is_kept_and_is_not_ink(convert):
    image = Image.new("RGBA", (100, 100), (0, 0, 0, 0))
    image.paste((255, 0, 0, 128), (10, 10, 50, 30))
    for each in (image, image.quantize(method=Image.Quantize.FASTOCTREE)):
        result = convert(saved(each))
        assert (result.figure.pixels, result.color()) == ((42, 22), near((255, 127, 127)))


def test_sixteen_bits_are_scaled_and_not_clipped(convert):
    assert convert(saved(Image.new("I;16", (9, 9), 0x8000))).color() == near((128, 128, 128))


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_colour_profile_is_applied(convert, kind):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")
    swapped = swapped.replace("sRGB".encode("utf-16-be"), "sBGR".encode("utf-16-be"))
    data = saved(Image.new("RGB", (16, 16), RED), kind, icc_profile=swapped)
    assert convert(data).color() == near(BLUE)


def test_a_huge_image_is_scaled_down_but_keeps_its_natural_size(convert):
    result = convert(saved(Image.new("RGB", (7200, 400), RED)))
    assert [(image["/Width"], image["/Height"]) for image in result.images] == [(3600, 200)]
    assert (result.figure.pixels, result.size) == ((7200, 400), (5400, 300))


def test_an_animation_gives_its_first_frame_and_a_warning(convert):
    frames = [Image.new("RGB", (9, 9), color) for color in (RED, BLUE)]
    result = convert(saved(frames[0], "GIF", save_all=True, append_images=frames[1:]))
    assert (result.color(), result.codes) == (RED, ["extra-pages"])


def claiming(side):
    """A PNG whose header gives it this many pixels a side."""
    data = saved(picture())
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"version https://git-lfs", "not a PNG"),
        (saved(picture())[:150], "damaged"),
        (saved(picture(), "JPEG")[:900], "damaged"),
        (saved(Image.new("RGB", (9, 9), WHITE)), "empty"),
        (claiming(12_000), "megapixels"),
        (claiming(90_000), "megapixels"),
    ],
    ids=["other", "cut PNG", "cut JPEG", "blank", "large", "vast"],
)
def test_a_bad_file_is_a_clear_error(convert, data, cause):
    with pytest.raises(SourceError, match=cause):
        convert(data)
