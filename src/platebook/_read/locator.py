"""Find the source line of something that a parser returned without one."""

from bisect import bisect_right
from itertools import accumulate

from platebook._base.diagnostics import Place


class Locator:
    """Moves through a text in reading order, so that repeats are told apart."""

    def __init__(self, text: str, start: Place) -> None:
        self.text, self._start = text, start
        self._line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._position = 0

    def move_to(self, line: int) -> None:
        self._position = self._line_starts[min(max(line, 1), len(self._line_starts)) - 1]

    @property
    def here(self) -> Place:
        return self._place(self._position)

    def find(self, snippet: str) -> Place:
        """The place of the next `snippet`, or of its first line if the parser changed the rest."""
        for wanted in (snippet, snippet.strip().partition("\n")[0]):
            for start in (self._position, 0):
                if wanted and (found := self.text.find(wanted, start)) >= 0:
                    self._position = found + len(wanted)
                    return self._place(found)
        return self.here

    def find_near(self, snippet: str) -> Place:
        """The place of `snippet` if it comes soon, or else this one. Nothing moves."""
        found = self.text.find(snippet, self._position, self._position + 20_000)
        return self._place(max(found, self._position))

    def _place(self, position: int) -> Place:
        return self._start.at(bisect_right(self._line_starts, position))
