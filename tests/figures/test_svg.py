"""Size, crop, styles and filters of converted SVG."""

import gzip

import pytest
from figures.converted import BLUE, GREEN, RED, WHITE, converter, near, svg
from lxml import etree

from platebook._base.diagnostics import SourceError

BOX = '<rect x="100" y="40" width="80" height="40" fill="red"/>'
LABEL = '<text x="20" y="40" font-family="Arial">{}</text>'


@pytest.fixture
def convert(tmp_path, fonts):
    return converter("svg", tmp_path, fonts)


@pytest.mark.parametrize(
    ("canvas", "points_per_unit"),
    [
        ('width="400" height="200"', 0.75),
        ('width="400pt" height="200pt" viewBox="0 0 400 200"', 1),
        ('width="100mm" height="50mm" viewBox="0 0 400 200"', 72 / 25.4 / 4),
        ('width="100%" viewBox="-50 -50 400 200"', 0.75),
        ('height="400" viewBox="0,0,400,200"', 1.5),
        ('width="400" height="900" viewBox="0 0 400 200"', 0.75),
        ('width="20000" height="20000"', 0.75),
        ('width="100%" height="100%"', 0.75),
        ("", 0.75),
    ],
)
def test_the_page_is_the_ink_and_a_point_around_it(convert, canvas, points_per_unit):
    result = convert(svg(f'<rect width="100%" height="100%" fill="#fff"/>{BOX}', canvas))
    expected = (80 * points_per_unit + 2, 40 * points_per_unit + 2)
    assert result.size == pytest.approx(expected, abs=1.1)
    assert list(result.page.mediabox) == pytest.approx([0, 0, *result.size])
    assert result.color() == RED


def test_the_kept_svg_is_plain_and_draws_the_same_crop(convert):
    result = convert(
        svg(
            '<style>.a{fill:blue}</style><g id="n" data-kind="node" onclick="go()">'
            '<rect class="a" x="25%" y="20%" width="20%" height="20%"/></g><script>go()</script>'
        )
    )
    root = etree.fromstring(result.figure.svg)
    box = [float(number) for number in root.get("viewBox").split()]
    assert box == pytest.approx([98.7, 38.7, 82.7, 42.7], abs=0.7)
    assert [dict(element.attrib) for element in root] == [{"id": "n", "data-kind": "node"}]
    again = convert(result.figure.svg)
    assert again.size == pytest.approx(result.size, abs=0.6)
    assert again.color(0.1, 0.1) == again.color(0.9, 0.9) == BLUE


def test_a_gradient_moves_with_the_crop(convert):
    stops = '<stop offset=".35" stop-color="red"/><stop offset=".35" stop-color="blue"/>'
    gradient = f'<linearGradient id="g" gradientUnits="userSpaceOnUse">{stops}</linearGradient>'
    result = convert(svg(gradient + BOX.replace("red", "url(#g)")))
    for each in (result, convert(result.figure.svg)):
        assert (each.color(0.4), each.color(0.6)) == (RED, BLUE)


def test_a_coloured_background_is_ink(convert):
    result = convert(svg(BOX, 'width="400" height="200" style="background-color: blue"'))
    assert (result.size, result.color(0.9, 0.9)) == ((300, 150), BLUE)


@pytest.mark.parametrize(
    "body", ["", BOX.replace("red", "white"), BOX.replace("100", "900"), f"<defs>{BOX}</defs>"]
)
def test_an_empty_drawing_is_an_error(convert, body):
    with pytest.raises(SourceError, match="empty"):
        convert(svg(body))


def test_text_size_is_the_median_over_characters_after_scaling(convert):
    small = '<text y="30" font-size="10" transform="scale(2)">many more characters here</text>'
    assert convert(svg(f'<text y="150" font-size="60">Big</text>{small}')).figure.text_size == 15
    assert convert(svg(BOX)).figure.text_size is None


def test_output_is_repeatable_and_fit_to_embed(convert):
    source = svg(LABEL.format("office 中文 😀 \ue123") + BOX)
    result = convert(source)
    assert result.figure == convert(source).figure
    assert b"MCID" not in result.content
    descriptors = [item for item in result.objects if "/FontName" in item]
    assert len(descriptors) >= 3
    assert all("/FontFile2" in item for item in descriptors)


def test_glyphs_are_joined_into_runs_that_any_reader_extracts(convert):
    result = convert(svg(LABEL.format("AVAST (office) \\ waffles, 1234567890 quick")))
    assert result.page.extract_text().strip() == "AVAST (office) \\ waffles, 1234567890 quick"
    assert result.content.count(b"BT") == 1


@pytest.mark.parametrize(
    ("sheet", "attributes"),
    [
        ("rect{fill:blue} #r{fill:green} .c{fill:blue}", 'fill="red"'),
        ("rect{fill:green !important}", 'style="fill:red"'),
        ("svg > g rect:not(.x){fill:green} rect:hover{fill:red} ??{fill:red}", ""),
        (":root{--a:var(--b);--b:green}", 'fill="var(--a)"'),
        ("", 'style="fill:var(--absent, green)"'),
        ("g{fill:green;--a:var(--a)}", 'style="fill:var(--a)"'),
        ("", 'fill="red" style="fill:light-dark(rgb(0, 128, 0), var(--dark, red))"'),
        ("rect{fill:green} @media (prefers-color-scheme: dark){rect{fill:red}}", ""),
        ("@media screen{rect{fill:hsl(120deg 100% 25%)}}", ""),
        ("rect{fill:oklch(52% .177 142.5)}", ""),
        ("g{color:green}", 'fill="currentColor"'),
        ("rect{fill:undefined}", 'fill="green"'),
        ("", 'fill="green" filter="url(#absent)" clip-path="url(#absent)"'),
    ],
)
def test_css_decides_as_in_a_browser(convert, sheet, attributes):
    rect = f'<rect id="r" class="c" width="50" height="50" {attributes}/>'
    result = convert(svg(f"<style>{sheet}</style><g>{rect}</g>"))
    assert (result.color(), result.codes) == (near(GREEN), [])


def test_css_transforms_and_unscaled_strokes(convert):
    line = '<path d="M2 5H12" stroke="red" stroke-width="4" vector-effect="non-scaling-stroke"/>'
    result = convert(
        svg(f'<g style="transform: translateX(100px) rotate(.25turn) scale(8)">{line}</g>')
    )
    assert result.size == pytest.approx((5, 62), abs=1)


TEXT = svg(LABEL.format("café 策略"))
DECLARED = '<?xml version="1.0" encoding="{}"?>\n' + TEXT
ILLUSTRATOR = """<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
<!ENTITY ns_svg "http://www.w3.org/2000/svg"> <!ENTITY ns_ai "urn:ai"> <!ENTITY word "café">]>
<svg xmlns="&ns_svg;" xmlns:i="&ns_ai;" width="200" height="90"><switch>
<foreignObject requiredExtensions="&ns_ai;" width="1" height="1"><i:ref/></foreignObject>
<g i:extraneous="self"><text y="40">&word;&nbsp;策略</text></g></switch><i:pgf>AAAA</i:pgf></svg>"""


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(TEXT.encode(), mtime=0),
        TEXT.encode("utf-8-sig"),
        DECLARED.format("UTF-16").encode("utf-16"),
        DECLARED.format("GBK").encode("gbk"),
        "\r\n" + DECLARED.format("ISO-8859-1"),
        TEXT.replace(' xmlns="http://www.w3.org/2000/svg"', ""),
        '<svg><text y="40"><a xlink:href="https://example.org">café</a> 策略</text></svg>',
        ILLUSTRATOR,
    ],
    ids=["svgz", "bom", "utf-16", "gbk", "misdeclared", "no xmlns", "no xlink", "illustrator"],
)
def test_files_as_people_save_them(convert, data):
    result = convert(data)
    assert (result.text, result.codes) == ("café 策略", [])


def test_a_plate_fills_labels_and_marks_steps(convert):
    source = svg(f'<g id="a">{LABEL.format("{{ name }}")}</g>')
    result = convert(source, labels=(("name", 'R & <D> "x"'),), steps=(("a",),))
    assert result.text == 'R & <D> "x"'
    assert 'data-step="1"' in result.figure.svg
    assert convert(source).text == "{{ name }}"


def test_a_canvas_sized_shadow_costs_only_the_pixels_near_its_shape(convert):
    region = 'x="-10%" y="-10%" width="120%" height="120%" filterUnits="userSpaceOnUse"'
    blur = f'<filter id="f" {region}><feGaussianBlur stdDeviation="3"/></filter>'
    shape = '<g filter="url(#f)" transform="translate(900 700)"><path d="M9 9h80v40h-80z"/></g>'
    result = convert(svg(blur + shape, 'width="1900" height="1600"'))
    assert max(image["/Width"] for image in result.images) < 600
    assert 68 < result.figure.width < 78  # The shape is 60 wide, and its blur is not cut off.


@pytest.mark.parametrize(
    ("primitives", "use"),
    [
        ('<feDropShadow dx="20" dy="0" stdDeviation="0" flood-color="blue"/>', "url(#f)"),
        ("", "drop-shadow(rgb(0, 0, 255) 20px 0 0)"),
        *(
            (
                '<feOffset dx="20" result="o"/><feFlood flood-color="blue"/>'
                f'<feComposite in2="o" operator="in" result="s"/>{last}',
                "url(#f)",
            )
            for last in (
                '<feBlend in="SourceGraphic" in2="s"/>',
                '<feMerge><feMergeNode in="s"/><feMergeNode in="SourceGraphic"/></feMerge>',
            )
        ),
    ],
)
def test_what_casts_a_shadow_stays_vector(convert, primitives, use):
    group = f'<g data-step="1" style="filter:{use}">{BOX}<text x="105" y="55">Cast</text></g>'
    result = convert(svg(f'<filter id="f" width="2">{primitives}</filter>{group}'))
    assert result.text == "Cast"
    assert (result.color(0.4, 0.8), result.color(0.9, 0.8)) == (RED, near(BLUE))
    assert result.figure.svg.count("data-step") == 1


def test_text_under_any_other_filter_can_still_be_found(convert):
    blur = '<filter id="f"><feGaussianBlur stdDeviation="1"/></filter>'
    assert convert(svg(f'{blur}<g filter="url(#f)">{LABEL.format("Hazy")}</g>')).text == "Hazy"


@pytest.mark.parametrize(
    "body",
    [
        "<flowRoot><flowPara>Flowed</flowPara></flowRoot>",
        "<meshgradient/>",
        '<use href="icons.svg#a"/>',
        '<use href="#absent"/>',
        '<rect width="9" height="9" fill="url(paints.svg#a)"/>',
        '<rect width="9" height="9" fill="color-mix(in srgb, red, blue)"/>',
        '<rect width="9" height="9" style="clip-path:circle(50%)"/>',
        '<image width="9" height="9" href="data:image/x-emf;base64,AQAAAGwAAAA="/>',
        '<style>@import "theme.css";</style>',
        '<foreignObject><img xmlns="http://www.w3.org/1999/xhtml" src="a.png"/></foreignObject>',
    ],
)
def test_what_cannot_be_drawn_is_a_warning_at_its_line(convert, body):
    result = convert(svg(f"{BOX}\n\n{body}"))
    assert [(warning.code, warning.line) for warning in result.context.warnings] == [
        ("dropped-content", 3)
    ]


def test_a_transparent_canvas_stays_transparent(convert):
    result = convert(svg(BOX + BOX.replace("100", "300")))
    assert result.color() == WHITE
    assert result.content.split().count(b"f") == 2


def test_our_own_svg_passes_through_unchanged(convert):
    body = (
        '<g data-kind="node" id="a"><rect width="90" height="30" fill="#DCEBFA"/>'
        """<text x="45" y="19" font-family="'Source Sans 3'" font-size="9" font-weight="600" """
        'text-anchor="middle">Policy</text></g>'
    )
    source = svg(body, 'width="90pt" height="30pt" viewBox="0 0 90 30"')
    before, after = (
        [(e.tag, dict(e.attrib), e.text) for e in etree.fromstring(text).iterdescendants()]
        for text in (source, convert(source).figure.svg)
    )
    assert after == before


def test_a_blur_on_a_large_canvas_has_fewer_pixels_and_all_else_its_true_size(convert):
    body = (
        '<filter id="f"><feGaussianBlur stdDeviation="2"/></filter>'
        '<rect x="100" y="100" width="200" height="100" fill="red" filter="url(#f)"/>'
        '<text x="120" y="260" font-size="40">Sharp</text>'
    )
    small, large = (convert(svg(body, f'width="{side}" height="400"')) for side in (400, 1600))
    assert large.size == pytest.approx(small.size, abs=4)
    assert large.figure.text_size == small.figure.text_size
    assert large.color(0.5, 0.3) == near(RED)
    assert large.images[0]["/Width"] == pytest.approx(small.images[0]["/Width"] / 2, abs=1)
