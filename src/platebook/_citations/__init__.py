"""Citations: BibTeX in, formatted citations and references out."""

from platebook._citations.cached import format_citations, imprint_from_bibtex, read_bibliography
from platebook._citations.how_to_cite import self_citation
from platebook._citations.syntax import parse_citation

__all__ = [
    "format_citations",
    "imprint_from_bibtex",
    "parse_citation",
    "read_bibliography",
    "self_citation",
]
