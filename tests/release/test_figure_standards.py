"""No figure makes a file's claim to PDF/A or PDF/UA false."""

import base64
import io

import numpy as np
import pytest
from books import svg, write
from matplotlib import rc_context
from matplotlib.figure import Figure
from PIL import Image
from pypdf import PdfReader, PdfWriter
from reading import Pdf, run_tool
from sheets import pdf_page

from platebook._figures.pdf_io.objects import dictionaries

RAMP = {"FunctionType": 2, "Domain": [0, 1], "C0": [0, 0, 0, 0.1], "C1": [0, 1, 1, 0], "N": 1}
BOX = b" 9 9 90 50 re f"


def cmyk(format):
    output, ramp = io.BytesIO(), Image.linear_gradient("L")
    Image.merge("CMYK", [ramp.rotate(turn) for turn in (0, 90, 180, 0)]).save(output, format)
    return output.getvalue()


def plot(change=lambda font: None, fonttype=42):
    with rc_context({"pdf.fonttype": fonttype}):
        figure, output, changed = Figure((2, 1)), io.BytesIO(), io.BytesIO()
        figure.text(0.1, 0.4, r"Loss $\alpha$")
        figure.savefig(output, format="pdf")
    writer = PdfWriter(clone_from=PdfReader(output))
    for part in list(dictionaries(writer.pages[0])):
        change(part)
    writer.write(changed)
    return changed.getvalue()


def spot(function=RAMP):
    space = ["Separation", "Brand", "DeviceCMYK", function]
    return pdf_page(b"/S cs 1 scn" + BOX, ColorSpace={"S": space})


def archive(cli, tmp_path, figures, command="build"):
    text = "# A\n\n" + "".join(f"![A figure]({name})\n\n" for name in figures)
    write(tmp_path, {"a.md": text, **figures})
    ran = cli(command, "a.md", "-o", f"{command}.pdf", "--profile", "archive")
    assert ran.status == 0
    return Pdf(tmp_path / f"{command}.pdf"), ran.err


def passes(flavour, *pdfs):
    paths = [pdf.path for pdf in pdfs]
    report = run_tool("verapdf", "--flavour", flavour, "--format", "text", "-v", *paths).stdout
    assert report.count("PASS") == len(pdfs), report


def test_figures_are_repaired_and_look_as_before(cli, tmp_path):
    uri = f"data:image/jpeg;base64,{base64.b64encode(cmyk('JPEG')).decode()}"
    inside = f'<image width="99" height="99" href="{uri}"/>'
    shading = {"ShadingType": 2, "ColorSpace": "DeviceCMYK", "Coords": [0, 0, 200, 0]}
    odd = {"TR": "Identity", "RI": "Odd", "BM": ["Odd", "Normal"], "HT": "Default"}
    figures = {
        "flat.pdf": pdf_page(b"0.9 0.2 0 0.1 k" + BOX),
        "photo.jpg": cmyk("JPEG"),
        "photo.pdf": cmyk("PDF"),
        "inside.svg": svg().replace("</svg>", f"{inside}</svg>"),
        "shaded.pdf": pdf_page(b"/S sh", Shading={"S": shading | {"Function": RAMP}}),
        "spot.pdf": spot(),
        "state.pdf": pdf_page(b"/G gs" + BOX, ExtGState={"G": odd}),
        "plot.pdf": plot(),
        "type3.pdf": plot(fonttype=3),
    }
    (book, said), (poster, _) = (archive(cli, tmp_path, figures, c) for c in ("build", "poster"))
    assert said == "" and book.text.count("Loss") == 2 and "α" in book.text
    assert all(
        "conformance>U<" in pdf.xmp and "pdfuaid:part>1" in pdf.xmp for pdf in (book, poster)
    )
    assert cli("build", "a.md", "-o", "screen.pdf").status == 0
    screen = Pdf(tmp_path / "screen.pdf")
    for page in range(len(book.pages)):
        assert np.abs(book.pixels(page).astype(int) - screen.pixels(page)).mean() < 0.5
    passes("3u", book, poster)
    passes("ua1", book, poster, screen)


def test_text_without_unicode_lowers_the_claim_to_level_b(cli, tmp_path):
    pdf, said = archive(cli, tmp_path, {"b.pdf": plot(lambda part: part.pop("/ToUnicode", None))})
    assert "b.pdf:1: warning: this figure does not say which characters" in said
    assert "conformance>B<" in pdf.xmp and "pdfuaid:part" not in pdf.xmp
    passes("3b", pdf)


@pytest.mark.parametrize(
    ("figures", "cause", "is_accessible"),
    [
        ([plot(lambda part: part.pop("/W", None))], "misstates the widths", False),
        ([pdf_page(b"BX 1 odd EX" + BOX)], "commands that PDF does not define", True),
        ([spot(), spot(RAMP | {"N": 2})], "defines the ink 'Brand' in a second way", True),
    ],
    ids=["widths", "operator", "inks"],
)
def test_a_fault_that_remains_costs_the_claim(cli, tmp_path, figures, cause, is_accessible):
    pdf, said = archive(cli, tmp_path, {f"f{n}.pdf": data for n, data in enumerate(figures)})
    assert cause in said and "pdfaid:part" not in pdf.xmp
    assert ("pdfuaid:part" in pdf.xmp) == is_accessible
