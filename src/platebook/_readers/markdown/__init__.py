"""Markdown to the typed tree. Either dialect first becomes HTML, which `tree.py` then reads."""
