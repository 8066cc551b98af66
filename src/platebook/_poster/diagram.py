"""A single diagram as large as the sheet allows, between its title and its citation."""

from dataclasses import dataclass

from markupsafe import Markup

from platebook._base.diagnostics import SourceError
from platebook._base.paper import Paper
from platebook._base.world import World
from platebook._compose import Design, how_to_cite
from platebook._model.book import Identity
from platebook._model.figure import Figure, FigureSource
from platebook._model.section import Section
from platebook._poster import survey
from platebook._poster.artwork import Artwork
from platebook._poster.frame import Frame, frames_on


@dataclass(frozen=True)
class Diagram:
    source: FigureSource
    figure: Figure
    identity: Identity
    alt: str
    titled: bool
    """False if the title is only a file's name, which is not worth printing."""
    terms: list[Markup]
    """Its license, or the credit for the book that it comes from."""


def draw_diagram(diagram: Diagram, paper: Paper, design: Design, world: World) -> Artwork:
    """Raises `SourceError` if the paper is too small for the words around the figure."""
    figure, identity = diagram.figure, diagram.identity
    place = diagram.source.place

    def scale_in(frame: Frame) -> float:
        return min(frame.measure / figure.width, frame.room / figure.height)

    heading = list(filter(None, (identity.title, identity.subtitle))) if diagram.titled else []
    if not (frames := frames_on(paper, heading, identity, diagram.terms)):
        message = f"the title and citation leave no room for the figure on {paper.name}"
        raise SourceError(message, "use larger paper")
    frame = max(frames, key=scale_in)
    scale = scale_in(frame)
    survey.warn_if_blurred(figure, scale, place, world.report)
    html = design.render(
        "sheet.html",
        book=identity,
        sheet=frame,
        citation=how_to_cite(identity, world),
        terms=diagram.terms,
        alt=diagram.alt or design.words["no_alt"],
        figure={"width": figure.width * scale, "height": figure.height * scale},
    )
    sizes = [*frame.text_sizes, (survey.smallest_text(figure) or 0) * scale]
    return Artwork(
        identity=identity,
        section=Section("poster", html, place, (figure,)),
        styles=design.styles("sheet"),
        smallest_text=min(filter(None, sizes), default=None),
        bands=frame.bands(survey.background(figure)),
        figures={diagram.source: figure},
        undescribed=() if diagram.alt else (place,),
    )
