"""Reach everything that a PDF page draws with, and clear what a book must not inherit."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote_to_bytes

from pypdf import PageObject
from pypdf.generic import DictionaryObject, NameObject, StreamObject

Operation = tuple[Any, bytes]

PAINTS_PATH = {b"S", b"s", b"f", b"F", b"f*", b"B", b"B*", b"b", b"b*"}

_BUILDS_PATH = {b"m", b"l", b"c", b"v", b"y", b"h", b"re"}
_NAME = re.compile(rb"/[^\s\0/\[\]<>(){}%]*")
# All that drawing a form or an image takes. Programs add file names and their own data to these.
_XOBJECT_KEYS = {
    *("/Type", "/Subtype", "/Length", "/Filter", "/DecodeParms", "/FormType", "/BBox", "/Matrix"),
    *("/Resources", "/Group", "/Width", "/Height", "/ColorSpace", "/BitsPerComponent", "/Intent"),
    *("/ImageMask", "/Mask", "/Decode", "/SMask", "/SMaskInData", "/Matte"),
}
# Ties to the source's tags, layers and editor, and what PDF/A forbids or often finds wrong.
_FOREIGN_KEYS = (
    *("/StructParent", "/StructParents", "/OC", "/Metadata", "/PieceInfo", "/LastModified"),
    *("/AF", "/AA", "/Ref", "/OPI", "/Alternates", "/Interpolate", "/CIDSet"),
)
_NOT_DRAWN = {"/Parent", "/Properties", *_FOREIGN_KEYS}
_NAMED_BY_AUTHOR = {"/XObject", "/Font", "/Pattern", "/Shading", "/ColorSpace", "/CharProcs"}


def dictionaries(page: PageObject) -> Iterator[DictionaryObject]:
    """Every dictionary and stream that the page's resources lead to, once each."""
    waiting: list[Any] = [page.get("/Resources")]
    seen: set[int] = set()
    while waiting:
        item = _resolved(waiting.pop())
        if not isinstance(item, dict | list) or id(item) in seen:
            continue
        seen.add(id(item))
        if isinstance(item, DictionaryObject):
            yield item
            for key, value in item.items():
                if key in _NAMED_BY_AUTHOR and type(table := _resolved(value)) is DictionaryObject:
                    waiting.extend(table.values())
                elif key not in _NOT_DRAWN:
                    waiting.append(value)
        else:
            waiting.extend(item)


def _resolved(item: Any) -> Any:
    return item.get_object() if hasattr(item, "get_object") else item


def contents(page: PageObject) -> Iterator[tuple[StreamObject, DictionaryObject]]:
    """The page's content and that of its forms and patterns, each with its resources."""
    joined, content = StreamObject(), page.get_contents()
    joined.set_data(b"" if content is None else content.get_data())
    page[NameObject("/Contents")] = joined
    inherited = entry(page, "/Resources")
    yield joined, inherited
    for item in list(dictionaries(page)):
        if isinstance(item, StreamObject) and "/BBox" in item:
            yield item, entry(item, "/Resources") or inherited


def entry(owner: DictionaryObject, key: str) -> DictionaryObject:
    """A dictionary inside another, or an empty one."""
    found = _resolved(owner.get(key))
    return found if isinstance(found, DictionaryObject) else DictionaryObject()


def members(owner: DictionaryObject, key: str) -> list[Any]:
    """The items of an array inside a dictionary. A single value counts as one."""
    found = _resolved(owner.get(key, []))
    return list(map(_resolved, found)) if isinstance(found, list) else [found]


def rewrite(content: StreamObject, data: bytes) -> None:
    """Give a stream new data, whatever filters its old data went through."""
    if "/Filter" in content:
        content.pop("/DecodeParms", None)
        content[NameObject("/Filter")] = NameObject("/FlateDecode")
    content.set_data(data)


def drop_path(operations: list[Operation]) -> None:
    """Take back the path that they end with, in place of painting it. If it clips, it must stay."""
    if operations and operations[-1][1] in {b"W", b"W*"}:
        operations.append(([], b"n"))
    while operations and operations[-1][1] in _BUILDS_PATH:
        operations.pop()


def clear_foreign_keys(page: PageObject) -> None:
    for item in dictionaries(page):
        for key in (*_FOREIGN_KEYS, "/Properties"):
            item.pop(key, None)
        if isinstance(item, StreamObject) and item.get("/Subtype") in ("/Form", "/Image"):
            for key in item.keys() - _XOBJECT_KEYS:
                del item[key]


def drop_unused_resources(page: PageObject) -> None:
    """Pages often share one table of resources, which then holds every other page's pictures."""
    content = page.get_contents()
    _keep_named(
        page, b"" if content is None else content.get_data(), inherited := entry(page, "/Resources")
    )
    for item in dictionaries(page):  # Each is pruned before the walk goes into it.
        if isinstance(item, StreamObject) and "/BBox" in item:
            _keep_named(item, item.get_data(), inherited)
        elif item.get("/Subtype") == "/Type3":
            glyphs = (_resolved(glyph).get_data() for glyph in entry(item, "/CharProcs").values())
            _keep_named(item, b" ".join(glyphs), inherited)


def _keep_named(owner: DictionaryObject, content: bytes, inherited: DictionaryObject) -> None:
    escaped = (name.replace(b"#", b"%") for name in set(_NAME.findall(content)))
    names = {unquote_to_bytes(name).decode("latin-1") for name in escaped}

    def is_used(name: str) -> bool:
        return name in names or name.startswith("/Default") or not name.isascii()

    resources, kept = entry(owner, "/Resources") or inherited, DictionaryObject()
    for kind in resources:
        if table := {name: v for name, v in entry(resources, kind).items() if is_used(name)}:
            kept[kind] = DictionaryObject(table)
    owner[NameObject("/Resources")] = kept
