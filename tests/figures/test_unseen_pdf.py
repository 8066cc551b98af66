"""A PDF figure ships what its page shows, and nothing else."""

import io
import random
import re

import pypdfium2 as pdfium
import pytest
from figures.converted import BLUE, GREEN, RED, converter
from matplotlib import rc_context
from matplotlib.figure import Figure as Plot
from PIL import Image, ImageChops
from pypdf import PdfReader, PdfWriter
from pypdf.generic import RectangleObject

from platebook._patches.raw_pdf import RawObject, raw_stream, write_file

FONTS = b"/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>"
STATES = b"/ExtGState<</Clear<</ca 0>>/Half<</ca .5>>>>"
# Ink at the page's edges, so that the figure is the whole page.
FRAME = b"0 0 200 100 re S BT /F 12 Tf 10 80 Td (Shown) Tj ET "
SECRET = b" BT /F 12 Tf 20 40 Td (Secret) Tj ET "
SPELLED = re.compile(b"Secret|" + b"Secret".hex().encode())
RGB = b"/ColorSpace/DeviceRGB/BitsPerComponent 8"


def pdf(content, *extra, catalog=b""):
    """Its page is 200 by 100. The `extra` objects count from 5, and the first two are X and Y."""
    named = b"".join(
        b"/%c %d 0 R" % each for each in zip(b"XY", range(5, 5 + len(extra)), strict=False)
    )
    page = b"/MediaBox[0 0 400 300]/CropBox[0 0 200 100]/Contents 4 0 R/Parent 2 0 R"
    objects = [
        RawObject(b"<</Type/Catalog/Pages 2 0 R%b>>" % catalog),
        RawObject(b"<</Type/Pages/Count 1/Kids[3 0 R]>>"),
        RawObject(
            b"<</Type/Page%b/Resources<<%b%b/XObject<<%b>>>>>>" % (page, FONTS, STATES, named)
        ),
        raw_stream(FRAME + content),
        *extra,
    ]
    return write_file(dict(enumerate(objects, 1)), 1)


def form(content, entries=b""):
    return raw_stream(content, b"/Subtype/Form/BBox[0 0 400 300]" + entries)


def image(data, entries=RGB):
    return raw_stream(data, b"/Subtype/Image/Width 64/Height 32" + entries)


def picture(hidden):
    """Red on the left, with a white mark. The right half is `hidden`."""
    flag = Image.new("RGB", (64, 32), RED)
    flag.paste(hidden, (32, 0, 64, 32))
    flag.paste((255, 255, 255), (8, 8, 16, 16))
    return flag


def saved(picture, kind, **options):
    picture.save(output := io.BytesIO(), kind, **options)
    return output.getvalue()


@pytest.fixture
def convert(tmp_path):
    """It also checks that the figure looks as its source does."""

    def render(data):
        return pdfium.PdfDocument(data)[0].render(scale=3.07).to_pil().convert("RGB")

    def convert(data):
        result = converter("pdf", tmp_path, tmp_path)(data)
        difference = ImageChops.difference(render(data), render(result.figure.pdf))
        assert difference.getbbox() is None
        return result

    return convert


@pytest.mark.parametrize(
    "content",
    [
        b"1 0 0 1 250 0 cm" + SECRET,
        b"3 Tr" + SECRET,
        b"/Clear gs" + SECRET,
        b"/Clear gs /X Do",
        b"1 g" + SECRET,
        b"15 35 60 20 re f" + SECRET,
        SECRET + b"15 35 60 20 re f",
        SECRET + b"20 w 10 44 m 80 44 l S",
        b"/X Do 1 g 15 35 60 20 re f",
        b"100 0 9 9 re W n" + SECRET,
        b"0 0 m 200 0 l 200 100 l W n" + SECRET,
        b"/Span <</ActualText (Secret)>> BDC 3 Tr" + SECRET + b"EMC",
        b"% Secret\n",
    ],
)
def test_unseen_text_is_dropped(convert, content):
    result = convert(pdf(content, form(SECRET, b"/Group<</S/Transparency>>")))
    assert result.text == "Shown"
    assert not SPELLED.search(result.content)


@pytest.mark.parametrize(
    "content",
    [
        SECRET + b"/Half gs 15 35 60 20 re f",
        SECRET + b"15 43 60 1 re f",
        b"15 35 60 20 re f 1 g" + SECRET,
        b"/X Do 1 0 0 1 250 0 cm /X Do",
        b"7 Tr" + SECRET + b"0 0 200 70 re f",
    ],
)
def test_text_that_shows_at_all_stays(convert, content):
    assert "Secret" in convert(pdf(content, form(SECRET))).text


def test_a_box_over_part_of_a_line_takes_only_that_part(convert):
    line = b'BT /F 12 Tf 14 TL 10 54 Td 3 1 (Key: 12345 is set) " ( now) Tj ET 42 36 42 14 re f'
    assert convert(pdf(line)).text == "Shown Key: is set now"


@pytest.mark.parametrize("kind", [3, 42])
def test_a_plot_cropped_by_its_box_loses_the_rest(convert, kind):
    plot, output = Plot(figsize=(4, 2), edgecolor="black", linewidth=4), io.BytesIO()
    plot.text(0.1, 0.5, "Mean reward" + " " * 24 + "Secret", size=14)
    plot.text(0.7, 0.2, "Secret", family="serif")
    plot.add_axes((0, 0, 0.5, 1), facecolor="none")
    with rc_context({"pdf.fonttype": kind}):
        plot.savefig(output, format="pdf")
    writer = PdfWriter(clone_from=PdfReader(output))
    writer.pages[0].cropbox = RectangleObject((0, 0, 144, 144))
    writer.write(output := io.BytesIO())
    result = convert(output.getvalue())
    assert result.text == "Mean reward"
    assert b"Serif" not in result.figure.pdf


def test_unseen_drawings_are_dropped(convert):
    outside, covered, peeking = b"251 11 9 9 re f ", b"52 12 9 9 re f ", b"63 13 30 9 re f "
    content = convert(pdf(outside + covered + peeking + b"1 0 0 rg 40 5 40 30 re f")).content
    assert (b"251" in content, b"52 12" in content, b"63 13" in content) == (False, False, True)


def test_a_hidden_layer_leaves_nothing_behind(convert):
    layer = b"/OC /L BDC 77 7 9 9 re f /Span <</ActualText (Secret)>> BDC" + SECRET + b"EMC EMC"
    owner = form(layer, b"/Resources<<%b/Properties<</L 6 0 R>>>>" % FONTS)
    layers = b"/OCProperties<</OCGs[6 0 R]/D<</OFF[6 0 R]>>>>"
    result = convert(pdf(b"/X Do", owner, RawObject(b"<</Type/OCG/Name(Secret)>>"), catalog=layers))
    assert not SPELLED.search(result.content)
    assert b"77 7" not in result.content
    assert b"Secret" not in result.figure.pdf


def test_unused_resources_and_private_entries_are_dropped(convert):
    private = b"/PTEX.FileName(Secret)/PieceInfo<</A(Secret)>>/Metadata 7 0 R"
    photo = image(saved(picture(BLUE), "JPEG", comment=b"Secret"), RGB + b"/Filter/DCTDecode")
    used = form(b"64 0 0 32 9 9 cm /P Do", private + b"/Resources<</XObject<</P 8 0 R>>>>")
    result = convert(pdf(b"/X Do", used, form(SECRET), raw_stream(b"Secret"), photo))
    assert not SPELLED.search(result.figure.pdf + result.content)
    assert saved(picture(BLUE), "JPEG") in result.figure.pdf


def fax(picture):
    data = saved(picture.convert("1"), "TIFF", compression="group4")
    tags = Image.open(io.BytesIO(data)).tag_v2
    return data[tags[273][0] :][: tags[279][0]]


FAX = b"/Filter/CCITTFaxDecode/DecodeParms<</K -1/Columns 64>>"
ENCODINGS = {
    "raw": (lambda p: p.tobytes(), RGB),
    "bits": (lambda p: p.convert("1", dither=0).tobytes(), b"/ImageMask true"),
    "jpeg": (lambda p: saved(p, "JPEG", subsampling=0), RGB + b"/Filter/DCTDecode"),
    "jpeg 2000": (lambda p: saved(p, "JPEG2000"), RGB + b"/Filter/JPXDecode"),
    "fax": (fax, b"/ColorSpace/DeviceGray/BitsPerComponent 1" + FAX),
    "fax stencil": (fax, b"/ImageMask true" + FAX),
}


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "content",
    [
        b"64 0 0 32 176 9 cm /X Do",
        b"9 9 24 32 re W n 64 0 0 32 9 9 cm /X Do",
        b"q 64 0 0 32 9 9 cm /X Do Q 33 0 50 50 re f",
    ],
    ids=["crop box", "clip", "cover"],
)
def test_the_hidden_part_of_an_image_is_erased(convert, encoding, content):
    encode, entries = ENCODINGS[encoding]
    flags = [picture(RED), picture(RED)]
    for seed, flag in enumerate(flags):
        flag.paste(Image.frombytes("RGB", (16, 32), random.Random(seed).randbytes(1536)), (48, 0))
    if encoding.startswith("fax"):  # Dithering runs on into the next row.
        flags = [flag.convert("1", dither=0) for flag in flags]
    one, other = (convert(pdf(content, image(encode(flag), entries))) for flag in flags)
    assert one.images[0].get_data() == other.images[0].get_data()


def test_pixels_under_a_soft_mask_are_erased(convert):
    mask = image((b"\xff" * 24 + b"\0" * 40) * 32, b"/ColorSpace/DeviceGray/BitsPerComponent 8")
    source = pdf(
        b"64 0 0 32 9 9 cm /X Do", image(picture(GREEN).tobytes(), RGB + b"/SMask 6 0 R"), mask
    )
    colors = next(each for each in convert(source).images if "/SMask" in each)
    assert colors.get_data() == picture(RED).tobytes()
