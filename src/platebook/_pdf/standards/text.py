"""Read what a PDF figure says of its text: the strings, their fonts, widths and meanings."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from platebook._figures.pdf_io.content import SHOWS_TEXT, with_state
from platebook._figures.pdf_io.objects import entry, value_of


def shown_text(operations: list[Any], resources: Any) -> Iterator[tuple[Any, list[Any]]]:
    """For each operation that shows text, its font, and the list in which its strings are."""
    named = with_state(operations, "", lambda name, step: step[0][0] if step[1] == b"Tf" else name)
    for (operands, operator), name in named:
        if operator in SHOWS_TEXT:
            font = entry(entry(resources, "/Font"), name)
            yield font, operands[0] if operator == b"TJ" else operands


def codes_in(string: bytes) -> list[int]:
    """The character codes in a string of a composite font, which have two bytes each."""
    return [int.from_bytes(string[start : start + 2]) for start in range(0, len(string), 2)]


def stated_widths(cid_font: Any) -> defaultdict[int, float]:
    """The width of each code, from /W, whose items are `first [widths]` or `first last width`."""
    widths = defaultdict[int, float](lambda: float(value_of(cid_font, "/DW", 1000)))
    items = (item.get_object() for item in value_of(cid_font, "/W"))
    for first, second in zip(items, items, strict=False):
        group = second if isinstance(second, list) else [next(items)] * (second - first + 1)
        widths.update(enumerate((float(width.get_object()) for width in group), first))
    return widths


def to_unicode(font: Any) -> dict[int, str]:
    """The text of each code, from the font's ToUnicode map."""
    table: Any = entry(font, "/ToUnicode")
    data, meanings = table.get_data() if hasattr(table, "get_data") else b"", dict[int, str]()
    for kind, body in re.findall(rb"beginbf(char|range)(.*?)endbf", data, re.DOTALL):
        last = rb"<(\w+)>\s*" if kind == b"range" else rb"()"
        for start, end, value in re.findall(rb"<(\w+)>\s*%b(<[^>]*>|\[[^]]*\])" % last, body):
            codes = range(int(start, 16), int(end or start, 16) + 1)
            texts = [bytes.fromhex(text.decode()) for text in re.findall(rb"<([^>]*)>", value)]
            if end and value.startswith(b"<"):  # The range counts up from this text.
                first, size = int.from_bytes(texts[0]), len(texts[0])
                texts = [(first + step).to_bytes(size) for step in range(len(codes))]
            decoded = (text.decode("utf-16-be", "replace") for text in texts)
            meanings.update(zip(codes, decoded, strict=False))
    return meanings
