"""Make a PDF of one page, which shows part of another's page."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import pypdfium2 as pdfium
from pypdf import PageObject, PdfWriter
from pypdf.generic import DictionaryObject, IndirectObject, NameObject, PdfObject, StreamObject

from platebook._figures.crop import IDENTITY, Box, size_of
from platebook._figures.plain_pdf import DRAW_FIGURE
from platebook._text.formula import Matrix


def cropped(page: PageObject, box: Box, matrix: Matrix) -> bytes:
    """A PDF whose page shows `box` of the content of `page`, once `matrix` has moved it.

    The content becomes a form, because patterns would not follow a plain change of coordinates.
    """
    writer = PdfWriter()
    content = page.get_contents()
    form = {
        "/Type": NameObject("/XObject"),
        "/Subtype": NameObject("/Form"),
        "/BBox": page.mediabox,
        "/Resources": DictionaryObject(),
        **{key: page[key].clone(writer) for key in ("/Resources", "/Group") if key in page},
    }
    drawing = _stream(writer, b"" if content is None else content.get_data(), form)
    a, b, c, d, e, f = matrix
    moved = (a, b, c, d, e - box[0], f - box[1])
    sheet = writer.add_blank_page(*size_of(box))
    drawings = DictionaryObject({NameObject("/Figure"): drawing})
    sheet[NameObject("/Resources")] = DictionaryObject({NameObject("/XObject"): drawings})
    sheet[NameObject("/Contents")] = _stream(writer, DRAW_FIGURE % moved, {})
    writer.pdf_header, writer.metadata = "%PDF-1.7", None
    output = io.BytesIO()
    writer.write(output)
    return output.getvalue()


@contextmanager
def scratch_page(
    content: bytes, kind: str, resources: Sequence[PdfObject]
) -> Iterator[pdfium.PdfPage]:
    """A page to ask PDFium about some fonts or images, which `content` names R0, R1 and so on."""
    page = PageObject.create_blank_page(None, 1, 1)
    named = {
        NameObject(f"/R{n}"): getattr(each, "indirect_reference", None) or each
        for n, each in enumerate(resources)
    }
    page[NameObject("/Resources")] = DictionaryObject({NameObject(kind): DictionaryObject(named)})
    page[NameObject("/Contents")] = stream = StreamObject()
    stream.set_data(content)
    with pdfium.PdfDocument(cropped(page, (0, 0, 1, 1), IDENTITY)) as document:
        yield document[0]


def _stream(writer: PdfWriter, data: bytes, entries: Mapping[str, object]) -> IndirectObject:
    stream = StreamObject()
    stream.set_data(data)
    stream.update({NameObject(key): value for key, value in entries.items()})
    return writer._add_object(stream.flate_encode(6))  # pypdf has no public way to add an object.
