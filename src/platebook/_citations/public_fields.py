"""Write a BibTeX entry for publishing, without the private fields of a reference manager."""

from platebook._citations.bibtex import BibEntry

# Only what identifies a work. Reference managers add remarks, ratings, groups and paths under
# ever new names, so no list of private fields could be complete.
_FIELDS = """
author editor translator bookauthor title subtitle shorttitle maintitle booktitle booksubtitle
journal journaltitle shortjournal series eventtitle venue edition version type entrysubtype
volume volumes number issue eid chapter pages pagetotal year month date origdate eventdate pubstate
publisher school institution organization howpublished address location note language langid
mainsubtitle origpublisher origlocation
doi url urldate isbn issn arxiv eprint eprinttype eprintclass archiveprefix primaryclass
"""
PUBLIC_FIELDS = frozenset(_FIELDS.split())


def public_entry(record: BibEntry) -> str:
    """`record` already has its inherited fields, so the entry needs no `crossref`."""
    fields = (
        f"  {name} = {{{value}}},\n"
        for name, value in record.fields.items()
        if name in PUBLIC_FIELDS and not value.startswith("file:")
    )
    return f"@{record.kind}{{{record.key},\n{''.join(fields)}}}\n"
