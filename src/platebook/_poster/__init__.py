"""Make a one-page poster for a screen, a print shop or an office printer.

`source` turns a map, a diagram or a text into an `Artwork`, and `write` turns that into a PDF.
"""
