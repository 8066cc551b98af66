"""Break a displayed formula that is too wide, by moving what MathJax has set onto more lines.

The result follows the AMS's style: a line starts with its operator, and relations align.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import inf

from platebook._text import formula_parts
from platebook._text.formula_boxes import MathBox
from platebook._text.formula_parts import CLOSING, OPENING, OPERATORS, RELATIONS, atoms_of

# In ems.
_INDENT, _PAST_RELATION, _WIDEST_GAP = 2, 1.2, 2
_ASCENT, _DESCENT, _LEADING = 0.75, 0.25, 0.35
_LONGEST_LEFT_SIDE = 0.35
"""As a share of the line's width. A longer left side gets a line of its own."""
# What a line costs, and what it costs to start one at each kind of place.
_LINE, _AT_RELATION, _AT_OPERATOR, _IN_PRODUCT, _PER_BRACKET, _RAGGED = 4, 0, 1.5, 5, 9, 5

Line = tuple[float, Sequence[MathBox]]
"""The x at which a line starts, and its atoms."""


def break_lines(root: MathBox, room: float) -> MathBox | None:
    """Breaks a formula to `room` ems. None if it is not a plain run of terms, or rows of them."""
    atoms = list(atoms_of(root))
    if (cases := _cases(atoms, room)) is not None:
        return _with_broken_cases(root, atoms, cases, room)
    rows = formula_parts.table_rows(root) or [root]
    if not root.marks or sum(len(row.marks) for row in rows) != len(root.marks):
        return None
    sides = [_sides(row) for row in rows]
    if all(len(row.children) == 1 for row in rows if row.kind == "mtr"):  # Centered, not aligned.
        blocks = [_lines(*pair, _anchor([pair], room), room) for pair in sides]
        width = max(map(_right, blocks))
        blocks = [[(x + (width - _right(b)) / 2, atoms) for x, atoms in b] for b in blocks]
    else:
        anchor = _anchor(sides, room)
        blocks = [_lines(*pair, anchor, room) for pair in sides]
    stacked, drop = [], 0.0
    for row, block in zip(rows, blocks, strict=True):
        lines = tuple(_stacked(block, row.y, drop))
        drop = lines[-1].y - row.y if lines else drop
        stacked.append(MathBox("mtr", 0, row.y + drop, "", (), lines))
    return replace(root, children=tuple(stacked) if rows[1:] else stacked[0].children)


def _cases(atoms: Sequence[MathBox], room: float) -> int | None:
    """The index of a table that follows a brace and ends the formula, if it needs the room."""
    for index, (brace, table) in enumerate(pairwise(atoms), 1):
        if brace.text == "{" and table.kind == "mtable" and table.left < room / 2:
            return index if atoms[-1].ink[2] - table.ink[2] < 1 else None
    return None


def _with_broken_cases(
    root: MathBox, atoms: list[MathBox], index: int, room: float
) -> MathBox | None:
    *before, brace, table = atoms[: index + 1]
    if (broken := break_lines(table, room - table.x)) is None:
        return None
    growth = broken.ink[3] - table.ink[3]
    (_, top, _, bottom), marks = brace.ink, []
    stretch = 1 + growth / (bottom - top)
    for mark in brace.marks:
        a, b, c, d, x, y = mark.matrix
        place = (x, top - growth / 2 + (y - top) * stretch)
        marks.append(replace(mark, matrix=(a, b * stretch, c, d * stretch, *place)))
    brace = replace(brace, own_marks=tuple(marks), children=())
    after = [atom.moved(table.x + broken.ink[2] - table.ink[2], 0) for atom in atoms[index + 1 :]]
    return replace(root, children=(*before, brace, broken.moved(table.x, -growth / 2), *after))


def _sides(row: MathBox) -> tuple[list[MathBox], list[MathBox]]:
    """Splits a row's atoms at its alignment point: its first `&`, or else its first relation."""
    atoms = [atom for child in row.children for atom in atoms_of(child)]
    if row.kind == "mtr" and row.children[1:]:
        atoms, at = list(_closed_up(atoms)), len(list(atoms_of(row.children[0])))
    else:
        at = next((i for i, cost in _costs(atoms).items() if cost == _AT_RELATION), 0)
    return atoms[:at], atoms[at:]


def _closed_up(atoms: Sequence[MathBox]) -> Iterator[MathBox]:
    """The atoms, moved left to close the wide gaps that a longer row opened between columns."""
    closed = 0.0
    yield from atoms[:1]
    for before, atom in pairwise(atoms):
        closed += max(atom.left - before.ink[2] - _WIDEST_GAP, 0)
        yield atom.moved(-closed, 0) if closed else atom


def _anchor(sides: Sequence[tuple[list[MathBox], list[MathBox]]], room: float) -> float:
    """The x at which the relations of all rows align."""
    widths = [_left_width(*pair) for pair in sides]
    longest = _LONGEST_LEFT_SIDE * room
    return max(width if width <= longest else _INDENT for width in widths)


def _left_width(left: Sequence[MathBox], right: Sequence[MathBox]) -> float:
    return (right[0].left if right else left[-1].ink[2]) - left[0].left if left else 0


def _lines(left: list[MathBox], right: list[MathBox], anchor: float, room: float) -> list[Line]:
    """The cheapest way to set one row, by Knuth and Plass's method."""
    atoms, start = left + right, max(anchor - _left_width(left, right), 0)
    costs = {**_costs(atoms), len(atoms): 0}
    indent = anchor + (_PAST_RELATION if left or anchor else _INDENT)
    relations = [index for index, cost in costs.items() if cost == _AT_RELATION]
    best: dict[int, tuple[float, list[Line]]] = {0: (0, [])}
    for end in costs if atoms else ():
        for first, (total, lines) in reversed(list(best.items())):
            x = start if not first else anchor if costs[first] == _AT_RELATION else indent
            spare = room - x - atoms[end - 1].ink[2] + atoms[first].left
            ragged = _RAGGED * (spare / room) ** 2 if spare >= 0 else 100 * (1 - spare)
            hides_relation = first and costs[first] and any(first < i < end for i in relations)
            cost = total + _LINE * (1 + 1.5 * bool(hides_relation)) + costs[end] + ragged
            if cost < best.get(end, (inf,))[0]:
                best[end] = cost, [*lines, (x, atoms[first:end])]
            if spare < 0:
                break
    return best[len(atoms)][1]


def _costs(atoms: Sequence[MathBox]) -> dict[int, float]:
    """The cost of a break before each atom that may start a line."""
    costs: dict[int, float] = {}
    depth = 0
    for index, (before, atom) in enumerate(pairwise(atoms), 1):
        depth = max(depth + (before.text in OPENING) - (before.text in CLOSING), 0)
        gap = atom.left - before.ink[2]
        if before.text in {",", ";", " ", "\xa0"} or gap > 0.9:
            costs[index] = _PER_BRACKET * depth + (_AT_OPERATOR if gap < 0.9 else 0.1)
        elif before.text in RELATIONS | OPERATORS | OPENING or atom.text in {",", ";", *CLOSING}:
            continue
        elif atom.text in RELATIONS | OPERATORS:
            costs[index] = _PER_BRACKET * depth + _AT_OPERATOR * (atom.text in OPERATORS)
        elif before.text in CLOSING or gap > 0.15:
            costs[index] = _PER_BRACKET * depth + _IN_PRODUCT
        elif atom.kind:  # Between two factors, but not inside a word.
            costs[index] = _PER_BRACKET * depth + 6 * _IN_PRODUCT
    return costs


def _right(lines: Sequence[Line]) -> float:
    return max((x + atoms[-1].ink[2] - atoms[0].left for x, atoms in lines), default=0)


def _stacked(lines: Sequence[Line], baseline: float, drop: float) -> Iterator[MathBox]:
    for index, (x, atoms) in enumerate(lines):
        if index:
            descent = max(_DESCENT, *(atom.ink[3] - baseline for atom in lines[index - 1][1]))
            drop += descent + _LEADING + max(_ASCENT, *(baseline - a.ink[1] for a in atoms))
        moved = tuple(atom.moved(x - atoms[0].left, drop) for atom in atoms)
        yield MathBox("line", x, baseline + drop, "", (), moved)
