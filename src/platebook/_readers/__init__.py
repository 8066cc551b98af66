"""Files to a `Book` for each language: book.toml, Markdown in two dialects, or a plain folder."""

from platebook._readers.source import read_source

__all__ = ["read_source"]
