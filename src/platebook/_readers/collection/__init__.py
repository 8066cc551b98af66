"""A source with no book.toml: one Markdown file, one diagram, or a folder of either."""
