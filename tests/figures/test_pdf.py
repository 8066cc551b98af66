"""PDF files as figures."""

import io

import pytest
from figures.converted import BLUE, RED, WHITE, converter
from matplotlib.figure import Figure as Plot
from pypdf import PdfWriter

from platebook._base.diagnostics import SourceError

# Red on the left, blue on the right.
FLAG = "1 0 0 rg 100 100 40 40 re f 0 0 1 rg 140 100 40 40 re f"
HELVETICA = "/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >>"


@pytest.fixture
def convert(tmp_path):
    return converter("pdf", tmp_path, tmp_path)


def pdf(content=FLAG, page="", resources="", catalog="", extra="null"):
    """A one-page PDF. `extra` is its object 5."""
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 /MediaBox [0 0 400 300] >>",
        f"<< /Type /Page /Parent 2 0 R /Contents 4 0 R /Resources << {resources} >> {page} >>",
        f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        extra,
    ]
    text, table = "%PDF-1.7\n", "xref\n0 6\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    return f"{text}{table}trailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n{len(text)}\n%%EOF\n"


def edited(edit):
    writer, output = PdfWriter(clone_from=io.BytesIO(pdf().encode())), io.BytesIO()
    edit(writer)
    writer.write(output)
    return output.getvalue()


@pytest.mark.parametrize(
    ("page", "size", "red_at"),
    [
        ("", (82, 42), (0.25, 0.5)),
        ("/Rotate 90", (42, 82), (0.5, 0.25)),
        ("/Rotate 180", (82, 42), (0.75, 0.5)),
        ("/Rotate -90 /MediaBox [50 60 400 300]", (42, 82), (0.5, 0.75)),
        ("/CropBox [160 130 120 110]", (40, 20), (0.25, 0.5)),
        ("/UserUnit 2", (162, 82), (0.25, 0.5)),
    ],
)
def test_the_page_is_turned_and_cropped_as_a_viewer_shows_it(convert, page, size, red_at):
    result = convert(pdf(page=page))
    assert result.size == pytest.approx(size, abs=1)
    assert (result.color(*red_at), result.color(1 - red_at[0], 1 - red_at[1])) == (RED, BLUE)
    assert result.codes == []


def test_a_plot_keeps_its_text_as_text(convert):
    plot, output = Plot(figsize=(4, 3)), io.BytesIO()
    plot.text(0.3, 0.5, "Mean reward", size=14)
    plot.savefig(output, format="pdf")
    result = convert(output.getvalue())
    assert (result.text, result.images, result.codes) == ("Mean reward", [], [])
    assert result.figure.width < 100
    assert result.figure == convert(output.getvalue()).figure


def test_later_pages_are_a_warning(convert):
    result = convert(edited(lambda writer: writer.add_blank_page()))
    assert (result.codes, result.color(0.25)) == (["extra-pages"], RED)


def test_a_font_that_is_not_embedded_is_a_warning(convert):
    result = convert(pdf("BT /F 1 Tf 20 0 0 20 50 50 Tm (Hello) Tj ET", resources=HELVETICA))
    assert (result.codes, result.text, result.figure.text_size) == (
        ["unembedded-font"],
        "Hello",
        20,
    )
    assert "Helvetica" in result.context.warnings[0].message


def test_annotations_and_actions_are_dropped(convert):
    action = "<< /S /JavaScript /JS (go) >>"
    notes = f"<< /Subtype /Link /Rect [0 0 9 9] /A {action} >> << /Subtype /FreeText >>"
    result = convert(
        pdf(page=f"/Annots [{notes}] /AA << /O {action} >>", catalog=f"/OpenAction {action}")
    )
    assert b"JavaScript" not in result.figure.pdf
    assert b"Annots" not in result.figure.pdf
    assert [warning.message for warning in result.context.warnings] == [
        "the PDF's annotations are left out: FreeText"
    ]


def test_foreign_tags_are_dropped_at_every_depth(convert):
    tagged = f"/P << /MCID 0 >> BDC {FLAG} EMC"
    head = f"/Subtype /Form /BBox [0 0 400 300] /StructParents 1 /Length {len(tagged)}"
    content = "/Artifact BMC /Span << /MCID 1 /ActualText (x) >> BDC /X Do EMC EMC"
    form = f"<< {head} >>\nstream\n{tagged}\nendstream"
    result = convert(pdf(content, resources="/XObject << /X 5 0 R >>", extra=form))
    assert result.color(0.25) == RED
    assert b"MCID" not in result.content
    assert b"StructParents" not in result.figure.pdf
    assert (result.content.count(b"ActualText"), result.content.count(b"EMC")) == (1, 1)


@pytest.mark.parametrize(("state", "color"), [("OFF", WHITE), ("ON", (0, 0, 0))])
def test_a_layer_shows_only_if_it_did(convert, state, color):
    source = pdf(
        "0 0 9 90 re 81 0 9 90 re f /OC /L BDC 20 20 50 50 re f EMC",
        resources="/Properties << /L 5 0 R >>",
        catalog=f"/OCProperties << /OCGs [5 0 R] /D << /{state} [5 0 R] >> >>",
        extra="<< /Type /OCG /Name (Notes) >>",
    )
    assert convert(source).color() == color


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (edited(lambda writer: writer.encrypt("word", algorithm="RC4-128")), "encrypted"),
        (pdf()[:150], "not a readable PDF"),
        ("<html/>", "not a PDF"),
        (pdf(""), "empty"),
        (pdf(page="/CropBox [500 500 600 600]"), "no area"),
    ],
    ids=["encrypted", "cut", "other", "blank", "no area"],
)
def test_a_bad_file_is_a_clear_error(convert, data, cause):
    with pytest.raises(SourceError, match=cause):
        convert(data)
