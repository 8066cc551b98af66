import numpy as np
import pytest

from platebook._base.diagnostics import SourceError
from platebook._text.palette import DEFAULT_PALETTE
from platebook.kit import Box, Canvas, Figure, Labels, Matrix, Text, number
from platebook.kit._svg import contrast


def lines_of(picture):
    lines = {}
    for text in picture.texts:
        lines[text.get("y")] = lines.get(text.get("y"), "") + text.text
    return list(lines.values())


@pytest.mark.parametrize(
    ("value", "format", "written"),
    [
        (-0.816, "+.2f", "−0.82"),
        (-1e-9, ".2f", "0.00"),
        (12345.0, "", "12345"),
        (-np.inf, "", "−∞"),
    ],
)
def test_numbers(value, format, written):
    assert number(value, format) == written


def test_only_a_hyphen_that_starts_a_number_is_a_minus(drawn):
    assert drawn(Figure("GPT-2 earns -1 in 3-4 <steps>")).words == ["GPT-2 earns −1 in 3-4 <steps>"]


def test_markup(drawn):
    picture = drawn(Figure(r"**b** *i* `c` [r]{.reward} $x^*$ 2 * 3 * 4 \$5"))
    assert picture.words == ["b", "i", "c", "r", "2 * 3 * 4 $5"]
    assert picture.text("b").get("font-weight") == "600"
    assert picture.text("i").get("font-style") == "italic"
    assert picture.text("c").get("font-family") == "'JetBrains Mono'"
    assert picture.text("r").get("fill") == DEFAULT_PALETTE.classes["reward"].stroke
    assert picture.root.find(".//*[@data-tex]").get("data-tex") == "x^*"


@pytest.mark.parametrize("width", range(30, 80, 7))
def test_chinese_wraps_without_stranding_punctuation(drawn, width):
    source = "策略（policy）先采样，再打分；最后更新“参数”。"
    figure = Figure(Text(source, width=width))
    lines = lines_of(drawn(figure))
    assert "".join(lines) == source
    assert figure.width <= max(width, 40) + 2
    assert not [line for line in lines if line[0] in "），；。”" or line[-1] in "（“"]


def test_filling_a_label_leaves_tex_alone():
    labels = Labels({"key": r"$\text{mean}$ = {{ mean:.1f }}"})
    assert labels.fill("key", mean=-2) == r"$\text{mean}$ = −2.0"


@pytest.mark.parametrize("role", DEFAULT_PALETTE.classes)
def test_text_is_legible_on_every_ground(drawn, role):
    heat = drawn(Figure(Matrix(np.arange(20), heat=True, role=role)))
    pairs = list(zip(heat.texts, heat.root.findall(".//{*}rect"), strict=False))
    for ink in DEFAULT_PALETTE.classes:
        box = drawn(Figure(Box(Text("a", role=ink), role=role)))
        canvas = Canvas((0, 1), (0, 1))
        canvas.heat([0, 1], [0, 1], np.ones((2, 2)), role=role)
        canvas.put(0.5, 0.5, "a", role=ink)
        pairs += [(p.texts[0], p.root.find(".//{*}rect")) for p in (box, drawn(Figure(canvas)))]
    assert min(contrast(text.get("fill"), ground.get("fill")) for text, ground in pairs) >= 4.5


def test_small_text_is_refused_and_a_missing_glyph_is_reported():
    with pytest.raises(SourceError, match="too small"):
        Text("a", size=7)
    assert Figure("a\ue000").warnings == ["no font has U+E000"]
    assert Figure(Matrix(["\ue000", "b\ue000"])).warnings == ["no font has U+E000"]
