"""Cut a formula into parts that layout can put on different lines and pages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from platebook._text.formula import FilledPath, Formula, Word
from platebook._text.formula_boxes import MathBox, ink_of
from platebook._text.formula_text import extend_last_word, plain_words

_LONGEST_PIECE = 14
_SEQUENCES = {"", "math", "mrow", "mstyle", "TeXAtom", "mtext", "mtd"}
RELATIONS, OPERATORS = set("=<>≤≥≠≈≡∼≃≅∝→←↔⇒⇐⇔⟹⟺↦∈⊂⊆≔≜≪≫"), set("+−±∓×⋅∪∩∧∨⊕⊗,; \xa0")
OPENING, CLOSING = set("([{⟨"), set(")]}⟩")


def rows_of(formula: Formula, root: MathBox) -> tuple[Formula, ...]:
    """Splits a formula into the rows of its outermost table, or its lines, each of full width."""
    rows = table_rows(root)
    if len(rows) < 2:
        return ()
    between = [(above.ink[3] + below.ink[1]) / 2 for above, below in pairwise(rows)]
    edges = [-formula.ascent, *between, formula.descent]
    if any(top >= bottom for top, bottom in pairwise(edges)):
        return ()
    row_of = {id(mark): index for index, row in enumerate(rows) for mark in row.marks}
    marks: list[list[FilledPath]] = [[] for _ in rows]
    for mark in formula.marks:
        index = row_of.get(id(mark))
        marks[sum(e < ink_of(mark)[1] for e in between) if index is None else index].append(mark)
    parts = []
    for row, own, (top, bottom) in zip(rows, marks, pairwise(edges), strict=True):
        words = [word for word in formula.words if top <= word.y < bottom]
        parts.append(_part(own, words, 0, row.y, formula.width, row.y - top, bottom - row.y))
    return tuple(parts)


def table_rows(root: MathBox) -> list[MathBox]:
    """The rows of a table that makes up the formula, apart from small signs beside it. Empty if
    anything else is tall, such as a bracket, which cannot be cut between rows.
    """
    box = root
    while not (rows := [child for child in box.children if child.kind in {"mtr", "line"}]):
        tall = [c for c in box.children if c.marks == box.marks or c.ink[3] - c.ink[1] > 1.3]
        if len(tall) != 1 or box.kind not in _SEQUENCES:
            return []
        box = tall[0]
    return rows


def pieces_of(formula: Formula, root: MathBox) -> tuple[Formula, ...]:
    """A long inline formula, cut after its relations and then, as needed, its operators."""
    if formula.width <= _LONGEST_PIECE:
        return ()
    atoms = list(atoms_of(root))
    lefts = [0, *(atom.left for atom in atoms[1:]), formula.width]
    cuts = sorted({0, *_cuts(_costs(atoms), lefts, 0, len(atoms)), len(atoms)})
    pieces = []
    for start, end in pairwise(cuts):
        own, left, right = atoms[start:end], lefts[start], lefts[end]
        ascent = max(0.7, *(-atom.ink[1] for atom in own))
        descent = max(0, *(atom.ink[3] for atom in own))
        words = list(plain_words([replace(root, children=tuple(own))], in_rows=False))
        if words and end < len(atoms):
            last = words.pop()
            words.append(replace(last, text=f"{last.text.rstrip()} ", width=right - last.x))
        marks = [mark for atom in own for mark in atom.marks]
        pieces.append(_part(marks, words, left, 0, right - left, ascent, descent))
    return tuple(pieces) if pieces[1:] else ()


def atoms_of(box: MathBox) -> Iterator[MathBox]:
    """The smallest boxes between which a line may break, from left to right."""
    if box.kind in _SEQUENCES and box.children:
        for child in box.children:
            yield from atoms_of(child)
    elif box.marks or box.text:
        yield box


def _costs(atoms: Sequence[MathBox]) -> dict[int, int]:
    """The cost of starting a line at each atom that allows it. It grows inside brackets."""
    costs, depth = {}, 0
    for index, (before, atom) in enumerate(pairwise(atoms[:-1]), 2):
        depth = max(depth + (before.text in OPENING) - (before.text in CLOSING), 0)
        is_sign = before.text in RELATIONS | OPERATORS | OPENING  # As in "= −1".
        if atom.text in RELATIONS | OPERATORS and not is_sign:
            costs[index] = 2 * depth + (atom.text not in RELATIONS)
    return costs


def _cuts(costs: dict[int, int], lefts: Sequence[float], start: int, end: int) -> Iterator[int]:
    inside = {i: c for i, c in costs.items() if lefts[start] + 1 < lefts[i] < lefts[end] - 1}
    if inside and lefts[end] - lefts[start] > _LONGEST_PIECE:
        least = min(inside.values())
        best = [index for index, cost in inside.items() if cost == least and start < index < end]
        yield from best
        for piece in pairwise([start, *best, end]) if best else ():
            yield from _cuts(inside, lefts, *piece)


def _part(marks: list[FilledPath], words: list[Word], x: float, y: float, *size: float) -> Formula:
    """A formula of these marks and words, with its origin at (x, y). `size` is its width, ascent
    and descent.
    """
    (width, ascent, descent), text = size, "".join(word.text for word in words).strip()
    own_marks = tuple(mark.moved(-x, -y) for mark in marks)
    own_words = tuple(replace(word, x=word.x - x, y=word.y - y) for word in words)
    return Formula(text, width, ascent, descent, own_marks, extend_last_word(own_words, width))
