"""Read and rewrite a PDF's content streams, the lists of operators that draw a page or a form."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar
from urllib.parse import unquote_to_bytes

from pypdf import PageObject
from pypdf.generic import ContentStream, DictionaryObject, StreamObject

from platebook._figures.pdf_io.objects import dictionaries, entry, plain_stream, update

State = TypeVar("State")
Operation = tuple[Any, bytes]
"""The operands, and then the operator."""

BUILDS_PATH = {b"m", b"l", b"c", b"v", b"y", b"h", b"re"}
PAINTS_PATH = {b"S", b"s", b"f", b"F", b"f*", b"B", b"B*", b"b", b"b*"}
SHOWS_TEXT = {b"Tj", b"TJ", b"'", b'"'}
_NAME = re.compile(rb"/[^\s\0/\[\]<>(){}%]*")


def parse(data: bytes) -> list[Operation]:
    """A content stream's operations. Strings stay bytes, since only their font can decode them."""
    return ContentStream(plain_stream(data), None, "bytes").operations


def unparse(operations: list[Operation]) -> bytes:
    content = ContentStream(None, None)
    content.operations = operations
    return content.get_data()


def with_state(
    operations: Iterable[Operation], state: State, after: Callable[[State, Operation], State]
) -> Iterator[tuple[Operation, State]]:
    """Each operation with the graphics state that it leaves, as `q` saves and `Q` restores it."""
    saved: list[State] = []
    for operation in operations:
        if operation[1] == b"q":
            saved.append(state)
        state = saved.pop() if operation[1] == b"Q" and saved else after(state, operation)
        yield operation, state


def page_content(page: PageObject) -> bytes:
    return b"" if (content := page.get_contents()) is None else content.get_data()


def contents(page: PageObject) -> Iterator[tuple[StreamObject, DictionaryObject]]:
    """The page's content and that of its forms and patterns, each with its resources."""
    joined, inherited = plain_stream(page_content(page)), entry(page, "/Resources")
    update(page, Contents=joined)
    yield joined, inherited
    for item in list(dictionaries(page)):
        if isinstance(item, StreamObject) and "/BBox" in item:
            yield item, entry(item, "/Resources") or inherited


def rewrite(content: StreamObject, data: bytes) -> None:
    """Give a stream new data, whatever filters its old data went through."""
    if "/Filter" in content:
        content.pop("/DecodeParms", None)
        update(content, Filter="FlateDecode")
    content.set_data(data)


def write(content: StreamObject, operations: list[Operation]) -> None:
    rewrite(content, unparse(operations))


def drop_path(operations: list[Operation]) -> None:
    """Remove the unpainted path at the end of `operations`. A path that clips is only ended."""
    if operations and operations[-1][1] in {b"W", b"W*"}:
        operations.append(([], b"n"))
    while operations and operations[-1][1] in BUILDS_PATH:
        operations.pop()


def drop_unused_resources(page: PageObject) -> None:
    """Keep only the resources that the content names. A shared table holds other pages' images."""
    _keep_named(page, page_content(page), inherited := entry(page, "/Resources"))
    for item in dictionaries(page):  # Each is pruned before the walk goes into it.
        if isinstance(item, StreamObject) and "/BBox" in item:
            _keep_named(item, item.get_data(), inherited)
        elif item.get("/Subtype") == "/Type3":
            glyphs = (glyph.get_object().get_data() for glyph in entry(item, "/CharProcs").values())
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
    update(owner, Resources=kept)
