"""Markdown or a plate as a poster: all its text and figures, in type as large as fits.

`text` writes the HTML once, `plans` estimates ways to arrange it, and `fitting` tries the best.
"""
