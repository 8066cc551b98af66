"""Sections to one PDF: laid out apart by WeasyPrint, numbered, and merged with pypdf."""
