"""A book's authors, from each place where they are typed to each where they are printed."""

import pytest
import yaml
from books import write
from pybtex.database import parse_string
from reading import Pdf

from platebook._citations import self_citation
from platebook._document.metadata import Metadata
from platebook._release.citation import citation_cff

CFF = """\
cff-version: 1.2.0
title: Canals
license: [MIT, CC0-1.0]
authors: &authors
  - {family-names: Петрова, given-names: Анна}
  - {family-names: 周, given-names: 志明}
  - {family-names: García Márquez, given-names: Ana}
  - {family-names: Berg, given-names: Jan, name-particle: van der, name-suffix: III}
  - name: Blue Whale
preferred-citation:
  type: article
  title: On Canals
  authors: *authors
  journal: Journal of Tests
  volume: 12
  issue: 3
  start: 101
  end: 118
  year: 2020
  identifiers: [{type: other, value: x}, {type: doi, value: 10.1000/canals}]
"""


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("Martin Luther King, Jr.", ["Martin Luther||King|Jr."]),
        ("Martin Luther King Jr.", ["Martin Luther||King|Jr."]),
        ("King, Jr., Martin Luther", ["Martin Luther||King|Jr."]),
        ("King, Martin Luther, Jr.", ["Martin Luther||King|Jr."]),
        ("Ann Lee, PhD", ["Ann||Lee|PhD"]),
        ("van der Berg, Jan", ["Jan|van der|Berg|"]),
        ("Berg, Jan van der", ["Jan|van der|Berg|"]),
        ("Jan van der Berg", ["Jan|van der|Berg|"]),
        ("Lee, Ann Marie", ["Ann Marie||Lee|"]),
        ("Lloyd Webber, Ann", ["Ann||Lloyd Webber|"]),
        ("José Ortega y Gasset", ["José||Ortega y Gasset|"]),
        ("Ana {García Márquez}", ["Ana||García Márquez|"]),
        ("Анна Петрова", ["Анна||Петрова|"]),
        ("Ann Lee, Bo Wu, Jr. and Cy Ma", ["Ann||Lee|", "Bo||Wu|Jr.", "Cy||Ma|"]),
    ],
)
def test_bibtex_and_cff_get_each_part_of_a_name(typed, parts):
    metadata = Metadata(name="a", lang="en", title="T", typed_authors=(typed,))
    entry = parse_string(self_citation(metadata.imprint, "en").bibtex, "bibtex").entries["a"]
    words = (
        (p.bibtex_first_names, p.prelast_names, p.last_names, p.lineage_names)
        for p in entry.persons["author"]
    )
    if " y " not in typed:  # BibTeX takes any small word for the end of a particle.
        assert ["|".join(map(" ".join, each)) for each in words] == parts
    fields = ("given-names", "name-particle", "family-names", "name-suffix")
    records = yaml.safe_load(citation_cff(metadata))["authors"]
    assert ["|".join(record.get(field, "") for field in fields) for record in records] == parts


@pytest.mark.parametrize("typed", ["{Blue Whale}", "Acme, Inc.", "Universität Wien", "Plato"])
def test_an_organisation_stays_whole(typed):
    metadata = Metadata(name="a", lang="en", title="T", typed_authors=(typed,))
    assert metadata.authors == (typed.strip("{}"),)
    assert yaml.safe_load(citation_cff(metadata))["authors"] == [{"name": typed.strip("{}")}]
    assert f"{{{{{typed.strip('{}')}}}}}" in self_citation(metadata.imprint, "en").bibtex


def test_a_citation_file_reaches_the_pages_and_the_release_whole(cli, tmp_path):
    write(tmp_path / "repo", {"README.md": "# Canals\n\nText.", "CITATION.cff": CFF})
    assert cli("release", "repo", "--book-version", "1", "--out", "out").status == 0
    release = tmp_path / "out/1"
    pdf = Pdf(release / "canals-1-en.pdf")
    names = "Анна Петрова, 周志明, Ana García Márquez, Jan van der Berg III, Blue Whale"
    assert pdf.reader.metadata.author == names
    assert "Journal of Tests 12(3):101–118, 2020. doi:10.1000/canals" in " ".join(pdf.pages)

    (entry,) = parse_string(
        (release / "CITATION.bib").read_text("utf-8"), "bibtex"
    ).entries.values()
    assert [str(person) for person in entry.persons["author"]] == [
        *("Петрова, Анна", "{周志明}", "García Márquez, Ana", "van der Berg, III, Jan"),
        "{Blue Whale}",
    ]
    assert (entry.type, entry.fields["volume"], entry.fields["pages"]) == (
        "article",
        "12",
        "101--118",
    )

    given = yaml.load(CFF, yaml.BaseLoader)
    written = yaml.load((release / "CITATION.cff").read_bytes(), yaml.BaseLoader)
    assert written["authors"] == given["authors"]
    del given["preferred-citation"]["identifiers"]
    assert written["preferred-citation"] == given["preferred-citation"] | {"doi": "10.1000/canals"}


@pytest.mark.parametrize(
    "author",
    [
        "{name: Ana García, url: x}",
        "[{name: {given: Ana, family: García}}]",
        "[{given-names: Ana, family-names: García}]",
    ],
)
def test_front_matter_of_other_tools(cli, tmp_path, author):
    write(tmp_path, {"doc.md": f"---\nauthor: {author}\n---\n# Canals\n\nText."})
    assert cli("build", "doc.md", "-o", "a.pdf").status == 0
    assert Pdf(tmp_path / "a.pdf").reader.metadata.author == "Ana García"
