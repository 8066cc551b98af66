"""Settle what one place in a book takes from another, so that later stages need not look."""

from platebook._resolve.math import resolve_math, retitled

__all__ = ["resolve_math", "retitled"]
