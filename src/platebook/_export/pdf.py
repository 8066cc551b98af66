"""A figure as one cropped page: the very drawing that the book prints."""

import io
from pathlib import Path

from pypdf import PdfReader, PdfWriter

from platebook._export.settings import Settings
from platebook._export.subjects import Subject
from platebook._pdf import properties


def pdf_file(subject: Subject, settings: Settings, _fonts: Path) -> bytes:
    figure, output = subject.figure, io.BytesIO()
    writer = PdfWriter(clone_from=PdfReader(io.BytesIO(figure.pdf)))
    if settings.width:
        writer.pages[0].scale_by(settings.width / figure.width)
    source = {"dc:source": subject.facts.get("source", "")}
    properties.describe(writer, subject.metadata, source)
    writer.pdf_header = "%PDF-1.7"
    writer.write(output)
    return output.getvalue()
