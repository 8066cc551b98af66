"""Make a versioned release of a book, verify one, and compare two."""
