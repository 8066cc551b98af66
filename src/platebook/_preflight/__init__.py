"""The preflight: find what is wrong with a book before a reader or a printer does.

`measure` reads each figure into a `scene` and reduces it to cached `metrics`. `checks` then runs
the checks of `figures`, `pages`, `plates`, `references` and `translations`.
"""
