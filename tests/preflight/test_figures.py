"""Each check of a figure, with a drawing that fails it and a near miss that passes."""

import base64
import io

import pytest
import typst
from PIL import Image
from preflight.faults import FOLDER, book, codes, connector, drawing, node, text

from platebook._text.tex import typeset

A, B = node("a", "Start", 20), node("b", "End", 300)
TURNED = 'transform="rotate(45 100 100)"'
DARK = '<rect x="90" y="85" width="80" height="24" fill="#1B2430"/>'
ARROW = '<marker id="m"><path d="M0 0L3 1L0 2z"/></marker>'
ARROW += '<path d="M50 {0}H250" stroke="#000" marker-end="url(#m)"/>'
PLAIN_BOX = '<rect x="95" y="85" width="{}" height="24" fill="#fff" stroke="#000"/>'
DIAMOND = '<path d="M{} 97L130 85L{} 97L130 109z" fill="#fff" stroke="#000"/>'


def formula(x, size=9.5):
    return typeset(r"\pi_{\theta_k}").svg(x, 100, size, "#000000")


def png(side):
    data = io.BytesIO()
    Image.linear_gradient("L").resize((side, side)).point(lambda v: v // 2).save(data, "PNG")
    return data.getvalue()


def image(side):
    data = base64.b64encode(png(side)).decode()
    return f'<image x="50" y="50" width="72" height="72" href="data:image/png;base64,{data}"/>'


CASES = {
    "small text": (
        "small-text",
        text("Tiny", more='font-size="7"'),
        text("Tiny", more='font-size="7.5"'),
        "“Tiny” prints at 7.0 pt, below the minimum of 7.5 pt",
    ),
    "text scaled down": (
        "small-text",
        text("Tiny", more='transform="scale(.5)"'),
        text("Tiny", more='transform="scale(.7 1)"'),
        "4.8 pt",
    ),
    "a subscript is exempt": (
        "small-text",
        text('state<tspan font-size="6">next</tspan>'),
        text('state<tspan font-size="6" baseline-shift="sub">next</tspan>'),
        "6.0 pt",
    ),
    "a subscript placed on its own is exempt": (
        "small-text",
        text("s") + text("t", 140, 102, 'font-size="6"'),
        text("s") + text("t", 104, 102, 'font-size="6"'),
        "“t”",
    ),
    "transparent text is exempt": (
        "small-text",
        text("Tiny", more='font-size="4"'),
        text("Tiny", more='font-size="4" fill-opacity="0"'),
        "“Tiny”",
    ),
    "buried text is exempt": (
        "small-text",
        DARK + text("Tiny", more='font-size="4" fill="#fff"'),
        text("Tiny", more='font-size="4"') + DARK,
        "“Tiny”",
    ),
    "a small formula": ("small-text", formula(100, 6), formula(100, 7.5), r"$\pi_{\theta_k}$"),
    "a hairline": (
        "hairline",
        '<path d="M50 50H300" stroke="#000" transform="scale(.4)"/>',
        '<path d="M50 70H300" stroke="#000" transform="scale(.5)"/>',
        "0.40 pt",
    ),
    "an image inside": ("low-resolution", image(140), image(152), "140 dpi"),
    "gray text": (
        "low-contrast",
        text("Pale", more='fill="#777777"'),
        text("Pale", more='fill="#6E6E6E"'),
        "#777777 on #F5F7F9",
    ),
    "the ground is what is painted behind": (
        "low-contrast",
        DARK + text("Dim", more='fill="#444"'),
        DARK + text("Dim", more='fill="#fff"'),
        "#444444 on #1B2430",
    ),
    "a formula on a dark ground": (
        "low-contrast",
        DARK + formula(100),
        DARK + formula(100).replace("#000000", "#ffffff"),
        "#000000 on #1B2430",
    ),
    "two labels on top of each other": (
        "label-overlap",
        text("Reward") + text("Policy", 105, 102),
        text("Reward") + text("Policy", 105, 107.5),
        "“Policy” overlaps “Reward”",
    ),
    "turned labels": (
        "label-overlap",
        text("A long label", more=TURNED) + text("Other", 110, 122),
        text("A long label", more=TURNED) + text("A second one", 100, 111, TURNED),
        "“Other” overlaps “A long label”",
    ),
    "anchored labels": (
        "label-overlap",
        text("Reward") + text("Policy", 135, more='text-anchor="end"'),
        text("Reward") + text("Policy", 135),
        "“Policy” overlaps “Reward”",
    ),
    "a formula is a label": (
        "label-overlap",
        text("Reward") + formula(110),
        text("Reward") + formula(132),
        r"“$\pi_{\theta_k}$” overlaps",
    ),
    "a narrow box": (
        "label-outside-box",
        node("a", "Reference model", 100, 60),
        node("a", "Reference model", 100, 68),
        "“Reference model” sticks 3.",
    ),
    "a diamond": (
        "label-outside-box",
        node("a", "Is it over?", 100, shape=DIAMOND.format(107, 153)),
        node("a", "Is it over?", 100, shape=DIAMOND.format(95, 165)),
        "out of its box",
    ),
    "an unmarked box": (
        "label-outside-box",
        PLAIN_BOX.format(60) + text("Reference model"),
        PLAIN_BOX.format(73) + text("Reference model"),
        "“Reference model”",
    ),
    "the edge of the viewBox": (
        "label-outside-figure",
        text("Reward", 460),
        text("Reward", 449),
        "past the figure's right edge",
    ),
    "a connector through a label": (
        "line-crosses-label",
        A + B + connector("M80 97H300") + text("Reward", 150),
        A + B + connector("M80 97H300") + text("Reward", 150, 95),
        "the connector from “Start” to “End” crosses the label “Reward”",
    ),
    "a label may mask the line": (
        "line-crosses-label",
        A + B + DARK.replace("#1B2430", "#fff") + connector("M80 97H300") + text("Reward"),
        A + B + connector("M80 97H300") + DARK.replace("#1B2430", "#fff") + text("Reward"),
        "“Reward”",
    ),
    "an unmarked arrow": (
        "line-crosses-label",
        ARROW.format(97) + text("Reward"),
        ARROW.format(102) + text("Reward"),
        "crosses the label “Reward”",
    ),
    "a connector through a box": (
        "connector-crosses-box",
        A + B + node("c", "Critic", 150) + connector("M80 105H300"),
        A + B + node("c", "Critic", 150) + connector("M80 105H140V111H220V105H300"),
        "the connector from “Start” to “End” runs through the box “Critic”",
    ),
}


@pytest.mark.parametrize(("code", "bad", "near_miss", "told"), CASES.values(), ids=CASES)
def test_a_fault_is_found_and_its_near_miss_is_not(check, code, bad, near_miss, told):
    [found] = check(book(figure=drawing(bad)))
    assert (found["code"], found["plate"]) == (code, "idea")
    assert told in found["message"]
    assert check(book(figure=drawing(near_miss))) == []


def test_the_limit_is_the_books_and_applies_at_the_printed_scale(check):
    wide = drawing(width=960, height=660)
    [found] = [f for f in check(book(figure=wide)) if f["code"] == "small-text"]
    assert "prints at 5.8 pt" in found["message"]
    assert "shrunk to 61%" in found["hint"]
    assert "small-text" not in codes(check(book(figure=wide, manifest="minimum_text_size = 4\n")))


def test_a_finding_points_at_its_labels_line(check):
    front = "labels:\n  fine: Fine\n  model: Reference model"
    figure = drawing(text("{{fine}}", 300), node("a", "{{model}}", 100))
    [found] = check(book(front, figure=figure))
    assert (found["path"], found["line"], found["label"]) == (f"src/{FOLDER}/en.md", 5, "model")


def test_a_raster_needs_150_dpi(check):
    [found] = check({"notes.md": "# Notes\n\n![A ramp](ramp.png)\n", "ramp.png": png(200)})
    assert (found["code"], found["path"]) == ("low-resolution", "src/ramp.png")
    assert check({"ramp.png": png(1200)}) == []


def test_a_pdf_figure_has_sizes_lines_and_contrast(check, fonts):
    def pdf(size, stroke, gray):
        source = f"""#set page(width: 480pt, height: 330pt, margin: 9pt, fill: luma(245))
        #set text(font: "Source Sans 3", size: 9.5pt)
        The usual size of the text here, with H#sub(typographic: false)[2]O.\n
        #text(size: {size}pt)[Tiny]\n\n#text(fill: luma({gray}))[Pale]
        #line(length: 90pt, stroke: {stroke}pt)"""
        return typst.compile(source.encode(), font_paths=[str(fonts)])

    found = check(book(figure=pdf(6, 0.3, 150), name="figure.pdf"))
    assert codes(found) == ["small-text", "hairline", "low-contrast"]
    assert [finding["label"] for finding in found] == ["Tiny", None, "Pale"]
    assert check(book(figure=pdf(8, 0.6, 100), name="figure.pdf")) == []


def test_a_collection_gets_one_warning_for_each_figure_and_kind(check):
    tiny = [text(f"Tiny {n}", y=100 + 20 * n, more=f'font-size="{2 + n / 4}"') for n in range(5)]
    found = check({"one.svg": drawing(*tiny), "two.svg": drawing()})
    [small] = [finding for finding in found if finding["code"] == "small-text"]
    assert (small["severity"], small["path"]) == ("warning", "src/one.svg")
    assert small["message"].startswith("5 of 6 labels print below 7.5 pt on A4: “Tiny 0” at")
    assert "Tiny 4" not in small["message"]
    assert codes(found).count("missing-alt") <= 1


def test_text_in_the_color_of_its_ground_is_a_fault_only_in_a_book(check):
    figure = drawing(text("Unseen", more='font-size="3" fill="#F5F7F9"'))
    assert codes(check({"one.svg": figure})) == []
    assert codes(check(book(figure=figure))) == ["low-contrast"]


def test_text_under_a_patch_does_not_overlap_the_text_on_it(check):
    patched = drawing(text("Old"), DARK, text("New", 102, 101, 'fill="#fff"'))
    assert check(book(figure=patched)) == []


def test_a_missing_glyph_is_reported(check):
    assert codes(check(book(figure=drawing(text("\U00013000\ue123")))))[0] == "missing-glyph"
