"""A figure as one cropped page: the very drawing that the book prints."""

from pathlib import Path

from platebook._export.items import ExportItem
from platebook._export.settings import Settings
from platebook._figures.pdf_io.objects import editable, file_bytes
from platebook._pdf import properties


def pdf_file(item: ExportItem, settings: Settings, _fonts: Path) -> bytes:
    writer = editable(item.figure.pdf)
    if settings.width:
        writer.pages[0].scale_by(settings.width / item.figure.width)
    source = {"dc:source": item.facts.get("source", "")}
    properties.describe(writer, item.metadata, source)
    writer.pdf_header = "%PDF-1.7"
    return file_bytes(writer)
