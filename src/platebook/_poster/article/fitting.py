"""Measure a poster's text, and set it by the best plan that turns out to fit."""

import math
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from platebook._base.diagnostics import SourceError
from platebook._base.paper import Paper
from platebook._base.world import World
from platebook._document.losses import missing_from, passages, report_lost
from platebook._document.metadata import Metadata
from platebook._document.nodes import CodeBlock, Math, find_all
from platebook._document.section import Section
from platebook._pdf.pages import SectionLayout
from platebook._pdf.paginate import Styles, lay_out
from platebook._poster import measure
from platebook._poster.article.plans import COLUMN, GAP, NOTE_SIZE, TEXT_SIZE, Heights, Plan, plans
from platebook._poster.article.text import ArticleHtml, printed_entries, write_text
from platebook._poster.artwork import Artwork
from platebook._poster.enlarge import enlarged
from platebook._poster.frame import frames_on
from platebook._writers import how_to_cite
from platebook._writers.html import Edition, alt_text

# Trial layouts use a very long page, so that nothing moves to a second one.
_ENDLESS_HEIGHT, _TRIAL_SHEETS = 1_000_000, 8
# Ratios of the text's estimated height to its room: up to the first a plan probably fits, and from
# the second it is not tried.
_LIKELY_FIT, _NO_FIT = 1.03, 1.25
_WIDEST_COLUMN, _CODE_LETTER, _CODE_PADDING = 400, 4.95, 20
# A figure's greatest height in column widths. It must match styles/article.css.
_TALLEST_IN_COLUMN = 1.3


class _NotLaidOutError(Exception):
    """A layout failed, and the error is already in the report."""


@dataclass(frozen=True)
class _Trial:
    section: Section
    layout: SectionLayout

    def between(self, start: str, end: str) -> float:
        """The vertical distance between two of the anchors that the template sets."""
        marks = dict(self.layout.pages[0].anchors)
        upper, lower = marks.get(f"poster:{start}"), marks.get(f"poster:{end}")
        return upper[1] - lower[1] if upper and lower else _ENDLESS_HEIGHT


def draw_article(
    edition: Edition, metadata: Metadata, terms: list[Markup], paper: Paper, world: World
) -> Artwork | None:
    """Returns None after a reported error. Raises `SourceError` if there is too much text."""
    theme, text = edition.theme, write_text(edition, metadata.title)
    byline = theme.messages["name_separator"].join(metadata.authors)
    lines = list(filter(None, (metadata.subtitle, byline)))
    frames = frames_on(paper, [metadata.title, *lines], metadata, terms, "text")
    if world.report.failed():
        return None
    context = {"lines": lines, "terms": terms, "citation": how_to_cite(metadata, world)}
    fitter = _Fitter(edition, text, context, theme.styles("text", "plate", "article"), world)
    try:
        figure = edition.figure(text.main) if text.main else None
        plan, height = fitter.fit(list(plans(frames, fitter.measure_text(), figure)), paper)
        page = fitter.sheet(plan, height)
    except _NotLaidOutError:
        return None
    entries = printed_entries(edition.book)
    prose = (passage for entry in entries for passage in passages(entry.prose, entry.place))
    if not theme.own_templates:  # A book's own template may omit text on purpose.
        report_lost(missing_from(page.layout.text, prose), world.report)
    return Artwork(
        metadata=metadata,
        section=page.section,
        styles=fitter.styles,
        smallest_text=min(*plan.frame.text_sizes, *_text_sizes(edition, text, plan, height, world)),
        bands=plan.frame.bands(),
        figures=edition.figures,
        missing_alt=tuple(
            p.place for p in edition.placements if (f := edition.figure(p)) and not alt_text(p, f)
        ),
        laid_out=enlarged(page.layout, plan.frame.paper),
    )


@dataclass(frozen=True)
class _Fitter:
    edition: Edition
    text: ArticleHtml
    context: dict[str, Any]
    styles: Styles
    world: World

    def measure_text(self) -> Heights:
        """Lay the text out once in a single column. Every plan is estimated from the result."""
        trial = self._lay_out("article-galley.html", column=COLUMN, length=_ENDLESS_HEIGHT)
        edition = self.edition
        code = find_all(CodeBlock, edition.book.prose)
        listings = (line for block in code for line in block.text.split("\n"))
        # A plate's equations stand under its figure, and not in a column.
        under_figure = any(plate.picture is self.text.main for plate in edition.book.plates)
        equations = (
            formula.width * TEXT_SIZE
            for node in ([] if under_figure else find_all(Math, edition.book.prose))
            if (formula := edition.formulas.get((node.tex, node.display)))
        )
        # Equations and listings can wrap or shrink, so their claim is capped. A table's is not.
        widths = [0, *equations, *(_CODE_LETTER * len(line) + _CODE_PADDING for line in listings)]
        column = max(COLUMN, min(max(widths), _WIDEST_COLUMN), trial.layout.pages[0].ink[2])
        spans = (("start", "figure"), ("figure", "after"), ("after", "end"))
        before, around, after = (trial.between(*span) for span in spans)
        return Heights(before, around, after, column)

    def fit(self, possible: list[Plan], paper: Paper) -> tuple[Plan, float]:
        """Shrink the best plan until it really fits, and return it with the height of its text."""
        if not possible:
            message = f"a table or a word is too wide for {paper.name}"
            raise SourceError(message, "shorten it, or use larger paper")
        roomiest = min(possible, key=lambda plan: plan.estimate / plan.text_room)
        excess = roomiest.estimate / roomiest.text_room
        likely = [plan for plan in possible if plan.estimate <= _LIKELY_FIT * plan.text_room]
        best = [max(likely, key=lambda plan: plan.score)] if likely else []
        for first in [*best, roomiest] if excess < _NO_FIT else ():
            plan: Plan | None = first
            while plan:
                plan, height = self._measured(plan)
                if (excess := height / max(plan.text_room, 1)) <= 1:
                    return plan, height
                plan = plan.smaller(max(excess**-0.4, 0.8))
        size, cut = roomiest.least_zoom * TEXT_SIZE, 5 * math.ceil(20 * (1 - 1 / excess))
        raise SourceError(
            f"there is too much text for one {paper.name} sheet, even at {size:.0f} pt",
            f"cut about {min(cut, 95)}% of it, use larger paper, or make a book with `build`",
        )

    def sheet(self, plan: Plan, text_height: float) -> _Trial:
        """Lay out the poster, with the main figure as large as text of that height allows."""
        figure, used = {"width": 0.0, "height": 0.0}, plan.height
        if plan.figure:
            scale = plan.figure_scale(text_height)
            figure = {"width": scale * plan.figure.width, "height": scale * plan.figure.height}
            heights = (figure["height"] + plan.galley.around, text_height)
            used = max(heights) if plan.arrangement == "beside" else sum(heights)
        return self._lay_out(
            "article.html",
            plan=plan,
            figure=figure,
            spare=max(plan.height - used, 0),
            gap=GAP,
            length=_TRIAL_SHEETS * plan.frame.paper.height / plan.zoom,
        )

    def _measured(self, plan: Plan) -> tuple[Plan, float]:
        """Lay the plan out. Return it with its caption's real height, and the text's real
        height."""
        trial = self.sheet(plan, plan.estimate)
        height = trial.between("start", "end")
        if plan.figure:
            block = trial.between("figure", "after")
            around = block - plan.figure_scale(plan.estimate) * plan.figure.height
            plan = replace(plan, galley=replace(plan.galley, around=around))
            height -= block * (plan.arrangement == "stacked")
        return plan, height

    def _lay_out(self, template: str, **context: Any) -> _Trial:
        text = self.text
        html = self.edition.theme.render(template, text=text, **self.context, **context)
        section = Section("poster", html, self.edition.book.place, text.figures, text.formulas)
        if not (layouts := lay_out([(section, html)], self.styles, self.world)):
            raise _NotLaidOutError
        return _Trial(section, layouts[0])


def _text_sizes(
    edition: Edition, text: ArticleHtml, plan: Plan, text_height: float, world: World
) -> list[float]:
    """The smallest text of the prose and of each figure, as printed. Warns of blurred pictures."""
    sizes = [NOTE_SIZE * plan.zoom]
    column = plan.column_width(plan.galley.after)
    for picture, placement in edition.placements.items():
        if (figure := edition.figure(picture)) is None or picture.inline:
            continue
        in_column = min(column / figure.width, _TALLEST_IN_COLUMN * column / figure.height)
        is_main = picture == text.main
        scale = plan.figure_scale(text_height) if is_main else min(in_column, placement.scale)
        measure.warn_if_blurred(figure, scale * plan.zoom, picture.place, world.report)
        if size := measure.smallest_text(figure):
            sizes.append(size * scale * plan.zoom)
    return sizes
