"""Draw a one-page map of methods, their families and their lineage, in the style of a metro map.

A method is a station with a card of text, a family is a tinted region, and a link from parent to
child is a track. A link that is not drawn becomes a transfer: a tag on the child's card.

`read` parses the data file, `sheet` lays out the page, `check` looks for overlaps, and `paint`
and `page` write it. In the middle of the page, `network` measures the `cards`, divides the room
with `floorplan`, orders each family in a `grid`, and routes the `tracks`.
"""

from collections.abc import Iterator
from pathlib import Path

from platebook._base.paper import Paper
from platebook._base.world import World
from platebook._citations import self_citation
from platebook._document.book import Book
from platebook._document.figure import Figure
from platebook._document.options import Options
from platebook._document.section import Section
from platebook._figures import convert_figures, typeset_formulas
from platebook._poster.artwork import Artwork, Band
from platebook._poster.map.check import find_faults
from platebook._poster.map.page import PageWriter, position
from platebook._poster.map.paint import paint
from platebook._poster.map.read import read_chart
from platebook._poster.map.references import list_works
from platebook._poster.map.sheet import MapLayout, lay_out_sheet
from platebook._poster.map.styler import Styler, formulas_in
from platebook._text.geometry import Rect
from platebook._text.palette import palette
from platebook._writers import Theme, how_to_cite


def draw_map(
    path: Path, book: Book | None, options: Options, lang: str, paper: Paper, world: World
) -> Artwork | None:
    """The map of the data file at `path`, or None with the reasons in the report.

    Raises `SourceError` if the map does not fit on the paper.
    """
    chart = read_chart(path, book, options, lang, world)
    if chart is None:
        return None
    theme = Theme(book.theme_folder if book else path.parent, lang, world, palette())
    formulas = typeset_formulas(formulas_in(chart.phrases), world, palette())
    styler = Styler(formulas, theme.messages)
    figures = convert_figures([chart.inset.source] if chart.inset else [], world, palette())
    figure = next(iter(figures.values()), None)
    if world.report.failed():
        return None
    imprint = chart.metadata.imprint if how_to_cite(chart.metadata, world) else None
    citation = self_citation(imprint, lang) if imprint else None
    works = list_works(chart, theme, world)
    sheet = lay_out_sheet(chart, styler, works, citation, figure, paper, world)
    for fault in find_faults(sheet.drawing, Rect(0, 0, paper.width, paper.height)):
        world.report.add(fault)
    writer, inset = PageWriter(), chart.inset
    html = theme.render(
        "poster.html",
        paper=paper,
        counts={"methods": len(chart.methods), "families": len(chart.families)},
        cards=[writer.card(card) for card in sheet.drawing.cards if card.texts],
        inset=inset and sheet.figure and {"alt": inset.alt, "style": position(sheet.figure)},
    )
    images = (paint(sheet.drawing, paper.width, paper.height), *figures.values())
    return Artwork(
        metadata=chart.metadata,
        section=Section("map", html, chart.place, images, tuple(writer.formulas)),
        styles=theme.styles("poster"),
        smallest_text=min(_text_sizes(sheet, figure)),
        figures=figures,
        diff_text=(*chart.diff_text(), *(f"{w.authors} {w.year} {w.title} {w.url}" for w in works)),
        diff_settings=tuple(chart.diff_settings()),
        bands=tuple(
            Band((b.x, paper.height - b.bottom, b.right, paper.height - b.y), palette().ink)
            for b in sheet.dark
        ),
    )


def _text_sizes(sheet: MapLayout, figure: Figure | None) -> Iterator[float]:
    for text in (text for card in sheet.drawing.cards for text in card.texts):
        yield from (span.font.size * text.zoom for line in text.lines for span in line)
    if figure and figure.text_size and sheet.figure:
        yield figure.text_size * sheet.figure.width / figure.width
