"""A book as a 16:9 deck: each plate's idea, its figure step by step, and then the whole of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from typing import Any

from markupsafe import Markup

from platebook._base.cache import digest, fingerprint
from platebook._base.diagnostics import SourceError
from platebook._base.world import World
from platebook._document import nodes
from platebook._document.book import REFERENCES, Entry, Part, Plate, label
from platebook._document.figure import Figure
from platebook._document.nodes import Cite, Math, Picture, Prose, find_all, is_equation, plain_text
from platebook._document.section import Section
from platebook._export.captions import SLIDE, title_of
from platebook._export.motion.stills import step_figures
from platebook._pdf import properties
from platebook._pdf.book import Printed
from platebook._pdf.merge import merge
from platebook._pdf.pack import pack
from platebook._pdf.paginate import paginate
from platebook._pdf.profiles import PROFILES
from platebook._text.scripts import columns
from platebook._text.shaping import printable
from platebook._text.static_fonts import font_folder
from platebook._writers.fit import Placement, scale_for_text
from platebook._writers.html import Edition, Writer
from platebook._writers.references import reference_rows

# The room for a figure in each layout of styles/slides.css, in points.
_ROOMS = {"beside": (626, 404), "above": (880, 290), "alone": (880, 404)}
_COVER, _THUMBNAIL_WIDTH, _EQUATION_SIZE = (400, 400), 390, 21
_LARGEST_TEXT = 18
# How much text fits next to the figure in each layout. More gets a slide of its own.
_LETTERS_THAT_FIT = {"beside": 560, "above": 380, "alone": 0}


def deck(edition: Edition, world: World) -> Printed | None:
    """The deck as a PDF, or None if there are errors, which are in the report."""
    book, profile = edition.book, PROFILES["screen"]
    slides = _SlideWriter(edition, _draw_steps(edition, world), world)
    sections = [*slides.opening(), *slides.body(), *slides.references()]
    placed = paginate(sections, edition.theme.styles("text", "slides"), profile, world)
    if placed is None:
        return None
    writer = merge(placed, None, profile, font_folder(world.cache))
    properties.describe(writer, book.metadata, {})
    return Printed(pack(writer), len(writer.pages))


def _draw_steps(edition: Edition, world: World) -> dict[Figure, list[Figure]]:
    """For each plate's figure that marks steps, its picture at each of them."""
    code, fonts = fingerprint(("_export", "_figures"), ("typst",)), font_folder(world.cache)
    drawn = ((edition.figure(plate.picture), plate) for plate in edition.book.plates)
    plates = {f: plate for f, plate in drawn if f and f.svg and "data-step" in f.svg}
    jobs = {f: (digest(code, f.svg, f.pdf), partial(step_figures, f, fonts)) for f in plates}
    found = world.run_cached("Drawing steps", "steps", list[Figure], jobs, world.time_limit)
    for figure, steps in found.items():
        if isinstance(steps, SourceError):
            world.report.add(steps.placed(plates[figure].place))
    return {figure: steps for figure, steps in found.items() if steps and isinstance(steps, list)}


def _image(
    writer: Writer, picture: Picture, room: tuple[int, int], step: Figure | None = None
) -> Markup:
    """The picture's figure, or one of its steps, as large as `room` allows."""
    if (figure := writer.edition.figure(picture)) is None:
        return writer.image(picture, None)
    scale = _scale(figure, room)
    placement = Placement(SLIDE, scale, figure.width * scale, figure.height * scale)
    image = writer.image(picture, placement)
    writer.figures[-1] = step or figure
    return image


@dataclass(frozen=True)
class _SlideWriter:
    edition: Edition
    steps_of: Mapping[Figure, Sequence[Figure]]
    world: World

    def opening(self) -> Iterator[Section]:
        book, writer = self.edition.book, self._writer("book:cover")
        cover = book.cover if book.cover and self.edition.figure(book.cover) else None
        yield self._section("slides-title", writer, image=cover and _image(writer, cover, _COVER))

    def body(self) -> Iterator[Section]:
        book = self.edition.book
        parts = [] if book.excerpt else [p for p in book.parts if p.title and _illustrated(p)]
        in_parts = {entry.id for part in parts for entry in part.written}
        for entry in book.entries():
            writer = self._writer(entry.id)
            if isinstance(entry, Part) and entry in parts:
                rows = [(e.number, writer.echo(e.name)) for e in _illustrated(entry)]
                yield self._section("slides-part", writer, rows=rows, **_head(entry, writer))
            elif isinstance(entry, Plate):
                context = {**self._plate(entry, writer), "in_part": entry.id in in_parts}
                yield replace(self._section("slides", writer, **context), place=entry.place)
            if not isinstance(entry, Plate) and _pictures(entry):
                yield self._figures(entry, entry.id in in_parts)

    def references(self) -> Iterator[Section]:
        book, writer = self.edition.book, self._writer(REFERENCES)
        figures = (node for e in book.entries() for p in _pictures(e) for node in p.title)
        plates = (node for plate in book.plates for node in (*plate.prose, *plate.source_cites))
        cites = find_all(Cite, (*figures, *plates))
        shown = {item.key for cite in cites for item in cite.citation.items}
        if works := [row for row in reference_rows(writer) if row["key"] in shown]:
            yield self._section("slides-references", writer, references=works)

    def _plate(self, plate: Plate, writer: Writer) -> dict[str, Any]:
        picture, figure = plate.picture, self.edition.figure(plate.picture)
        equations = tuple(takewhile(is_equation, plate.body))
        sentences = plate.steps
        rest = tuple(node for node in plate.body[len(equations) :] if node not in plate.step_lists)
        steps = self.steps_of.get(figure, ()) if figure else ()
        layout = _layout(figure, bool(sentences or rest or picture.children))
        room, count = _ROOMS[layout], max(len(sentences), len(steps))
        aside = _is_plain(rest) and _letters(picture.children + rest) <= _LETTERS_THAT_FIT[layout]
        slides: list[dict[str, Any]] = []
        if plate.lede or equations:
            slides.append(self._idea(plate, equations, writer))
        for n in range(count):
            image = _image(writer, picture, room, steps[n] if steps[n:] else None)
            sentence = sentences[n] if sentences[n:] else ()
            text = {"text": writer.html(sentence), "letters": _letters(sentence)}
            slides.append({"kind": "step", "step": n + 1, "image": image, **text})
        text = {"caption": writer.html(picture.children), "text": writer.html(rest * aside)}
        slides.append({"kind": "whole", "image": _image(writer, picture, room), **text})
        if rest and not aside:
            slides.append({"kind": "notes", "image": "", "text": writer.html(rest)})
        for slide in slides:
            cited = [writer.html((cite,)) for cite in plate.source_cites]
            slide |= {"layout": layout, "sources": cited, **_head(plate, writer)}
        return {"slides": slides, "steps": count}

    def _idea(self, plate: Plate, equations: Prose, writer: Writer) -> dict[str, Any]:
        """A plate's first slide. Its lede and thumbnail get the height that the equations leave."""
        known = (self.edition.formulas.get((math.tex, True)) for math in find_all(Math, equations))
        taken = sum(formula.height * _EQUATION_SIZE + 10 for formula in known if formula)
        height = max(round(SLIDE.height - 16 - (taken and taken + 44)), 150)
        image = _image(writer, plate.picture, (_THUMBNAIL_WIDTH, height))
        text = {"text": writer.html(plate.lede), "equations": writer.html(equations)}
        return {"kind": "idea", "image": image, "height": height, **text}

    def _figures(self, entry: Entry, in_part: bool) -> Section:
        """A slide for each figure of a chapter or page. Its running text is left out."""
        writer, slides = self._writer(f"{entry.id}:figures"), []
        for picture in _pictures(entry):
            caption = picture.children if _letters(picture.children) > 70 else ()
            title = entry.title if caption else title_of(picture, entry)
            layout = _layout(self.edition.figure(picture), bool(caption))
            slide = {"kind": "whole", "layout": layout, "sources": [], "text": ""}
            slide["image"] = _image(writer, picture, _ROOMS[layout])
            slide["caption"] = writer.html(caption)
            slides.append(slide | _head(replace(entry, title=title, number=""), writer))
        section = self._section("slides", writer, slides=slides, steps=0, in_part=in_part)
        return replace(section, place=entry.place)

    def _writer(self, id: str) -> Writer:
        return Writer(self.edition, id, repeats=True)

    def _section(self, template: str, writer: Writer, **context: Any) -> Section:
        return writer.section(template, self.world.report, **context)


def _head(entry: Entry, writer: Writer) -> dict[str, Any]:
    words = printable(label(entry))
    head = {"number": entry.number, "title": writer.echo(entry.title)}
    return head | {"outline": Markup.escape(words), "title_letters": _letters((words,))}


def _pictures(entry: Entry) -> list[Picture]:
    return [picture for picture in find_all(Picture, entry.prose) if not picture.inline]


def _illustrated(part: Part) -> list[Entry]:
    return [entry for entry in part.written if _pictures(entry)]


def _layout(figure: Figure | None, with_text: bool) -> str:
    if figure is None or not with_text:
        return "beside" if with_text else "alone"
    return max(("beside", "above"), key=lambda layout: _scale(figure, _ROOMS[layout]))


def _scale(figure: Figure, room: tuple[int, int]) -> float:
    largest = scale_for_text(figure, _LARGEST_TEXT, 4) if figure.text_size else 4
    return min(room[0] / figure.width, room[1] / figure.height, largest)


def _is_plain(prose: Prose) -> bool:
    """Whether it can be set in a narrow column."""
    wide = nodes.CodeBlock | Picture | nodes.Table
    return not any(
        isinstance(n, wide) or (isinstance(n, Math) and n.display) for n in nodes.walk(prose)
    )


def _letters(prose: Prose) -> int:
    """Roughly how long it prints. Most of TeX is commands, and a Chinese character is wide."""
    tex = sum(len(math.tex) for math in find_all(Math, prose))
    return columns(plain_text(prose)) - tex * 2 // 3
