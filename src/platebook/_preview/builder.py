"""Rebuild the preview: first the edited language, then the others, and then the preflight."""

import os
import traceback
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from platebook._base.diagnostics import Diagnostic, Location, Report, SourceError, UsageError
from platebook._base.world import World
from platebook._document.book import Book, Entry
from platebook._document.options import Options
from platebook._pdf.profiles import PROFILES
from platebook._pipeline import PagedBook, lay_out_edition, write_pdf
from platebook._preflight.checks import run_checks
from platebook._preview import focus
from platebook._preview.diagnostics import with_context, with_highlights
from platebook._preview.pages import pages_of
from platebook._preview.rebuild_queue import RebuildRequest
from platebook._preview.view import LanguageView, ViewStore
from platebook._readers.manifest.selection import excerpt
from platebook._readers.source import languages_of, read_source
from platebook._resolve import resolve_math

_ENTRIES_KEPT = 20


@dataclass(frozen=True)
class _ReadResult:
    """The book in one language, or None if it cannot be read, with the diagnostics of reading."""

    book: Book | None
    diagnostics: tuple[Diagnostic, ...]


@dataclass(frozen=True)
class _Built:
    paged: PagedBook
    warnings: tuple[Diagnostic, ...]


@dataclass
class Builder:
    source: Path
    options: Options
    world: World
    views: ViewStore
    _entry: str = ""
    _first: str = ""
    """The language that was edited last."""
    _languages: tuple[str, ...] = ("",)
    _entries: dict[str, list[Entry]] = field(default_factory=dict)
    """The entries of each language, as they were last read."""
    _shown: dict[str, LanguageView] = field(default_factory=dict)
    _recent_entries: dict[str, dict[str, LanguageView]] = field(default_factory=dict)

    def rebuild(self, request: RebuildRequest) -> Iterator[None]:
        """Rebuild in steps. It yields between them, so that the caller can stop for a newer
        save."""
        self.views.update(activity="building")
        try:
            yield from self._steps(request)
        except (UsageError, OSError) as error:  # A file or a language was removed meanwhile.
            self._fail(str(error), "")
        except Exception as error:
            if os.environ.get("PLATEBOOK_DEBUG"):
                traceback.print_exc()
            hint = "this may be a fault in Platebook; PLATEBOOK_DEBUG=1 shows where"
            self._fail(f"{type(error).__name__}: {error}", hint)
        self.views.update(activity="idle")

    def _steps(self, request: RebuildRequest) -> Iterator[None]:
        known = languages_of(self.source, self._with_new_report()) or self._languages
        self._languages = (self.options.lang,) if self.options.lang else known
        self._first = focus.language_of(request.saved, known) or self._first
        first, *others = sorted(self._languages, key=lambda lang: lang != self._first)
        built = {first: self._build(first, self._follow(request, first))}
        for lang in others:
            yield
            built[lang] = self._build(lang, self._read(lang, self._entry))
        self.views.update(activity="checking")
        original = built.get(known[0])
        for lang, edition in built.items():
            yield
            if edition:
                self._check(lang, edition, original.paged.book if original else None, known[0])

    def _follow(self, request: RebuildRequest, lang: str) -> _ReadResult:
        """Switch to the entry that was picked or edited, and read it."""
        before, current = self._entries.get(lang, []), request.picked or self._entry
        saved = () if request.picked or current == focus.WHOLE_BOOK else request.saved
        # Only the requested plate is read in full, so guessing it right saves a second reading.
        known = before or self._entries.get(self._languages[0], [])
        guess = focus.edited(known, (), saved, current)
        reading = self._read(lang, guess or current)
        if reading.book is None:
            return reading
        entries = self._entries[lang]
        is_there = current == focus.WHOLE_BOOK or any(entry.id == current for entry in entries)
        is_broken = any(found.severity == "error" for found in reading.diagnostics)
        entry = focus.edited(entries, before, saved, current)
        entry = entry or (current if is_there or is_broken else "") or focus.latest(entries) or ""
        if entry != self._entry:
            self._switch_to(entry)
        is_skimmed = reading.book.has_manifest and entry != (guess or current)
        return self._read(lang, entry) if is_skimmed else reading

    def _switch_to(self, entry: str) -> None:
        """Keep the pages of recent entries, to show if an entry has errors when it is next
        edited."""
        recent = [*self._recent_entries.items(), (self._entry, self._shown)]
        self._recent_entries = dict(recent[-_ENTRIES_KEPT:])
        self._entry, self._shown = entry, self._recent_entries.pop(entry, {})

    def _read(self, lang: str, entry: str) -> _ReadResult:
        world, only = self._with_new_report(), () if entry == focus.WHOLE_BOOK else (entry,)
        options = replace(self.options, lang=lang or None, only=only)
        books = read_source(self.source, options, world, every_language=False)
        for book in books:
            self._entries[lang] = focus.written(book, self.options.only)
        resolved = (resolve_math(book, only, world.report) for book in books)
        return _ReadResult(next(resolved, None), world.report.diagnostics)

    def _build(self, lang: str, reading: _ReadResult) -> _Built | None:
        world, book = self._with_new_report(), self._chosen(reading)
        elsewhere = [
            found for found in reading.diagnostics if book and self._is_in_other_entry(found, lang)
        ]
        for found in (found for found in reading.diagnostics if found not in elsewhere):
            world.report.add(found)
        shown = self._shown.get(lang) or LanguageView(lang)
        # With no earlier pages to show, lay out despite errors, with a marked box for each.
        keep_going = not shown.pages
        paged = lay_out_edition(book, PROFILES["screen"], world, keep_going) if book else None
        if paged and not (shown.pages and world.report.failed()):
            with world.report.catching(paged.book.place):
                if printed := write_pdf(paged, world):
                    pages = pages_of(paged)
                    shown = replace(shown, pages=pages, pdf=printed.data, checked=False)
        if book is None and not world.report.failed():
            message = f"{self._entry or 'the book'} has no pages in this language"
            world.report.error(Location(self.source), message, "write it, or pick another entry")
        errors = [found for found in world.report.diagnostics if found.severity == "error"]
        if reading.book:
            shown = replace(shown, lang=reading.book.metadata.lang)
        self._show(lang, self._with_errors(shown, errors), reading.book)
        others = [found for found in elsewhere if found.severity == "error"]
        return _Built(paged, (*world.report.diagnostics, *others)) if paged and not errors else None

    def _chosen(self, reading: _ReadResult) -> Book | None:
        """The book cut down to the current entry, or None if this language lacks that entry."""
        book = reading.book
        if book is None or self._entry == focus.WHOLE_BOOK or not focus.written(book):
            return book
        return excerpt(book, (self._entry,)) if focus.written(book, [self._entry]) else None

    def _is_in_other_entry(self, found: Diagnostic, lang: str) -> bool:
        """An error in another entry does not stop this one from being shown."""
        owner = focus.owner(self._entries[lang], found.place)
        return self._entry != focus.WHOLE_BOOK and owner not in (None, self._entry)

    def _check(self, lang: str, built: _Built, original: Book | None, first: str) -> None:
        paged, world = built.paged, self._with_new_report()
        if original is None and paged.book.has_manifest:
            original = self._chosen(self._read(first, self._entry))
        original = original or paged.book
        reported_by_preflight = {"missing-alt", "off-paper"}
        warnings = (found for found in built.warnings if found.code not in reported_by_preflight)
        findings = [*run_checks(paged, original, world), *warnings, *world.report.diagnostics]
        shown = with_highlights(findings, paged, self._shown[lang].pdf, world)
        self._show(lang, replace(self._shown[lang], findings=shown, checked=True))

    def _fail(self, message: str, hint: str) -> None:
        errors = [SourceError(message, hint).placed(Location(self.source))]
        for lang in self._languages:
            self._show(
                lang,
                self._with_errors(self._shown.get(lang) or LanguageView(lang), errors),
            )

    def _with_errors(self, shown: LanguageView, errors: Sequence[Diagnostic]) -> LanguageView:
        return replace(
            shown, errors=tuple(with_context(found, self.world.files) for found in errors)
        )

    def _show(self, lang: str, shown: LanguageView, book: Book | None = None) -> None:
        self._shown[lang] = shown
        view = self.views.view
        names = book if lang == self._languages[0] or not view.choices else None
        self.views.update(
            entry=self._entry,
            title=names.metadata.title if names else view.title,
            choices=focus.choices(names, self.options.only) if names else view.choices,
            languages=tuple(
                self._shown.get(code) or LanguageView(code) for code in self._languages
            ),
        )

    def _with_new_report(self) -> World:
        return replace(self.world, report=Report())
