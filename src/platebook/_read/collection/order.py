"""Which files a collection has, in what order: by name, by SUMMARY.md, or by mkdocs.yml."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from platebook._base.diagnostics import OutsideRootError, Place, SourceError
from platebook._base.files import natural_order
from platebook._base.world import World
from platebook._read.collection.dom import HEADINGS, is_remote, words_of
from platebook._read.dialect import Dialect
from platebook._read.document import Reader, title_from_name
from platebook._read.fields import read_toml
from platebook._read.front_matter import parse_yaml
from platebook._read.markup import parse_html
from platebook._read.pictures import linked_file

_SKIPPED_FOLDERS = {"node_modules", "__pycache__", "site-packages"}
_MKDOCS_FILES = ("mkdocs.yml", "mkdocs.yaml")
_MKDOCS_FACTS = {"site_name": "title", "site_author": "authors", "site_description": "subtitle"}


@dataclass(frozen=True)
class Listed:
    """A file of the book. `title` serves if it has none of its own."""

    path: Path
    part: str = ""
    title: str = ""


@dataclass(frozen=True)
class Order:
    folder: Path
    files: tuple[Listed, ...]
    dialect: Dialect = field(default_factory=Dialect)
    facts: Mapping[str, object] = field(default_factory=dict)
    """What the site's settings say of the book, under the keys of front matter."""


def is_markdown(path: Path) -> bool:
    return path.suffix.lower() in {".md", ".markdown"}


def opens_folder(path: Path) -> bool:
    return re.match(r"readme|index$", path.stem, re.IGNORECASE) is not None


def files_under(folder: Path) -> list[Path]:
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [n for n in folders if not n.startswith(".") and n not in _SKIPPED_FOLDERS]
        found += [Path(parent, name) for name in names if not name.startswith(".")]

    def order(path: Path) -> tuple[object, ...]:
        return natural_order(path.parent), not opens_folder(path), natural_order(path), path

    return sorted(found, key=order)


def file_named(folder: Path, *names: str) -> Path | None:
    with suppress(OSError):
        return next((p for p in sorted(folder.iterdir()) if p.name.lower() in names), None)
    return None


def is_mdbook(manifest: Path, world: World) -> bool:
    """mdBook calls its settings book.toml too."""
    data = read_toml(manifest, world).data
    return "format" not in data and isinstance(data.get("book"), dict)


def read_order(source: Path, world: World) -> Order:
    if source.name.lower() in _MKDOCS_FILES:
        return _mkdocs(source, world)
    if source.name == "book.toml":
        about = read_toml(source, world).table("book")
        folder = world.files.find(source.parent, about.text("src", default="src"))
        return replace(read_order(folder, world), facts=about.data)
    if source.is_file():
        return Order(source.parent, (Listed(source),))
    above = source.parent if source.name == "docs" and source != world.files.root else source
    if settings := file_named(source, *_MKDOCS_FILES) or file_named(above, *_MKDOCS_FILES):
        return _mkdocs(settings, world)
    if summary := file_named(source, "summary.md", "_sidebar.md"):
        entries = list(_summary(summary, world))
        if any(is_markdown(Path(name.partition("#")[0])) for name, _, _ in entries):
            readme = file_named(source, "readme.md")
            listed = _found(entries, source, summary, world)
            if readme and all(file.path != readme for file in listed):
                listed = (Listed(readme), *listed)
            return Order(source, _noting_the_rest(listed, source, summary, world))
    return Order(source, _by_name(source))


def _by_name(folder: Path) -> tuple[Listed, ...]:
    return tuple(
        Listed(path, "" if path.parent == folder else title_from_name(path.parent.name))
        for path in files_under(folder)
    )


def _summary(path: Path, world: World) -> Iterator[tuple[str, str, str]]:
    """Each address, with its part and title. Headings name parts, or else outer items do."""
    body, part = parse_html(""), ""
    with world.report.catching(Place(path)):
        body, _ = Reader(world).html(world.files.text(path), Place(path))
    headings = [block for block in body if block.tag in HEADINGS]
    dividers = [h for h in headings if h.tag != "h1" or h is not headings[0]]
    for block in body.iterchildren("*"):
        part = words_of(block) if block in dividers else "" if block.tag == "hr" else part
        for item in block.findall("li") or [block]:
            nested = not dividers and item.xpath("ul|ol")
            name = " ".join("".join(item.xpath("text()|*[not(li)]//text()")).split())
            for link in item.xpath(".//a[@href != '']"):
                yield link.get("href"), name if nested else part, words_of(link)


def _mkdocs(path: Path, world: World) -> Order:
    keys = ("nav", "docs_dir", "markdown_extensions", *_MKDOCS_FACTS)
    try:
        settings = parse_yaml(world.files.text(path), "YAML", keys)
        settings = settings if isinstance(settings, dict) else {}
        folder = world.files.find(path.parent, str(settings.get("docs_dir") or "docs"))
    except OutsideRootError:
        raise
    except SourceError as error:
        raise SourceError(error.message, error.hint, error.line, path) from None
    listed = _found(list(_nav(settings.get("nav"))), folder, path, world)
    files = _noting_the_rest(listed, folder, path, world) if listed else _by_name(folder)
    extensions = settings.get("markdown_extensions") or ()
    names = [str(next(iter(e), "") if isinstance(e, dict) else e) for e in extensions]
    dialect = Dialect("mkdocs", tuple(n.removeprefix("markdown.extensions.") for n in names))
    facts = {ours: settings[theirs] for theirs, ours in _MKDOCS_FACTS.items() if theirs in settings}
    return Order(folder, tuple(file for file in files if is_markdown(file.path)), dialect, facts)


def _nav(item: Any, part: str = "", title: str = "") -> Iterator[tuple[str, str, str]]:
    if isinstance(item, str) and item:
        yield item, part, title
    elif isinstance(item, list):
        for child in item:
            yield from _nav(child, part or title)
    elif isinstance(item, dict):
        for name, child in item.items():
            yield from _nav(child, part, name)


def _found(
    entries: list[tuple[str, str, str]], folder: Path, listing: Path, world: World
) -> tuple[Listed, ...]:
    files: dict[Path, Listed] = {}
    text = world.files.text(listing)
    for address, part, title in entries:
        if is_remote(address) or address.startswith("#"):
            continue
        place = Place(listing, text.count("\n", 0, max(text.find(address), 0)) + 1)
        try:
            path = linked_file(address.lstrip("/") or ".", folder, world.files)
        except OutsideRootError as error:
            world.report.add_error(error, place)
        except SourceError as error:
            world.report.warning(place, f"{error}, so it is left out", error.hint, "dead-link")
        else:
            path = file_named(path, "readme.md", "index.md") or path
            files.setdefault(path, Listed(path, part, title))
    return tuple(files.values())


def _noting_the_rest(
    listed: tuple[Listed, ...], folder: Path, listing: Path, world: World
) -> tuple[Listed, ...]:
    known = {listing, *(file.path for file in listed)}
    rest = [path for path in files_under(folder) if is_markdown(path) and path not in known]
    if rest:
        names = ", ".join(path.relative_to(folder).as_posix() for path in rest[:8])
        more = f" and {len(rest) - 8} more" * (len(rest) > 8)
        world.report.note(f"Left out what {listing.name} does not list: {names}{more}.")
    return listed
