"""What the CSL standard asks of a processor, each in a small style of its own."""

from dataclasses import replace
from pathlib import Path

import pytest
from books import MANIFEST, plate, write
from reading import Pdf

from platebook._base.diagnostics import SourceError
from platebook._citations import parse_citation
from platebook._citations.formatter import apply_style
from platebook._citations.library import parse_library

VARIED = Path(__file__).with_name("varied.bib")
NUMERIC, AUTHOR_YEAR = (
    (Path(__file__).parents[2] / f"styles/{name}.csl").read_bytes()
    for name in ("numeric", "author-year")
)
YEAR = '<date variable="issued"><date-part name="year"/></date>'
TITLE = '<text variable="title"/>'
SURNAMES = '<names variable="author"><name form="short" and="symbol"/></names>'
LOCATOR = """<group delimiter=" ">
<label variable="locator" form="short"/><text variable="locator"/></group>"""
MORE = r"""
@misc{cased, title = {The {B}ayesian Use of $\alpha$ and {New York} Data
  in {\"U}ber-Fast {Q}s: A Review}}
@misc{meant, title = {Learning in Markov games with few rules}}
@misc{proper, title = {Crime in Mexico City and New York: {Ann}'s story}}
@proceedings{twice, title = {Tests}, booktitle = {Tests}}
@misc{days, date = {2020-05-03/2020-05-05}}
@misc{open, date = {1984/}}
@misc{dashes, year = {1984--1986}}
@misc{months, year = 2001, month = may # "/" # jun}
@misc{about, date = {1850~}}
@misc{korean, author = {김, 민수}}
"""


@pytest.fixture(scope="module")
def works():
    library, diagnostics = parse_library({VARIED: VARIED.read_text("utf-8") + MORE})
    assert not diagnostics
    return library


def style(entry=TITLE, cite=YEAR, root="", citation="", bibliography="", macros=""):
    return (
        f'<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" {root}>{macros}'
        f'<citation {citation}><layout prefix="(" suffix=")" delimiter="; ">'
        f'<group delimiter=", ">{cite}</group></layout></citation>'
        f"<bibliography {bibliography}><layout>{entry}</layout></bibliography></style>"
    ).encode()


def printed(works, csl, *typed, lang="en"):
    """The citations and the entries, with italics between asterisks. `+` makes one narrative."""
    citations = [replace(parse_citation(t.lstrip("+")), narrative=t[0] == "+") for t in typed]
    keys = dict.fromkeys(item.key for citation in citations for item in citation.items)
    done = apply_style(citations, [works[key] for key in keys], csl, lang)

    def text(runs):
        return "".join(f"*{run.text}*" if run.italic else run.text for run in runs)

    return [text(done.text[each]) for each in citations], [text(e.text) for e in done.entries]


def names(attributes, rest=""):
    return f'<names variable="author"><name {attributes}/>{rest}</names>'


DATE = '<date variable="issued" form="text"/>'
QUOTED = '<text variable="title" quotes="true" suffix=". "/>'


@pytest.mark.parametrize(
    ("key", "entry", "expected"),
    [
        ("three", names('and="text" initialize-with=". "'), "A. Diaz, J. R. R. Evans, and K. Fox"),
        (
            "book",
            names('initialize="false" initialize-with="."'),
            "Richard S. Stone, Andrew G. Bart",
        ),
        (
            "two",
            names('initialize-with="" name-as-sort-order="all" sort-separator=" "'),
            "Baker T, Chen L-W",
        ),
        (
            "particle",
            names('name-as-sort-order="first" and="symbol"'),
            "Berg, Jan van der, María de la Cruz, & Martin L. King Jr.",
        ),
        (
            "many",
            names('form="short" et-al-min="5" et-al-use-first="2" et-al-use-last="true"'),
            "Gray, Hill, … Nye",
        ),
        (
            "many",
            names('et-al-min="3" et-al-use-first="1"', '<et-al font-style="italic"/>'),
            "Al Gray *et al.*",
        ),
        ("korean", names('initialize-with="."'), "김민수"),
        ("range", DATE, "1984–1986"),
        ("dashes", DATE, "1984–1986"),
        ("open", DATE, "1984–"),
        ("days", DATE, "May 3–5, 2020"),
        ("months", DATE, "May–June 2001"),
        (
            "about",
            f'<choose><if is-uncertain-date="issued"><text value="c. "/>{YEAR}</if></choose>',
            "c. 1850",
        ),
        ("cased", TITLE, "The Bayesian use of α and New York data in über-fast Qs: A review"),
        ("proper", TITLE, "Crime in Mexico City and New York: Ann’s story"),
        (
            "proper",
            TITLE.replace("/", ' text-case="title"/'),
            "Crime in Mexico City and New York: Ann’s Story",
        ),
        ("twice", TITLE + '<text variable="container-title"/>', "Tests"),
        ("meant", TITLE, "Learning in Markov games with few rules"),
        (
            "meant",
            '<text variable="title" text-case="title"/>',
            "Learning in Markov Games with Few Rules",
        ),
        ("german", '<text variable="title" text-case="title"/>', "Die Schleusen der Alten Welt"),
        ("two", '<text variable="title" form="short"/>', "The flow of water in narrow channels"),
        ("namesake", QUOTED, "“A survey of ‘lost’ canals.”"),
        ("three", QUOTED, "“Does silt settle faster in winter?”"),
        ("book", '<number variable="edition" form="ordinal"/>', "2nd"),
        (
            "volume",
            '<number variable="volume" form="roman"/><text variable="volume-title" prefix=" "/>',
            "ii Tunnels",
        ),
        ("shared", '<text variable="publisher"/>', "Shared Press"),
        # Words that lead to an empty variable are left out, and other words are kept.
        (
            "phd",
            f'{YEAR}<group><text term="in"/><text variable="container-title"/></group>',
            "1989",
        ),
        (
            "book",
            '<group prefix="[" suffix="]"><group><text value="M"/></group>'
            '<text variable="medium"/></group>',
            "[M]",
        ),
        (
            "eid",
            '<text variable="number" prefix="Article "/><text variable="page"/>',
            "Article e0412",
        ),
        ("eid", '<text variable="page" prefix="p. "/>', "p. e0412"),
    ],
)
def test_entries(works, key, entry, expected):
    assert printed(works, style(entry), f"@{key}")[1] == [expected]


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("expanded", ["101–118", "1496–1504", "200–207", "321–328"]),
        ("minimal", ["101–18", "1496–504", "200–7", "321–8"]),
        ("chicago-15", ["101–18", "1496–1504", "200–207", "321–28"]),
        ("chicago-16", ["101–18", "1496–504", "200–207", "321–28"]),
    ],
)
def test_page_ranges(works, form, expected):
    csl = style('<text variable="page"/>', root=f'page-range-format="{form}"')
    assert printed(works, csl, "@one; @two; @particle; @later")[1] == expected


def test_like_citations_are_told_apart_by_names_before_letters(works):
    means = " ".join(f'disambiguate-add-{m}="true"' for m in ("names", "givenname", "year-suffix"))
    options = f'et-al-min="3" et-al-use-first="1" initialize-with=". " collapse="year" {means}'
    csl = style(YEAR, SURNAMES + YEAR + LOCATOR, citation=options)
    typed = ("@one; @namesake", "@teama; @teamb", "@samea; @sameb; @later", "+@teamb, 3", "+@book")
    assert printed(works, csl, *typed)[0] == [
        "(M. J. Abbott, 2019; Z. Abbott, 2019)",
        "(Shaw, Tan, et al., 2016; Shaw, Wolf, et al., 2016)",
        "(Reed, 2010a, 2010b, 2012)",
        "Shaw, Wolf, et al. (2016, p. 3)",
        "Stone and Bart (2018)",
    ]


def test_a_style_words_the_locators_that_it_can(works):
    typed = ("@phd, pages 3-5, my emphasis", "@phd, ch. 2", "@phd, Theorem 4")
    assert printed(works, style(cite=YEAR + LOCATOR), *typed)[0] == [
        *("(1989, pp. 3–5, my emphasis)", "(1989, chap. 2)", "(1989, Theorem 4)")
    ]
    assert printed(works, style(), typed[0])[0] == ["(1989, pages 3–5, my emphasis)"]


def test_numbers_collapse_and_repeated_authors_become_a_dash(works):
    csl = style(
        names("", "") + '<text variable="title" prefix=". "/>',
        '<text variable="citation-number"/>',
        citation='collapse="citation-number"',
        bibliography='subsequent-author-substitute="———"',
    )
    cites, entries = printed(works, csl, "@samea; @sameb; @later; @phd", "@samea; @sameb; @phd")
    assert cites == ["(1–4)", "(1; 2; 4)"]
    assert entries[:2] == ["Sam Reed. Aqueducts of iron", "———. Bridges of stone"]


def test_the_built_in_styles_print_ranges_states_and_article_numbers(works):
    typed = ("@range", "@inpress", "@forthcoming", "@eid", "@edited")
    assert printed(works, NUMERIC, *typed)[1] == [
        "Hugh Marsh. *A history of navigation*. Example Press, 1984–1986.",
        "Soo Park. Tolls and traffic. *Journal of Tests*. In press.",
        "Pat Quinn. Towpaths as habitat. *Journal of Tests*, 2027. Forthcoming.",
        "Øystein Olsen and Jörg Müller. Waves behind a barge. "
        "*Example Letters* 105(4):e0412, 2022.",
        "Eve Irwin and Finn Jung (eds.). *Essays on water*. "
        "Studies in Transport 17, Test House, 2005.",
    ]
    assert printed(works, AUTHOR_YEAR, "@range; @inpress")[0] == [
        "(Marsh, 1984–1986; Park, in press)"
    ]


def test_a_macro_that_calls_itself_is_named_as_the_cause(works):
    csl = style('<text macro="a"/>', macros='<macro name="a"><text macro="a"/></macro>')
    with pytest.raises(SourceError, match="calls itself"):
        printed(works, csl, "@phd")


@pytest.mark.parametrize("dialect", ["", 'markdown.dialect = "python-markdown"\n'])
def test_a_bare_key_takes_the_locator_after_it(cli, tmp_path, dialect):
    text = "As @phd [p. 54] says, and @book [see](https://example.org), and @nobody [@one]."
    manifest = f'{MANIFEST}{dialect}bibliography = ["w.bib"]\ncitation_style = "author-year"\n'
    files = {"book.toml": manifest, "w.bib": VARIED.read_text("utf-8")}
    write(tmp_path / "book", plate("a", "A", text) | files)
    assert cli("build", "book", "-o", "a.pdf").status == 0
    pages = " ".join(Pdf(tmp_path / "a.pdf").pages)
    assert "As Watts (1989, p. 54) says, and Stone and Bart (2018) see, and" in pages
    assert "@nobody (Abbott, 2019)." in pages
