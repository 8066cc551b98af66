"""An SVG figure ships what it shows, and nothing else, both in its PDF and in its SVG."""

import base64
import io
import re

import pypdfium2 as pdfium
import pytest
from figures.converted import GREEN, RED, WHITE, converter, svg
from PIL import Image, ImageChops

from platebook._figures.svg.render import render_pdf

FRAME = (
    '<rect width="400" height="200" fill="none" stroke="black"/><text x="9" y="20">Shown</text>'
    '<clipPath id="corner"><rect width="32" height="32"/></clipPath>'
    '<filter id="shadow"><feDropShadow dx="1" dy="1" stdDeviation="1"/></filter>'
)
SECRET = '<text x="50" y="100">Secret</text>'
BOX = '<rect x="40" y="80" width="90" height="30"/>'


@pytest.fixture
def draw(tmp_path, fonts):
    convert = converter("svg", tmp_path, fonts)
    attributes = 'width="400" height="200" font-family="Arimo"'
    return lambda body, **details: convert(svg(FRAME + body, attributes), **details)


def change(result, fonts):
    """The most that a pixel changed when the unseen went."""
    drawings = (result.figure.uncut_svg or result.figure.svg, result.figure.svg)
    pages = (pdfium.PdfDocument(render_pdf(each, fonts))[0] for each in drawings)
    pictures = (page.render(scale=3).to_pil().convert("L") for page in pages)
    return ImageChops.difference(*pictures).getextrema()[1]


@pytest.mark.parametrize(
    "body",
    [
        *(
            f"<g {how}>{SECRET}</g>"
            for how in (
                'opacity="0"',
                'style="display:none"',
                'visibility="hidden"',
                'fill="none"',
                'fill="transparent"',
                'fill="white"',
                'opacity="0.001"',
                'transform="translate(900)"',
                'transform="scale(0.001)"',
                'clip-path="url(#corner)"',
                'transform="translate(900)" filter="url(#shadow)"',
            )
        ),
        f"<defs>{SECRET}</defs>",
        f'<svg width="30" height="30">{SECRET}</svg>',
        f'<mask id="m"><circle r="9" fill="white"/></mask><g mask="url(#m)">{SECRET}</g>',
        f'<symbol id="s">{SECRET}</symbol><use href="#s" x="900"/>',
        SECRET + BOX,
        BOX + SECRET,
        f'<g filter="url(#shadow)">{SECRET}{BOX}</g>',
        f'<g filter="invert(93%) hue-rotate(180deg)">{SECRET}{BOX}</g>',
        "<!-- Secret --><metadata>Secret</metadata><desc>Secret</desc>",
        f'<g id="Secret" class="Secret" data-name="Secret" aria-label="Secret">Secret{BOX}</g>',
        f'<g content="Secret" xmlns:e="urn:e" e:label="Secret"><title>Secret</title>{BOX}</g>',
    ],
)
def test_unseen_words_are_dropped(draw, fonts, body):
    result = draw(body)
    assert result.text == "Shown"
    assert "Secret" not in result.figure.svg
    assert change(result, fonts) <= 1


@pytest.mark.parametrize(
    "body",
    [
        f'{SECRET}<g opacity="0.5">{BOX}</g>',
        f'{BOX}<g fill="white">{SECRET}</g>',
        f'<g fill="white" stroke="black">{SECRET}</g>',
        f'<g visibility="hidden"><g visibility="visible">{SECRET}</g></g>',
        f'<g display="none" fill="none"><g id="a">{SECRET}</g></g><use href="#a"/>',
        f'<g id="a">{SECRET}</g>{BOX}<use href="#a" y="50"/>',
        f'<g filter="invert(1)" fill="white">{SECRET}</g><text x="900">Gone</text>',
        f'<g filter="blur(0.3px)">{SECRET}</g><text x="900">Gone</text>',
        f'<g data-tex="x">{BOX}<g fill-opacity="0">{SECRET}</g></g>',
    ],
)
def test_words_that_show_stay_searchable(draw, fonts, body):
    result = draw(body)
    assert "Secret" in result.text
    assert change(result, fonts) == 0


@pytest.mark.parametrize("anchor", ["start", "middle", "end"])
def test_part_of_a_line_goes_and_the_rest_stays_in_place(draw, anchor):
    def line(how=""):
        words = f"Office key: <tspan {how}>12345</tspan> is set"
        return f'<text x="200" y="100" text-anchor="{anchor}">{words}</text>'

    whole = draw(line())
    left, _, right, _ = whole.box("12345")
    cover = f'<rect x="{left - 1}" y="80" width="{right - left + 2}" height="30"/>'
    for result in (draw(line() + cover), draw(line('fill="none"'))):
        assert result.text == "Shown Office key: is set"
        assert "12345" not in result.figure.svg
        for words in ("key", "is set"):
            assert result.box(words) == pytest.approx(whole.box(words), abs=0.15)


@pytest.mark.parametrize("effect", ["blur(4px)", "url(#b)"])
def test_blurred_words_ship_as_pixels(draw, effect):
    blur = '<filter id="b" y="-1" height="3"><feGaussianBlur stdDeviation="4"/></filter>'
    text = f'<text y="20" font-weight="700" font-size="20" filter="{effect}">Secret</text>'
    result = draw(f'{blur}<g transform="translate(200 70) scale(2)" fill="red">{text}</g>')
    assert (result.text, "Secret" in result.figure.svg) == ("Shown", False)
    red, green, _ = result.color(0.65, 0.5)
    assert (red, 100 < green < 200, result.color(0.4, 0.5)) == (255, True, WHITE)


def test_arabic_that_runs_off_the_canvas_keeps_its_look(draw, fonts):
    result = draw('<text x="370" y="99" font-size="20">سر مكتوب هنا</text>')
    assert ("سر" in result.figure.svg, change(result, fonts)) == (False, 0)


def test_an_image_with_no_area_does_no_harm(draw):
    assert draw(f'<image {photo("PNG")} width="9" height="0"/>').text == "Shown"


def test_unseen_shapes_are_dropped(draw):
    result = draw(
        '<g display="none"><circle r="71"/></g><circle cx="900" r="72"/>'
        f'<circle cx="80" cy="95" r="7.3"/>{BOX}<circle cx="200" cy="95" r="7.4" fill="white"/>'
    )
    assert re.findall(r' r="(.*?)"', result.figure.svg) == ["7.4"]


def test_what_a_later_step_covers_stays_for_the_animation(draw):
    assert "Secret" in draw(f'{SECRET}<g id="box">{BOX}</g>', steps=(("box",),)).figure.svg


def photo(kind):
    """Its left half is red, and its right half green."""
    image, output = Image.new("RGB", (128, 64), RED), io.BytesIO()
    image.paste(GREEN, (64, 0, 128, 64))
    image.save(output, kind)
    return f'href="data:image/png;base64,{base64.b64encode(output.getvalue()).decode()}"'


def greens(result):
    """Whether each image that ships, in the PDF or in the SVG, has any green."""
    images = [each.image for each in result.page.images]
    files = re.findall(r'base64,([^"]*)', result.figure.svg)
    images += [Image.open(io.BytesIO(base64.b64decode(file))) for file in files]
    colors = (image.convert("RGB").getcolors(2**24) for image in images)
    return {any(green > 100 > red for _, (red, green, _) in each) for each in colors}


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize(
    "body",
    [
        '<image {} clip-path="url(#corner)"/>',
        '<image {} x="350"/>',
        '<image {} width="32" height="64" preserveAspectRatio="xMinYMin slice"/>',
        '<svg y="50" width="99" height="99" viewBox="0 0 50 50"><image {}/></svg>',
        '<image {} y="50"/><rect x="50" y="40" width="99" height="99"/>',
        '<defs><image id="i" {}/></defs><use href="#i" x="350"/>',
        '<g filter="url(#shadow)"><image {} clip-path="url(#corner)"/></g>',
        '<g filter="grayscale(0.01)"><image {} clip-path="url(#corner)"/></g>',
        '<rect y="50" width="99" height="99" fill="url(#p)"/><defs><image id="i" {}/>'
        '<pattern id="p" width="1" height="1" patternContentUnits="objectBoundingBox">'
        '<use href="#i" transform="scale(0.02)"/></pattern></defs>',
    ],
)
def test_the_hidden_part_of_a_picture_is_erased(draw, fonts, kind, body):
    result = draw(body.format(photo(kind)))
    assert greens(result) == {False}
    assert change(result, fonts) <= 2 * (kind == "JPEG")  # Two decoders round differently.


def test_a_photo_with_a_border_and_a_label_is_not_compressed_again(draw):
    link, place = photo("JPEG"), 'x="50" y="80" width="32" height="16"'
    border = f'<rect {place} fill="none" stroke="black" stroke-width="2"/>'
    result = draw(f'<image {link} {place}/>{border}<text x="50" y="95">Label</text>')
    assert link.partition(",")[2] in result.figure.svg


def test_a_picture_stays_whole_if_another_use_shows_the_rest(draw):
    link = photo("JPEG")
    result = draw(f'<image {link} x="350"/><image {link} y="99"/>')
    assert result.figure.svg.count(link.partition(",")[2]) == 2
