"""A book that has a book.toml: its settings, and the plates and chapters that it lists."""
