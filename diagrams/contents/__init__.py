"""The book's own plates and its map of methods, read for the figures that draw them."""
