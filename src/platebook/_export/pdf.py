"""A figure as one cropped page: the very drawing that the book prints."""

from pathlib import Path

from platebook._export.settings import Settings
from platebook._export.subjects import Subject
from platebook._figures.pdf_objects import editable, file_bytes
from platebook._pdf import properties


def pdf_file(subject: Subject, settings: Settings, _fonts: Path) -> bytes:
    writer = editable(subject.figure.pdf)
    if settings.width:
        writer.pages[0].scale_by(settings.width / subject.figure.width)
    source = {"dc:source": subject.facts.get("source", "")}
    properties.describe(writer, subject.metadata, source)
    writer.pdf_header = "%PDF-1.7"
    return file_bytes(writer)
