"""Units, gradients and filters' images. Each expected size and color is what Chromium draws."""

import base64
import io

import pytest
from figures.converted import BLUE, RED, WHITE, converter, near, svg
from PIL import Image

STOPS = '<stop stop-color="red"/><stop offset="1" stop-color="blue"/>'
PURPLE = (128, 0, 128)


@pytest.fixture
def convert(tmp_path, fonts):
    return converter("svg", tmp_path, fonts)


@pytest.mark.parametrize(
    ("attributes", "pixels"),
    [
        ('width="10rem"', 100),
        ('width="10ch"', 111.2),
        ('width="10ex"', 105.7),
        ('width="25VW"', 100),
        ('width="50vmin"', 100),
        ('width="127Q"', 120),
        ('width="calc((50% - 2em) / 2 + 1rem * 2)"', 100),
        ('style="width:clamp(1rem, 90%, min(6em, 2in))"', 120),
        ('width="5em" style="font-size:calc(2rem + 50%)"', 150),
        ('width="150" stroke="red" stroke-width="2rem"', 170),
        ('width="300" style="transform:translateX(calc(50% + 5em))"', 70),
    ],
)
def test_a_length_may_be_in_any_unit(convert, attributes, pixels):
    shape = f'<g font-size="20" font-family="Arial"><rect x="30" height="40" {attributes}/></g>'
    drawn = convert(svg(f"<style>svg{{font-size:10px}}</style>{shape}"))
    assert drawn.size[0] / 0.75 == pytest.approx(pixels + 2.5, abs=2)


@pytest.mark.parametrize("length", ["calc(1px +)", "calc(1/0)", "min()", "3zz", "calc(1e999px)"])
def test_an_invalid_length_is_skipped(convert, length):
    drawn = convert(svg(f'<rect x="{length}" width="40" height="40" fill="red"/>'))
    assert drawn.color() == near(RED)


def painted(convert, definitions, left=0):
    shape = f'<rect x="{left}" width="200" height="200" fill="url(#g)"/>'
    return convert(svg(definitions + shape))


@pytest.mark.parametrize(
    ("attributes", "colors"),
    [
        ('fr="25%"', {0.7: RED, 0.875: PURPLE}),
        ('fr="0.4" r="0.2"', {0.6: BLUE, 0.8: PURPLE, 0.95: RED}),
        ('r="0.2" spreadMethod="repeat"', {0.75: (191, 0, 64), 0.8: PURPLE}),
        ('r="0.2" spreadMethod="reflect"', {0.75: (64, 0, 191), 0.8: PURPLE}),
        ('fr="50" r="100" cx="100" gradientUnits="userSpaceOnUse"', {0.7: RED, 0.875: PURPLE}),
    ],
)
def test_a_radial_gradient_has_its_inner_radius_and_repeats(convert, attributes, colors):
    template = f'<radialGradient id="a" {attributes}>{STOPS}</radialGradient>'
    drawn = painted(convert, template + '<radialGradient id="g" href="#a"/>')
    assert {at: drawn.color(at) for at in colors} == {at: near(c) for at, c in colors.items()}


def test_an_inherited_gradient_stays_in_place_in_the_cropped_svg(convert):
    template = f'<linearGradient id="a" gradientUnits="userSpaceOnUse">{STOPS}</linearGradient>'
    drawn = painted(convert, template + '<linearGradient id="g" href="#a" x1="50%"/>', left=200)
    assert drawn.color() == near(PURPLE)
    assert convert(drawn.figure.svg).color() == near(PURPLE)


def test_a_filter_with_a_region_of_its_own_inherits_its_steps(convert):
    filters = '<filter id="a"><feOffset dx="100"/></filter>'
    filters += '<filter id="b" href="#a" filterUnits="userSpaceOnUse"/>'
    drawn = convert(svg(filters + '<rect width="50" height="50" fill="red" filter="url(#b)"/>'))
    assert drawn.color() == near(RED)


def test_a_filters_image_fills_its_region_and_turns_with_its_shape(convert):
    Image.new("RGB", (4, 4), BLUE).save(file := io.BytesIO(), "PNG")
    image = f'<feImage href="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"/>'
    shape = '<rect width="100" height="100" filter="url(#f)" transform="translate(99) rotate(45)"/>'
    drawn = convert(svg(f'<filter id="f" x="0" y="0" width="1" height="1">{image}</filter>{shape}'))
    assert drawn.size[0] / 0.75 == pytest.approx(143, abs=4)
    assert (drawn.color(0.9, 0.5), drawn.color(0.1, 0.1)) == (near(BLUE), near(WHITE))
