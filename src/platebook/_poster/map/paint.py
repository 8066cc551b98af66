"""Paint everything but the text as one vector figure, which lies under the text."""

from collections.abc import Iterator, Sequence
from math import dist

from pypdf import PdfWriter

from platebook._document.figure import Figure
from platebook._figures.pdf_io.objects import add, file_bytes, stream, update
from platebook._poster.map.drawing import Graphic, MapShape, MapTrack
from platebook._text.formula import numbers, pdf_color
from platebook._text.geometry import Point, between
from platebook._text.palette import WHITE

_ARC = 0.5523
"""Where the handles of a Bézier curve lie, for it to follow a quarter circle."""


def paint(drawing: Graphic, width: float, height: float) -> Figure:
    operators = [f"1 0 0 -1 0 {height:.3f} cm 1 j", *map(_shape, drawing.regions)]
    # All tracks of a net get their white outline (casing) before any gets its color. Forks then
    # join without a seam, and a crossing of two nets looks like a bridge.
    tracks = sorted(drawing.tracks, key=lambda track: track.weight)
    for net in dict.fromkeys(track.net for track in tracks):
        members = [track for track in tracks if track.net == net]
        operators += [_track(track, WHITE, min(3.4, track.weight * 0.6)) for track in members]
        operators += [_track(track, track.color, 0) for track in members]
    for card in drawing.cards:
        operators += map(_shape, (*card.shapes, *filter(None, [card.station])))
    writer, content = PdfWriter(), stream("\n".join(operators).encode())
    update(writer.add_blank_page(width, height), Contents=add(writer, content))
    return Figure(file_bytes(writer), width, height)


def _shape(shape: MapShape) -> str:
    box = shape.box
    x, y = box.center
    corners = [(box.right, box.y), (box.right, box.bottom), (box.x, box.bottom), (box.x, box.y)]
    outline = [f"{numbers((x, box.y))} m"]
    middles = [(x, box.y), (box.right, y), (x, box.bottom), (box.x, y), (x, box.y)]
    for before, corner, after in zip(middles, corners, middles[1:], strict=False):
        outline.append(_corner(before, corner, after, shape.radius))
    finish = f"{pdf_color(shape.stroke)} RG {shape.weight:.2f} w" if shape.stroke else ""
    return f"{pdf_color(shape.fill)} rg {finish} {' '.join(outline)} {'b' if shape.stroke else 'f'}"


def _track(track: MapTrack, color: str, casing: float) -> str:
    *way, tip = track.points
    weight = track.weight
    # The line stops inside its head, or else just inside the ring of its station.
    end = _toward(tip, way[-1], -0.35 * weight if track.bold else 1.7 * weight)
    line = " ".join(_rounded([*way, end], weight * 2.4))
    stroke = f"{pdf_color(color)} RG {pdf_color(color)} rg {weight + casing:.2f} w {line} S"
    if track.bold:
        head = _head(_toward(tip, way[-1], 0.15 * weight), way[-1], 0.6 * weight, 0.62 * weight)
        return f"{stroke} 1 g {head} f"
    head = _head(tip, way[-1], 2.1 * weight, 2.4 * weight)
    return f"{stroke} {casing:.2f} w {head} b" if casing else f"{stroke} {head} f"


def _head(tip: Point, behind: Point, long: float, wide: float) -> str:
    x, y = _toward(tip, behind, long)
    dx, dy = (tip[1] - y) / long * wide / 2, (x - tip[0]) / long * wide / 2
    return f"{numbers(tip)} m {numbers((x + dx, y + dy))} l {numbers((x - dx, y - dy))} l"


def _rounded(points: Sequence[Point], radius: float) -> Iterator[str]:
    yield f"{numbers(points[0])} m"
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        reach = min(radius, dist(before, corner) / 2, dist(corner, after) / 2)
        yield _corner(before, corner, after, reach)
    yield f"{numbers(points[-1])} l"


def _corner(before: Point, corner: Point, after: Point, reach: float) -> str:
    start, end = _toward(corner, before, reach), _toward(corner, after, reach)
    handles = (*_toward(start, corner, reach * _ARC), *_toward(end, corner, reach * _ARC))
    return f"{numbers(start)} l {numbers((*handles, *end))} c"


def _toward(start: Point, end: Point, distance: float) -> Point:
    return between(start, end, distance / (dist(start, end) or 1))
