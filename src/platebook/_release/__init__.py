"""A book to a versioned release, and releases checked and compared."""
