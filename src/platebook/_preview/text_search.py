"""Find where a line of Markdown is printed, by searching the PDF's text for its words."""

import re
from collections.abc import Sequence

from platebook._preview.view import Highlight
from platebook._text.geometry import Rect

# Markdown that is not printed as typed: keys, list numbers, math, values, citations, URLs, tags.
_UNPRINTED = re.compile(r"^\s*[\w-]+:\s|^\s*\d+\.|\$.*?\$|\{\{.*?\}\}|\[[@^!].*?\]|\]\(.*?\)|<.*?>")
_FEWEST_BYTES = 5  # Five letters, or two Chinese characters.


def locate_lines(pdf: bytes, lines: Sequence[str]) -> list[Highlight | None]:
    """Runs in a worker. A line gives None unless some phrase of it is printed exactly once."""
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        pages = [(page, page.get_textpage()) for page in document]
        letters = [
            (letter, number, index)
            for number, (_, text) in enumerate(pages)
            for index in range(text.count_chars())
            for letter in _letters(chr(pypdfium2.raw.FPDFText_GetUnicode(text, index)))
        ]
        printed = "".join(letter for letter, _, _ in letters)

        def highlight(line: str) -> Highlight | None:
            spots = [spot for span in _spans(line, printed) for spot in letters[span]]
            if not spots:
                return None
            number = spots[0][1]
            page, text = pages[number]
            boxes = [text.get_charbox(index) for _, n, index in spots if n == number]
            box = Rect.around(Rect.from_edges(*edges) for edges in boxes).edges
            return Highlight.around(number, box, *page.get_size())

        return list(map(highlight, lines))


def _spans(line: str, printed: str) -> list[slice]:
    phrases = (_letters(phrase) for phrase in _UNPRINTED.split(line))
    unique = [p for p in phrases if len(p.encode()) >= _FEWEST_BYTES and printed.count(p) == 1]
    return [slice(start := printed.index(phrase), start + len(phrase)) for phrase in unique]


def _letters(text: str) -> str:
    """Keep only letters and digits, since typesetting changes spaces, hyphens and quotes."""
    return "".join(filter(str.isalnum, text.casefold()))
