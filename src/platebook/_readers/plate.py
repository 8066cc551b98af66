"""A plate's folder: one Markdown file for each language, and one figure for all."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from platebook._base.cache import digest
from platebook._base.diagnostics import Location, Report, SourceError
from platebook._document.book import LEVELS, STATUSES, Plate
from platebook._document.figure import KIND_BY_SUFFIX, FigureSource
from platebook._document.nodes import Anchor, Math, Paragraph, Picture, Prose, find_all, unwrapped
from platebook._readers.fields import Fields, read_toml
from platebook._readers.front_matter import DRAFT_KEYS
from platebook._readers.markdown import Reader, take_title
from platebook._readers.pictures import figure_file
from platebook._readers.withheld import Withheld
from platebook._text.macros import defines, only_defines

_FACTS = ("status", "level", "prerequisites", "sources", "checked_against", "foldout", "figure")
_WORDS = ("title", "short", "alt", "caption", "labels", "translated_from")


@dataclass(frozen=True)
class PlateReader:
    reader: Reader
    lang: str
    original_lang: str
    """The language whose file gives the facts that all editions share."""
    withheld: Withheld

    def read(self, folder: Path, number: str) -> Plate:
        facts, words, text = self._open(folder)
        for fields in (facts, words):
            fields.allow(*_FACTS, *_WORDS, *DRAFT_KEYS, "same")
        for key in _FACTS:
            if key in words and words.data[key] != facts.data.get(key):
                hint = f"state it in {facts.start.path.name} alone"
                words.error(key, f"{key!r} differs between the languages", hint)
        source = None
        with self.reader.world.report.catching(facts.place("figure")):
            source = self._figure(folder, facts, words)
        has_values = source is None or source.kind == "python"
        title, body = take_title(self.reader.parse(text, words.start, has_values))
        title = title or self.reader.parse_line(words.text("title"), words.place("title"))
        if not title:
            words.error("", "this plate has no title", "start its text with: # The idea")
        lede, body = _take_lede(body)
        caption = self.reader.parse_line(words.text("caption"), words.place("caption"), has_values)
        picture = Picture(caption, source=source, alt=words.text("alt"), place=words.place("alt"))
        plate = _described(folder, number, facts, words)
        plate = replace(plate, places={**plate.places, **_label_places(words)})
        return replace(
            plate, title=title, lede=lede, picture=picture, body=body, wording=_wording(words, text)
        )

    def skim(self, folder: Path, number: str) -> Plate:
        """Enough to refer to a plate that is not being built, whatever state it is in."""
        quiet = replace(self.reader, world=replace(self.reader.world, report=Report()))
        facts, words, text = replace(self, reader=quiet)._open(folder)
        heading = re.search(r"(?m)^# +(.*)", text)
        title = heading[1] if heading else words.text("title", default=folder.name)
        # Other pages may use its macros, or refer to its equations.
        lends_math = defines(text) or re.search(r"\\label|\\begin\{(?!aligned|cases)", text)
        body = tuple(find_all(Math, quiet.parse(text, words.start))) if lends_math else ()
        return replace(_described(folder, number, facts, words), title=(title,), body=body)

    def _open(self, folder: Path) -> tuple[Fields, Fields, str]:
        original, own = (language_file(folder, lang) for lang in (self.original_lang, self.lang))
        if own and original and self.withheld.holds_back(own, original):
            own = None
        if own is None:
            message = (
                f"{folder.name} has no {self.lang}.md, so that edition prints another language"
            )
            hint = f"write {self.lang}.md"
            place = Location(original or folder)
            self.reader.world.report.warning(place, message, hint, "missing-translation")
        facts, text = self.reader.open(original or own or folder / f"{self.original_lang}.md")
        return (facts, *self.reader.open(own)) if own and own != original else (facts, facts, text)

    def _figure(self, folder: Path, facts: Fields, words: Fields) -> FigureSource:
        files = self.reader.world.files
        path = (
            files.find(folder, name)
            if (name := facts.text("figure"))
            else _only_figure(folder, self.withheld)
        )
        table = words.table("labels") if words.data.get("labels") else replace(words, data={})
        labels = tuple((key, table.get(key, str, "")) for key in table.data)
        source = replace(figure_file(path, files), lang=self.lang, labels=labels)
        if not (folder / "steps.toml").exists():
            return source
        steps = read_toml(folder / "steps.toml", self.reader.world)
        return replace(source, steps=_steps(steps), steps_place=steps.start)


def language_file(folder: Path, lang: str) -> Path | None:
    wanted = f"{lang}.md".lower()
    return next((path for path in sorted(folder.iterdir()) if path.name.lower() == wanted), None)


def _described(folder: Path, number: str, facts: Fields, words: Fields) -> Plate:
    return Plate(
        id=folder.name,
        number=number,
        title=(),
        place=words.start,
        picture=Picture(source=None, place=words.start),
        folder=folder,
        short=words.text("short"),
        status=facts.choice("status", STATUSES),
        level=facts.choice("level", LEVELS),
        prerequisites=facts.texts("prerequisites"),
        sources=tuple(key.removeprefix("@") for key in facts.texts("sources")),
        checked_against=_checked_against(facts),
        foldout=facts.get("foldout", bool, False),
        translated_from=words.text("translated_from"),
        same=words.texts("same"),
        places={key: fields.place(key) for fields in (facts, words) for key in fields.data},
    )


def _label_places(words: Fields) -> dict[str, Location]:
    if not isinstance(words.data.get("labels"), dict):
        return {}
    # Without their `{{ name:.2f }}`, which would pass for a key.
    lines = tuple(re.sub(r"\{\{.*?\}\}", "", line) for line in words.lines)
    table = replace(words, lines=lines).table("labels")
    return {f"labels.{key}": table.place(key) for key in table.data}


def _checked_against(facts: Fields) -> tuple[str, ...]:
    """YAML reads an unquoted `- repository: file` as a table, which here is still one note."""
    notes = facts.data.get("checked_against", [])
    if isinstance(notes, list):
        notes = [
            ", ".join(f"{key}: {value}" for key, value in n.items()) if isinstance(n, dict) else n
            for n in notes
        ]
    return replace(facts, data={"checked_against": notes}).texts("checked_against")


def _only_figure(folder: Path, withheld: Withheld) -> Path:
    figures = sorted(path for path in folder.iterdir() if path.suffix.lower() in KIND_BY_SUFFIX)
    figures = [path for path in figures if path.stem.lower() == "figure"] or figures
    if len(figures) > 1:
        figures = [path for path in figures if path not in withheld] or figures
    if not figures:
        raise SourceError(
            "this plate has no figure", "add figure.svg, .mmd, .dot, .py, .pdf or .png"
        )
    if len(figures) > 1:
        names = ", ".join(path.name for path in figures)
        raise SourceError(f"this plate has several figures: {names}", "choose with `figure: NAME`")
    return figures[0]


def _steps(fields: Fields) -> tuple[tuple[str, ...], ...]:
    fields.allow("steps")
    steps = fields.data.get("steps")
    if not isinstance(steps, list):
        fields.error("steps", "'steps' must be a list", 'write steps = [["A", "A-->B"], ["B"]]')
        return ()
    return tuple(replace(fields, data={"steps": step}).texts("steps") for step in steps)


def _take_lede(body: Prose) -> tuple[Prose, Prose]:
    body = tuple(node for i, node in enumerate(body) if i or not isinstance(node, Anchor))
    match body:
        case [Paragraph([Math(tex=tex)] as macros), *rest] if only_defines(tex):
            lede, text = _take_lede(tuple(rest))
            return (*macros, *lede), text
        case [Paragraph([first, *_]) as paragraph, *rest]:
            if not (isinstance(first, Math) and first.display):
                return unwrapped(paragraph), tuple(rest)
    return (), body


def _wording(words: Fields, text: str) -> str:
    shown = [words.data.get(key) for key in _WORDS if key != "translated_from"]
    return digest(shown, text.split())[:8]
