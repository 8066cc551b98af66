"""Text and labels, in the habits of the tools that export SVG."""

import pytest
from figures.converted import converter, near, svg

from platebook._figures.svg.symbol_fonts import to_unicode
from platebook._text.shaping import missing_characters

FRAME = '<rect width="400" height="200" fill="#eee"/>'
"""Makes the crop the whole canvas, so that positions can be read off the page."""


@pytest.fixture
def draw(tmp_path, fonts):
    convert = converter("svg", tmp_path, fonts)
    return lambda body: convert(svg(FRAME + body))


def middle(box):
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def run(text, x, family="Microsoft YaHei"):
    """One run of a line, as PowerPoint writes it."""
    families = f"{family},{family}_MSFontService,sans-serif"
    place = f"matrix(1 0 0 0.9999 {x} 100)"
    return f'<text font-family="{families}" font-size="20" transform="{place}">{text}</text>'


@pytest.mark.parametrize(
    ("style", "font"),
    [
        ("font-family:Source Sans 3;font-weight:600", "SourceSans3-SemiBold"),
        ("font-family:Helvetica, Segoe UI Emoji", "Arimo-Regular"),
        ("font:italic bold 12px/2 'Times New Roman'", "STIXGeneral-BoldItalic"),
        ("font-family:'Nobody Has This', monospace", "JetBrainsMono-Regular"),
        ("font-family:'Nobody Has This';font-weight:300", "Arimo-Regular"),
        ("font-family:Calibri", "SourceSans3-Regular"),
        ("", "STIXGeneral-Regular"),
    ],
)
def test_each_font_has_a_stand_in(draw, style, font):
    result = draw(f'<g style="{style}"><text x="9" y="50">Policy</text></g>')
    assert (result.text, result.fonts) == ("Policy", {font})


def test_runs_in_a_narrower_font_do_not_collide(draw):
    result = draw(run("Mamma", 10, "Unheard Of") + run("next", 70, "Unheard Of"))
    assert 0 < result.box("next")[0] - result.box("Mamma")[2] < 4


def test_runs_of_one_word_do_not_gap_and_separate_words_do_not_join(draw):
    alone = draw(run("Self", 10)).box("Self")[2]
    assert draw(run("Self", 10) + run("-play", alone + 2)).box("Self")[2] > alone + 1.5
    assert draw(run("Self", 10) + run("play", alone + 7)).box("Self")[2] == pytest.approx(alone)


def test_a_space_that_powerpoint_dropped_stays_open(draw):
    alone = draw(run("REWARD", 10)).box("REWARD")[2]
    assert draw(run("REWARD", 10) + run("model", alone + 4)).text == "REWARD model"


def test_code_has_no_ligatures(draw):
    text = '<text x="9" y="50" font-family="Consolas">{}</text>'
    result = draw(text.format("&lt;|end|&gt; -&gt; !="))
    assert result.text == "<|end|> -> !="
    assert result.box("<") == pytest.approx(draw(text.format("&lt;")).box("<"))


def test_a_chinese_export_keeps_its_runs_in_place(draw):
    result = draw(run("策略", 10, "等线") + run("PPO", 50, "Calibri") + run("（模型）", 86, "宋体"))
    assert result.text.replace(" ", "") == "策略PPO（模型）"
    assert result.box("策略")[2] <= result.box("PPO")[0] < result.box("PPO")[2] <= 86


def test_a_condensed_font_is_narrowed_about_its_anchor(draw):
    text = '<text x="200" y="50" text-anchor="middle" font-family="{}">MINIMUM</text>'
    wide, narrow = (draw(text.format(name)).box("MINIMUM") for name in ("Arial", "Arial Narrow"))
    assert (narrow[2] - narrow[0]) / (wide[2] - wide[0]) == pytest.approx(0.82, abs=0.01)
    assert middle(narrow)[0] == pytest.approx(200, abs=1)


def test_mixed_scripts_keep_their_faces_and_an_inherited_anchor(draw):
    result = draw(
        '<g text-anchor="middle" font-family="Arial"><text x="200" y="50">\n'
        '  Main <tspan font-weight="bold">bold</tspan> 中文 😀 END\n</text></g>'
    )
    assert (result.text, result.codes) == ("Main bold 中文 😀 END", [])
    assert result.fonts == {
        "Arimo-Regular",
        "Arimo-Bold",
        "NotoSansSC-Regular",
        "NotoEmoji-Regular",
    }
    assert (result.box("Main")[0] + result.box("END")[2]) / 2 == pytest.approx(200, abs=1)


def test_lines_and_single_characters_keep_their_stated_positions(draw):
    result = draw(
        '<text font-family="Arial" y="30"><tspan x="50">I一</tspan>'
        '<tspan x="50" dy="2em">L二</tspan></text><text x="100 200 300" y="150">E三H</text>'
    )
    assert [result.box(c)[0] for c in "ILE三H"] == pytest.approx([51, 51, 101, 201, 301], abs=1)
    assert result.box("L")[3] == pytest.approx(62, abs=0.5)


def test_a_central_baseline_reaches_nested_spans_of_every_face(draw):
    text = '<text x="9" y="100" font-family="Arial"><tspan><tspan>H国</tspan></tspan></text>'
    result = draw(f'<g dominant-baseline="central">{text}</g>')
    assert [middle(result.box(c))[1] for c in "H国"] == pytest.approx([100, 100], abs=1)


def test_excalidraw_keeps_its_spaces(draw):
    text = '<text x="10" y="50" font-family="Cascadia" font-size="20px" style="{}">    I</text>'
    indent = draw(text.format("white-space: pre;")).box("I")[0] - draw(text.format("")).box("I")[0]
    assert indent == pytest.approx(48, abs=1)


def test_symbol_fonts_map_to_unicode(draw):
    result = draw(run("\uf0d8\uf0fc", 9, "Wingdings") + run("a\uf0a3p", 99, "Symbol"))
    assert (result.text.replace(" ", ""), result.codes) == ("➢✓α≤π", [])


@pytest.mark.parametrize("font", ["Symbol", "Wingdings", "Wingdings 2", "Wingdings 3"])
def test_every_mapped_symbol_is_in_our_fonts(font):
    mapped = to_unicode("".join(map(chr, range(0xF020, 0xF100))), font)
    assert [c for c in missing_characters(mapped) if not "\uf000" <= c <= "\uf0ff"] == []


def test_a_missing_character_is_a_warning_and_a_visible_substitute(draw):
    result = draw('\n<text x="9" y="50">a\ue123b\u200b\ufe0f</text>')
    (warning,) = result.context.warnings
    assert (warning.code, warning.line, result.text) == ("missing-glyph", 2, "a□b")
    assert "U+E123" in warning.message


@pytest.mark.parametrize(
    "hidden", ['fill-opacity="0"', 'opacity="0"', 'display="none"', 'style="fill:transparent"']
)
def test_invisible_text_is_not_checked(draw, hidden):
    result = draw(f'<g {hidden}><text x="9" y="50">\ue123</text></g>')
    assert (result.text, result.codes) == ("", [])


def drawio(html, box="width:118px;padding-top:100px;margin-left:141px", align="center", inner=""):
    flex = f"display:flex;align-items:unsafe {align};justify-content:unsafe {align};height:1px"
    font = "font-size:12px;font-family:Helvetica;line-height:1.2;color:light-dark(#000,#fff)"
    feature = 'requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"'
    return f"""<switch><foreignObject width="100%" height="100%" {feature}>
      <div xmlns="http://www.w3.org/1999/xhtml" style="{flex};{box}">
      <div style="font-size:0;text-align:{"center" if align == "center" else "left"}">
      <div style="display:inline-block;{font};{inner}">{html}</div></div></div></foreignObject>
      <text x="200" y="104">Cut of...</text></switch>
      <switch><g {feature}/><a><text x="50%" y="90%">Text is not SVG</text></a></switch>"""


def test_a_drawio_label_is_whole_wrapped_and_centred(draw):
    result = draw(drawio("The first line is here and <b>second</b> follows"))
    assert result.text == "The first line is here and second follows"
    first, second = result.box("The first line is here"), result.box("and second follows")
    assert (middle(first)[0], middle(second)[0]) == pytest.approx((200, 200), abs=1)
    assert (first[1] + second[3]) / 2 == pytest.approx(100, abs=1.5)
    assert result.fonts == {"Arimo-Regular", "Arimo-Bold"}


def test_a_chinese_label_wraps_but_not_before_punctuation(draw):
    result = draw(drawio("一二三四五六七八九十，甲乙"))
    assert result.text.split() == ["一二三四五六七八九", "十，甲乙"]


def test_a_label_in_a_corner_with_breaks_lists_and_subscripts(draw):
    result = draw(drawio("H<sub>L</sub><br>E<ol><li>one</li><li>two</li></ol>", align="flex-start"))
    assert result.text.endswith("E 1. one 2. two")
    assert result.box("H")[:2] == pytest.approx((142, 103), abs=1)
    assert result.box("L")[3] > result.box("H")[3] + 2
    assert result.box("E")[3] - result.box("H")[3] == pytest.approx(14.4, abs=0.2)


def test_an_edge_label_hides_the_line_behind_it(draw):
    box = "width:1px;padding-top:100px;margin-left:200px"
    label = drawio("on&nbsp;&nbsp;it", box, inner="white-space:nowrap;background-color:#ff0")
    result = draw(f'<path d="M0 100H400" stroke="blue" stroke-width="4"/>{label}')
    assert (result.color(0.4), result.color(0.508)) == ((0, 0, 255), near((255, 255, 0)))


def mermaid(text, width, height, style):
    sheet = '#m{font-family:"trebuchet ms",verdana;font-size:16px} #m p{margin:0}'
    return f"""<style>{sheet}</style>
      <g id="m" transform="translate(100,50)"><foreignObject width="{width}" height="{height}">
      <div xmlns="http://www.w3.org/1999/xhtml" style="line-height:1.5;text-align:center;{style}"
      ><span class="nodeLabel"><p>{text}</p></span></div></foreignObject></g>"""


@pytest.mark.parametrize(
    ("height", "style"),
    [(24, "display:table-cell;white-space:nowrap"), (24, "display:table;white-space:break-spaces")],
)
def test_a_mermaid_label_stays_in_the_box_measured_for_another_font(draw, height, style):
    left, top, right, bottom = draw(mermaid("Reward model", 92, height, style)).box("Reward model")
    assert 100 <= left < 103 and 189 < right <= 192
    assert 54 < top < bottom < 70
