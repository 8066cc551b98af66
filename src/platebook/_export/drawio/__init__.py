"""A figure as a draw.io file: shapes and connectors if we know its parts, or else a picture."""

import base64
import re
from collections.abc import Sequence
from pathlib import Path

from platebook._export.drawio.cells import UNPAINTED, Vertex
from platebook._export.drawio.document import document
from platebook._export.drawio.reader import read_cells
from platebook._export.items import ExportItem
from platebook._export.outlines import read
from platebook._export.settings import Settings
from platebook._export.svg import svg_file
from platebook._figures.svg.tree import floats, written
from platebook._text.geometry import Rect

_PIXELS_PER_POINT = 2  # draw.io rounds to whole pixels, which at print size would show.
_MARGIN = 20
_FLOWCHART = re.compile(r'<svg[^>]* aria-roledescription="flowchart')
_BEYOND_SHAPES = re.compile(r'<(image|use)\b|<[^>]* (fill|stroke|clip-path|mask)="url\(')


def drawio_file(item: ExportItem, _settings: Settings, fonts: Path) -> bytes:
    figure = item.figure
    width, height = figure.width * _PIXELS_PER_POINT, figure.height * _PIXELS_PER_POINT
    size = (width + 2 * _MARGIN, height + 2 * _MARGIN)
    if svg := _editable_svg(item):
        root = read(svg.encode())
        x, y, across, _ = floats(root.get("viewBox"))
        scale = width / across
        place = written(scale, 0, 0, scale, _MARGIN - x * scale, _MARGIN - y * scale)
        root.set("transform", f"matrix({place})")
        return document(*read_cells(root), size, item.facts)
    picture = svg_file(item, Settings(transparent=True, outline_text=True), fonts)
    # A style cannot hold a semicolon, so draw.io leaves ";base64" out.
    link = f"data:image/svg+xml,{base64.b64encode(picture).decode()}"
    style = UNPAINTED | {"shape": "image", "aspect": "fixed", "image": link}
    box = Rect(0, 0, width, height).moved(_MARGIN, _MARGIN)
    return document([Vertex("shape", box, style)], [], size, item.facts)


def pictures_note(items: Sequence[ExportItem]) -> str:
    """A note for the command's summary that names the figures which cannot be edited."""
    names = ", ".join(item.metadata.name for item in items if not _editable_svg(item))
    return names and f"Embedded as pictures, not as editable shapes: {names}."


def _editable_svg(item: ExportItem) -> str | None:
    svg = item.figure.svg or ""
    is_known = item.kind == "python" or (item.kind == "mermaid" and _FLOWCHART.match(svg))
    return svg if is_known and not _BEYOND_SHAPES.search(svg) else None
