"""A processor for CSL 1.0.2. docs/citations.md says why it is our own, and how it is measured."""
