"""Which files a collection has, in what order: by name, by SUMMARY.md, or by mkdocs.yml."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from platebook._base.diagnostics import Location, OutsideRootError, SourceError
from platebook._base.world import World
from platebook._readers.collection.html_edits import HEADINGS, is_remote, text_of
from platebook._readers.exclusions import Exclusions, Reason, is_markdown
from platebook._readers.fields import read_toml
from platebook._readers.folders import files_under, is_drawing
from platebook._readers.front_matter import parse_yaml
from platebook._readers.markdown.dialect import Dialect
from platebook._readers.markdown.html import parse_html
from platebook._readers.markdown.reader import Reader, title_from_name
from platebook._readers.pictures import linked_file

_MKDOCS_FILES = ("mkdocs.yml", "mkdocs.yaml")
_MKDOCS_FACTS = {"site_name": "title", "site_author": "authors", "site_description": "subtitle"}
_MKDOCS_PATTERNS = {"draft_docs": Reason.DRAFT, "exclude_docs": Reason.EXCLUDED}


@dataclass(frozen=True)
class SourceFile:
    """A file of the book. `title` serves if it has none of its own."""

    path: Path
    part: str = ""
    title: str = ""


@dataclass(frozen=True)
class FileOrder:
    excluded: Exclusions
    files: tuple[SourceFile, ...]
    listing: Path | None = None
    """The file that lists them, unless they were found in the folder."""
    dialect: Dialect = field(default_factory=Dialect)
    facts: Mapping[str, object] = field(default_factory=dict)
    """What the site's settings say of the book, under the keys of front matter."""

    @property
    def folder(self) -> Path:
        return self.excluded.folder


def file_named(folder: Path, *names: str) -> Path | None:
    with suppress(OSError):
        return next((p for p in sorted(folder.iterdir()) if p.name.lower() in names), None)
    return None


def is_mdbook(manifest: Path, world: World) -> bool:
    """mdBook calls its settings book.toml too."""
    data = read_toml(manifest, world).data
    return "format" not in data and isinstance(data.get("book"), dict)


def read_order(source: Path, world: World) -> FileOrder:
    if source.name.lower() in _MKDOCS_FILES:
        return _mkdocs(source, world)
    if source.name == "book.toml":
        about = read_toml(source, world).table("book")
        folder = world.files.find(source.parent, about.text("src", default="src"))
        return replace(read_order(folder, world), facts=about.data)
    if source.is_file():
        return FileOrder(Exclusions(source.parent, world.files), (SourceFile(source),))
    above = source.parent if source.name == "docs" and source != world.files.root else source
    if settings := file_named(source, *_MKDOCS_FILES) or file_named(above, *_MKDOCS_FILES):
        return _mkdocs(settings, world)
    excluded = Exclusions(source, world.files)
    if summary := file_named(source, "summary.md", "_sidebar.md"):
        entries = list(_summary(summary, world))
        if any(is_markdown(Path(name.partition("#")[0])) for name, _, _ in entries):
            readme = file_named(source, "readme.md")
            listed = _find_files(entries, source, summary, world)
            if readme and readme not in excluded and all(file.path != readme for file in listed):
                listed = (SourceFile(readme), *listed)
            return FileOrder(excluded, listed, summary)
    found = files_under(excluded, lambda path: is_markdown(path) or is_drawing(path))
    return FileOrder(excluded, _by_name(found, source))


def _by_name(paths: Iterable[Path], folder: Path) -> tuple[SourceFile, ...]:
    return tuple(
        SourceFile(path, "" if path.parent == folder else title_from_name(path.parent.name))
        for path in paths
    )


def _summary(path: Path, world: World) -> Iterator[tuple[str, str, str]]:
    """Read SUMMARY.md into addresses, each with its part and title.

    Headings name the parts or, if there are none, the outer list items do.
    """
    body, part = parse_html(""), ""
    with world.report.catching(Location(path)):
        body, _ = Reader(world).html(world.files.text(path), Location(path))
    headings = [block for block in body if block.tag in HEADINGS]
    dividers = [h for h in headings if h.tag != "h1" or h is not headings[0]]
    for block in body.iterchildren("*"):
        part = text_of(block) if block in dividers else "" if block.tag == "hr" else part
        for item in block.findall("li") or [block]:
            nested = not dividers and item.xpath("ul|ol")
            name = " ".join("".join(item.xpath("text()|*[not(li)]//text()")).split())
            for link in item.xpath(".//a[@href != '']"):
                yield link.get("href"), name if nested else part, text_of(link)


def _mkdocs(path: Path, world: World) -> FileOrder:
    keys = ("nav", "docs_dir", "markdown_extensions", *_MKDOCS_FACTS, *_MKDOCS_PATTERNS)
    try:
        settings = parse_yaml(world.files.text(path), "YAML", keys)
        settings = settings if isinstance(settings, dict) else {}
        folder = world.files.find(path.parent, str(settings.get("docs_dir") or "docs"))
    except OutsideRootError:
        raise
    except SourceError as error:
        raise SourceError(error.message, error.hint, error.line, path) from None
    listed = _find_files(list(_nav(settings.get("nav"))), folder, path, world)
    site = {reason: _as_lines(settings.get(key)) for key, reason in _MKDOCS_PATTERNS.items()}
    site[Reason.EXCLUDED] = f"/templates/\n{site[Reason.EXCLUDED]}"  # As MkDocs does.
    excluded = Exclusions(folder, world.files, site)
    files = listed or _by_name(files_under(excluded, is_markdown), folder)
    extensions = settings.get("markdown_extensions") or ()
    names = [str(next(iter(e), "") if isinstance(e, dict) else e) for e in extensions]
    dialect = Dialect("mkdocs", tuple(n.removeprefix("markdown.extensions.") for n in names))
    facts = {ours: settings[theirs] for theirs, ours in _MKDOCS_FACTS.items() if theirs in settings}
    pages = tuple(file for file in files if is_markdown(file.path))
    return FileOrder(excluded, pages, path if listed else None, dialect, facts)


def _as_lines(setting: object) -> str:
    return "\n".join(map(str, setting)) if isinstance(setting, list) else str(setting or "")


def _nav(item: Any, part: str = "", title: str = "") -> Iterator[tuple[str, str, str]]:
    """Read MkDocs's `nav` into addresses, each with its part and title."""
    if isinstance(item, str) and item:
        yield item, part, title
    elif isinstance(item, list):
        for child in item:
            yield from _nav(child, part or title)
    elif isinstance(item, dict):
        for name, child in item.items():
            yield from _nav(child, part, name)


def _find_files(
    entries: list[tuple[str, str, str]], folder: Path, listing: Path, world: World
) -> tuple[SourceFile, ...]:
    files: dict[Path, SourceFile] = {}
    text = world.files.text(listing)
    for address, part, title in entries:
        if is_remote(address) or address.startswith("#"):
            continue
        place = Location(listing, text.count("\n", 0, max(text.find(address), 0)) + 1)
        try:
            path = linked_file(address.lstrip("/") or ".", folder, world.files)
        except OutsideRootError as error:
            world.report.add_error(error, place)
        except SourceError as error:
            world.report.warning(place, f"{error}, so it is left out", error.hint, "dead-link")
        else:
            path = file_named(path, "readme.md", "index.md") or path
            files.setdefault(path, SourceFile(path, part, title))
    return tuple(files.values())
