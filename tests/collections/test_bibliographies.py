"""Exported BibTeX, and a CSL file of the book's own, as they reach the page."""

from pathlib import Path

from books import BIBLIOGRAPHY, MANIFEST

EXPORTS = Path(__file__).parent.parent / "cite/exports.bib"
STYLE = """\
<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0">
  <info><title>Titles</title><id>titles</id><updated>2020-01-01T00:00:00+00:00</updated></info>
  <citation><layout prefix="{" suffix="}"><text variable="title"/></layout></citation>
  <bibliography><layout><text variable="title" prefix="Work: "/></layout></bibliography>
</style>
"""


def test_exports_beside_a_readme_print_as_references(collected):
    text = "# A\n\n[@scholar; @DBLP:journals/corr/Example17; @zotero_2015; @zhou]"
    book, ran = collected({"README.md": text, "works.bib": EXPORTS.read_bytes()})
    assert ran.err == ""
    page = book.page_of("book:references")
    links = book.links(book.destinations["book:references"])
    assert "https://arxiv.org/abs/1707.00002" in [link.uri for link in links]
    for words in (
        *("Müller", "et al.", "100% of GPUs & more", "van Dijk", "Émile"),
        *("Barnes and Noble, Inc.", "Journal of Tests", "2015", "周志明"),
    ):
        assert words in page
    assert "others" not in page


def test_a_book_names_its_own_style(built):
    manifest = f'{MANIFEST}bibliography = "r.bib"\ncitation_style = "titles.csl"'
    files = {"book.toml": manifest, "r.bib": BIBLIOGRAPHY, "titles.csl": STYLE}
    book = built(files | {"a.md": "# A\n\nSee [@alpha2020]."})
    assert "See {First work}." in book.page_of("a")
    assert "Work: First work" in book.page_of("book:references")
