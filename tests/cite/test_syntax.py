"""What is a citation between brackets, and what is not."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platebook._citations import parse_citation
from platebook._document.citation import Citation, CiteItem


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("@key", [CiteItem("key")]),
        ("@a; @b", [CiteItem("a"), CiteItem("b")]),
        ("@a, @b", [CiteItem("a"), CiteItem("b")]),
        ("@a；@b", [CiteItem("a"), CiteItem("b")]),
        ("see @key,\n  pp. 3-5", [CiteItem("key", "see", "pp. 3-5")]),
        ("@key, §4.1", [CiteItem("key", locator="§4.1")]),
        ("@key，第 3 页", [CiteItem("key", locator="第 3 页")]),
        ("见@key第3页", [CiteItem("key", "见", "第3页")]),
        ("@周志明2016学习", [CiteItem("周志明2016学习")]),
        ("@zhou学习2016", [CiteItem("zhou学习2016")]),
        ("-@key", [CiteItem("key", suppress_author=True)]),
        ("@DBLP:journals/corr/abs-1707-00001", [CiteItem("DBLP:journals/corr/abs-1707-00001")]),
        ("@{odd--key!}, p. 1", [CiteItem("odd--key!", locator="p. 1")]),
        ("@a, p. 1; p. 7; @b", [CiteItem("a", locator="p. 1; p. 7"), CiteItem("b")]),
    ],
)
def test_citations(text, items):
    assert parse_citation(text) == Citation(tuple(items))


@pytest.mark.parametrize(
    "text",
    ["", "@", "foo@bar", "mail me@example.org", r"\@key", "example.org/@me", "A @ B", "x; y"],
)
def test_other_text(text):
    assert parse_citation(text) is None


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("@ab周-;,{} \n") | st.text())
def test_every_key_comes_from_the_text(text):
    citation = parse_citation(text)
    assert citation is None or (citation.items and all(i.key in text for i in citation.items))
