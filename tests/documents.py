"""Random documents in which every word is unique, so that each can be found in the PDF."""

import random
from itertools import count
from textwrap import indent


class Author:
    """Words of the text are `t1x`, `t2x` and so on, and those of footnotes `n1x`."""

    def __init__(self, seed, calls=0.04):
        self.random, self.calls = random.Random(seed), calls
        self.numbers = {"t": count(1), "n": count(1)}
        self.notes = []
        self.first_word_of_note = {}
        """By the word that calls it."""

    def words(self, least, most, kind="t"):
        many = self.random.randint(least, most)
        return [f"{kind}{next(self.numbers[kind])}x" for _ in range(many)]

    def line(self, least=1, most=12, kind="t"):
        marks = ("{}",) * 12 + ("*{}*", "**{}**", "`{}`", "[{}](https://example.org)", "{} $y^2$")
        pieces = []
        for word in self.words(least, most, kind):
            pieces.append(self.random.choice(marks).format(word))
            if kind == "t" and self.random.random() < self.calls:
                pieces[-1] = f"{word}[^{word}]"
                self.note(word)
        return " ".join(pieces)

    def note(self, call):
        (first,) = self.words(1, 1, "n")
        self.first_word_of_note[call] = first
        blocks = [f"{first} {self.line(0, self.random.choice([5] * 12 + [60, 300]), 'n')}"]
        if self.random.random() < 0.1:
            blocks.append(self.random.choice([self.items, self.code, self.table])("n"))
        self.notes.append(f"[^{call}]: " + indent("\n\n".join(blocks), "    ").lstrip())

    def paragraph(self, kind="t"):
        return self.line(3, 120, kind)

    def heading(self, kind="t"):
        return f"{self.random.choice(['##', '###'])} {' '.join(self.words(1, 4))}"

    def items(self, kind="t"):
        marker, many = self.random.choice(["-   ", "1.  "]), self.random.randint(1, 6)
        return "\n".join(marker + self.line(kind=kind) for _ in range(many))

    def quote(self, kind="t"):
        return indent(self.paragraph(), "> ")

    def code(self, kind="t"):
        language = self.random.choice(["", "console", "python", "pycon", "yaml", "diff", "rst"])
        lines = (" ".join(self.words(1, 6, kind)) for _ in range(self.random.randint(1, 25)))
        return "\n".join((f"```{language}", *lines, "```"))

    def table(self, kind="t"):
        """Its head has no words, since a head is repeated. A row may have too many cells."""
        widths = (self.random.choice([2] * 9 + [3]) for _ in range(self.random.randint(1, 15)))
        rows = (" | ".join(self.line(1, 2, kind) for _ in range(width)) for width in widths)
        return "\n".join(("| A | B |", "|---|---|", *(f"| {row} |" for row in rows)))

    def html(self, kind="t"):
        tag = self.random.choice(["div", "details", "center", "section"])
        return f"<{tag}>\n{' '.join(self.words(1, 30))}\n</{tag}>"

    def document(self, blocks):
        kinds = [self.paragraph] * 4
        kinds += [self.heading, self.items, self.quote, self.code, self.table, self.html]
        body = [self.random.choice(kinds)() for _ in range(blocks)]
        return "\n\n".join(("# Title", *body, *self.notes)) + "\n"

    def written(self, kind):
        return [f"{kind}{n}x" for n in range(1, next(self.numbers[kind]))]
