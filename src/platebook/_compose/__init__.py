"""A book and its figures to sections of HTML: numbers, cross-references, citations, templates."""

from platebook._compose.design import Design
from platebook._compose.rooms import formula_rooms
from platebook._compose.sections import Composition, compose, how_to_cite
from platebook._compose.titles import spell_titles
from platebook._compose.values import quote_values

__all__ = [
    "Composition",
    "Design",
    "compose",
    "formula_rooms",
    "how_to_cite",
    "quote_values",
    "spell_titles",
]
