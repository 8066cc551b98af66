"""A source with no book.toml: one Markdown file, one diagram, or a folder of either."""

from platebook._readers.collection.book import read_collection
from platebook._readers.collection.order import is_mdbook

__all__ = ["is_mdbook", "read_collection"]
