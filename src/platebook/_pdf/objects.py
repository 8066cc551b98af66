"""Moved to `_figures.pdf_objects`."""

from platebook._figures.pdf_objects import add, plain_stream, update

__all__ = ["add", "plain_stream", "update"]
