"""Fonts, colors and mathematics: what pages and figures share, so that they match."""
