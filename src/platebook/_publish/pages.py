"""Where each section, topic and reference of a laid-out book falls."""

from itertools import pairwise

from platebook._model.book import Topic
from platebook._model.prose import anchor_name
from platebook._pipeline import Proof
from platebook._press.paginate import Run

Span = tuple[int, int]
"""A first page, counting the cover as 1, and a number of pages."""


def page_spans(proof: Proof) -> dict[str, Span]:
    """By anchor."""
    pages: dict[str, Span] = {}
    next_page = 1
    topics = {anchor_name(e.id) for e in proof.book.entries() if isinstance(e, Topic)}
    for run in proof.runs:
        first, length = next_page + run.blank_before, len(run.sheaf.leaves)
        start, before = pages.get(run.section.id, (first, 0))  # A long chapter has several runs.
        pages[run.section.id], next_page = (start, before + length), first + length
        pages |= _topic_pages(run, first, topics)
        for page, leaf in enumerate(run.sheaf.leaves, first):
            pages |= {
                name: (page, 1)
                for name, _ in leaf.anchors
                if name.startswith("ref-") and name not in pages
            }
    return pages


def _topic_pages(run: Run, first: int, topics: set[str]) -> dict[str, Span]:
    """Topics share a section, so each counts from its title to the page before the next one's."""
    leaves = enumerate(run.sheaf.leaves, first)
    starts = [(name, page) for page, leaf in leaves for name, _ in leaf.anchors if name in topics]
    spans = pairwise([*starts, ("", first + len(run.sheaf.leaves))])
    return {name: (page, max(end - page, 1)) for (name, page), (_, end) in spans}
