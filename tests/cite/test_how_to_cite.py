"""The book's own citation."""

import unicodedata
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pybtex.database import parse_string

from platebook._citations import self_citation
from platebook._document.citation import CitableWork

ATLAS = CitableWork(
    "An Atlas", ("The Platebook project",), "1.2", 2026, "CC-BY-4.0", "https://example.org", "", "a"
)


def plain(imprint, lang="en"):
    return "".join(run.text for run in self_citation(imprint, lang).text)


def test_the_citation_and_its_entry():
    assert plain(ATLAS) == "The Platebook project. An Atlas. Version 1.2, 2026. https://example.org"
    assert "An Atlas. 版本 1.2, 2026." in plain(ATLAS, "zh")
    entry = parse_string(self_citation(ATLAS, "en").bibtex, "bibtex").entries["a"]
    assert (entry.fields["version"], entry.fields["note"]) == ("1.2", "Version 1.2")
    assert entry.persons["author"][0].last_names == ["{The Platebook project}"]


def test_unknown_fields_are_left_out_and_the_key_is_ascii():
    imprint = CitableWork("图解？", ("张三",), "", None, "", "", "", "图 解")
    assert plain(imprint, "zh") == "张三. 图解？"
    expected = "@misc{book,\n  author  = {{张三}},\n  title   = {{图解？}},\n}"
    assert self_citation(imprint, "zh").bibtex == expected


@pytest.mark.parametrize(
    ("author", "family"),
    [("Ann van Lee", "Lee"), ("Lee, Ann", "Lee"), ("Barnes and Noble", None), ("Acme Labs", None)],
)
def test_people_and_organisations(read, author, family):
    library, _ = read(self_citation(replace(ATLAS, authors=(author,)), "en").bibtex)
    [name] = library["a"].csl["author"]
    assert name["family"] == family if family else name == {"literal": author}


def test_long_values_fit_the_page_and_survive_copying(read):
    long = replace(ATLAS, title="图解强化学习" * 20, url="https://example.org/" + "a_b%20" * 30)
    bibtex = self_citation(long, "zh").bibtex
    assert max(len(line.encode("gbk")) for line in bibtex.splitlines()) <= 78
    library, diagnostics = read(" ".join(bibtex.split()))
    assert not diagnostics
    assert (library["a"].csl["title"], library["a"].url) == (long.title, long.url)


VISIBLE = st.characters(exclude_categories=("Cc", "Cs", "Cn"))


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.text(st.sampled_from("&%$#_{}~^\\@`'\"-!?,() a图") | VISIBLE, max_size=120))
@example("}{ 100% $x$ --- ``a'' !` \\& @misc(b, c)")
def test_any_title_reads_back_as_typed(read, title):
    bibtex = self_citation(replace(ATLAS, title=title, version=title), "en").bibtex
    assert list(parse_string(bibtex, "bibtex").entries) == ["a"]
    library, diagnostics = read(bibtex)
    assert not diagnostics
    typed = unicodedata.normalize("NFC", " ".join(title.split()))
    assert library["a"].csl.get("title", "") == library["a"].csl.get("version", "") == typed
