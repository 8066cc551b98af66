"""A resolved book and its figures to sections of HTML, through the templates."""

from platebook._compose.design import Design
from platebook._compose.rooms import formula_rooms
from platebook._compose.sections import Composition, compose, how_to_cite

__all__ = ["Composition", "Design", "compose", "formula_rooms", "how_to_cite"]
