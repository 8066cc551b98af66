"""Make a PDF of one page, which shows part of another's page."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import pypdfium2 as pdfium
from pypdf import PageObject, PdfWriter
from pypdf.generic import PdfObject

from platebook._figures.crop import size_of
from platebook._figures.pdf_io.content import page_content
from platebook._figures.pdf_io.objects import add, file_bytes, form, plain_stream, stream, update
from platebook._patches.raw_pdf import DRAW_FIGURE
from platebook._text.geometry import Edges, Matrix


def cropped(page: PageObject, box: Edges, matrix: Matrix) -> bytes:
    """A PDF whose page shows `box` of the content of `page`, once `matrix` has moved it.

    The content becomes a form, because patterns would not follow a plain change of coordinates.
    """
    writer = PdfWriter()
    shared = {key[1:]: page[key].clone(writer) for key in ("/Resources", "/Group") if key in page}
    drawing = add(writer, form(page_content(page), page.mediabox, **{"Resources": {}} | shared))
    a, b, c, d, e, f = matrix
    moved = (a, b, c, d, e - box[0], f - box[1])
    sheet = writer.add_blank_page(*size_of(box))
    content = add(writer, stream(DRAW_FIGURE % moved))
    update(sheet, Resources={"XObject": {"Figure": drawing}}, Contents=content)
    writer.pdf_header, writer.metadata = "%PDF-1.7", None
    return file_bytes(writer)


@contextmanager
def scratch_page(
    content: bytes, kind: str, resources: Sequence[PdfObject]
) -> Iterator[pdfium.PdfPage]:
    """A page to ask PDFium about some fonts or images, which `content` names R0, R1 and so on."""
    page = PageObject.create_blank_page(None, 1, 1)
    named = {f"R{n}": getattr(r, "indirect_reference", None) or r for n, r in enumerate(resources)}
    update(page, Resources={kind[1:]: named}, Contents=plain_stream(content))
    with pdfium.PdfDocument(cropped(page, (0, 0, 1, 1), (1, 0, 0, 1, 0, 0))) as document:
        yield document[0]
