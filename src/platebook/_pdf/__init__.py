"""Sections to one PDF: laid out apart by WeasyPrint, numbered, and bound by pypdf."""
