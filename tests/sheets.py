"""Sources and printer profiles for the tests of posters."""

import io

from PIL import ImageCms
from pypdf import PdfWriter

from platebook._figures.pdf_io.objects import add, plain_stream, update

MM = 72 / 25.4
CREDIT = ("--title", "The Loop", "--author", "Ada Example", "--book-version", "2.1")
FLOWCHART = "flowchart LR\n  Agent --> Action --> World --> Reward\n"


def printer_profile(kind=b"prtr", space=b"CMYK"):
    """Pillow's sRGB profile with another header, which is all that a PDF is told of it."""
    data = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return data[:12] + kind + space + data[20:]


def pdf_page(content, **resources):
    writer, output = PdfWriter(), io.BytesIO()
    page = writer.add_blank_page(200, 100)
    update(page, Contents=add(writer, plain_stream(content)), Resources=resources)
    writer.write(output)
    return output.getvalue()


def box(pdf, name):
    return [float(side) for side in pdf.reader.pages[0][name]]
