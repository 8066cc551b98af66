"""Citations and references, in our styles and in other people's."""

from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import pytest

from platebook._base.diagnostics import SourceError
from platebook._citations import format_citations, parse_citation
from platebook._document.citation import StyledText

STYLES = Path(__file__).parents[2] / "styles"
NUMERIC, AUTHOR_YEAR = ((STYLES / f"{n}.csl").read_bytes() for n in ("numeric", "author-year"))
OPENING = [parse_citation(text) for text in ("@book", "@zhou", "@scholar")]


def plain(rich):
    return "".join(run.text for run in rich)


def style(citation, entry='<text variable="title"/>', kind="in-text"):
    return (
        f'<style xmlns="http://purl.org/net/xbiblio/csl" class="{kind}" version="1.0">\n'
        f"<citation>{citation}</citation>\n"
        f"<bibliography><layout>{entry}</layout></bibliography></style>"
    ).encode()


@pytest.fixture
def cite(library, cache):
    def cite(text, csl, lang="en", narrative=False):
        citation = replace(parse_citation(text), narrative=narrative)
        return format_citations([*OPENING, citation], library, csl, lang, cache).text[citation]

    return cite


@pytest.fixture
def everything(library, cache):
    citations = [parse_citation(f"@{key}") for key in library]
    return lambda csl, lang="en": format_citations(citations, library, csl, lang, cache)


@pytest.mark.parametrize(
    ("text", "lang", "numeric", "author_year"),
    [
        ("@scholar, p. 12", "en", "[3, p. 12]", "(Shao et al., 2024, p. 12)"),
        ("@thesis; @book", "en", "[1, 4]", "(Watts, 1989; Stone and Bart, 2018)"),
        ("@thesis, 2; @web", "en", "[4, 2; 5]", "(Watts, 1989, 2; A Page, n.d.)"),
        ("see @thesis, pp. 3-5", "en", "[see 4, pp. 3–5]", "(see Watts, 1989, pp. 3–5)"),
        ("-@scholar", "en", "[3]", "(2024)"),
        ("@arxiv; @scholar", "en", "[3, 4]", "(Shao et al., 2024a; Shao et al., 2024b)"),
        ("@scholar, p. 12", "zh", "[3，第 12 页]", "（Shao 等，2024，第 12 页）"),
        ("@zhou; @book", "zh", "[1, 2]", "（周志明等，2016；Stone 和 Bart，2018）"),
        ("见@zhou，§4", "zh", "[见 2，§4]", "（见周志明等，2016，§4）"),
        ("@book", "de", "[1]", "(Stone und Bart, 2018)"),
        ("@book", "xx", "[1]", "(Stone and Bart, 2018)"),
    ],
)
def test_citations(cite, text, lang, numeric, author_year):
    assert plain(cite(text, NUMERIC, lang)) == numeric
    assert plain(cite(text, AUTHOR_YEAR, lang)) == author_year


def test_narrative(cite):
    assert plain(cite("@scholar", NUMERIC, narrative=True)) == "Shao et al. [3]"
    assert plain(cite("@scholar, p. 2", AUTHOR_YEAR, narrative=True)) == "Shao et al. (2024, p. 2)"
    assert plain(cite("@scholar", AUTHOR_YEAR, "zh", narrative=True)) == "Shao 等（2024）"


def test_each_item_links_to_its_entry(cite):
    links = [(run.text, run.href) for run in cite("@scholar; @book", NUMERIC) if run.href]
    assert links == [("1", "#ref-book"), ("3", "#ref-scholar")]


def test_only_cited_works_are_listed_in_order_of_citation(library, cache):
    entries = format_citations(OPENING * 2, library, NUMERIC, "en", cache).entries
    assert [f"{e.label} {e.key}" for e in entries] == ["[1] book", "[2] zhou", "[3] scholar"]


def test_entries(everything):
    entries = {entry.key: entry for entry in everything(NUMERIC, "zh").entries}
    expected = {
        "arxiv": "Zhi Shao, Ann Lee, Bo Li, et al. A Second Paper. Preprint, 2024.",
        "child": "Wen-yi Émile. A Talk. In Proceedings of Tests, pp. 1–9, PMLR, 2020.",
        "thesis": "Chris Watts. Delays. PhD thesis, Test College, 1989.",
        "web": "A Page.",
    }
    assert {key: plain(entries[key].text) for key in expected} == expected
    assert entries["zhou"].text == (
        StyledText("周志明, 李四, 王五. 学习方法. 第 2 版, 测试出版社, 2016."),
    )
    assert "Jörg Müller, et al. Group" in plain(entries["scholar"].text)
    assert "Steps? Preprint" in plain(entries["DBLP:journals/corr/Example17"].text)
    assert StyledText("Journal of Tests", italic=True) in entries["zotero_2015"].text
    assert entries["zotero_2015"].links == (
        StyledText("doi:10.1000/a_b", href="https://doi.org/10.1000/a_b"),
        StyledText("arXiv:1312.00004", href="https://arxiv.org/abs/1312.00004"),
    )


def test_author_year_sorts_and_tells_years_apart(everything):
    result = everything(AUTHOR_YEAR)
    keys = [entry.key for entry in result.entries]
    assert keys[:7] == ["web", "child", "proc", "zotero_2015", "arxiv", "scholar", "book"]
    assert not any(entry.label for entry in result.entries)
    assert "(2024b)" in plain(result.entries[5].text)
    assert result.short["scholar"] == "Shao et al., 2024b"


def test_short_names(everything):
    assert everything(NUMERIC).short["book"] == "Stone and Bart, 2018"
    assert everything(NUMERIC, "zh").short["scholar"] == "Shao 等，2024"


def test_a_style_by_someone_else(everything):
    harvard = files("citeproc").joinpath("data/styles/harvard-cite-them-right.csl").read_bytes()
    result = everything(harvard)
    assert plain(result.text[parse_citation("@scholar")]) == "(Shao, Wang, et al., 2024)"
    assert "Émile, W.-Y. (2020)" in plain(next(e for e in result.entries if e.key == "child").text)


def test_a_link_that_the_style_prints_is_live_and_not_repeated(everything):
    csl = style('<layout><text variable="title"/></layout>', '<text variable="DOI" prefix="DOI "/>')
    entry = next(entry for entry in everything(csl).entries if entry.key == "zotero_2015")
    assert entry.text == (
        StyledText("DOI "),
        StyledText("10.1000/a_b", href="https://doi.org/10.1000/a_b"),
    )
    assert [link.text for link in entry.links] == ["arXiv:1312.00004"]


def test_what_replaces_missing_authors_is_printed_once(everything):
    texts = {entry.key: plain(entry.text) for entry in everything(AUTHOR_YEAR).entries}
    assert texts["web"] == "A Page (n.d.)."
    entry = (
        '<names variable="author" suffix=": "><substitute><names variable="editor"/></substitute>'
        '</names><text variable="title"/><names variable="editor" prefix=" by "/>'
    )
    csl = style('<layout><text variable="title"/></layout>', entry)
    texts = {entry.key: plain(entry.text) for entry in everything(csl).entries}
    assert texts["proc"] == "Ed Itor: Proceedings of tests"
    assert texts["child"] == "Wen-yi Émile: A talk by Ed Itor"


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ('<text variable="citation-number" vertical-align="sup"/>', "[1, p. 2; 4]"),
        ('<text variable="citation-number" prefix="[" suffix="]"/>', "[1, p. 2], [4]"),
        (
            '<names variable="author"><name form="short" and="symbol">'
            '<name-part name="family" text-case="uppercase"/></name></names>',
            "(STONE & BART, p. 2; WATTS)",
        ),
    ],
)
def test_other_shapes_of_citation(cite, layout, expected):
    csl = style(f'<layout delimiter=", ">{layout}</layout>')
    assert plain(cite("@book, p. 2; @thesis", csl)) == expected


@pytest.mark.parametrize(
    ("csl", "cause", "line"),
    [
        (b"", "not well-formed", 1),
        (b"<style>\n<a></style>", "not well-formed", 2),
        (b"<html/>", "not a CSL", 1),
        (style(""), "no citation layout", 1),
        (style('<layout><text macro="who"/></layout>'), "no macro 'who'", 2),
        (style("<layout><text/></layout>"), "prints nothing", 2),
    ],
)
def test_bad_styles(cite, csl, cause, line):
    with pytest.raises(SourceError, match=cause) as raised:
        cite("@book", csl)
    assert raised.value.line == line
