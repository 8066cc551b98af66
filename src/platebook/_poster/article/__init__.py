"""Markdown or a plate as a poster: all its text and figures, in type as large as fits.

text writes the HTML once, plans estimates where it can go, and fitting tries the best plan.
"""

from platebook._poster.article.fitting import draw_article
from platebook._poster.article.text import printed_entries

__all__ = ["draw_article", "printed_entries"]
