"""Which text is a formula, in both dialects and wherever it stands."""

import re

import pytest
from books import BIBLIOGRAPHY, svg

SITES = pytest.mark.parametrize(
    "site", [{}, {"mkdocs.yml": "site_name: S"}], ids=["github", "mkdocs"]
)
FORMULAS = {
    r"radius \(r_1\) and": "r_1",
    r"let \(n\) be": "n",
    r"\[ A = \frac{\tau}{2} \]": r"A = \frac{\tau}{2}",
    "so\n\\[\na\n+ b \\\\[2pt]\n= c\n\\]\nholds": "a + b \\\\[2pt] = c",
    "so\n$$\nd\n+ e\n$$\nholds": "d + e",
    "a $ x $ and": "x",
    r"a $ \alpha + 1 $ and": r"\alpha + 1",
    "\\begin{align*}\nu &= v_1 * w_2 \\\\\n&= 2 * z\n\\end{align*}": "\\begin{align*} u &= v_1",
    r"inside \begin{pmatrix} 1 & 0 \end{pmatrix} a line": r"\begin{pmatrix} 1 & 0",
    '<p align="center">$$p < q$$</p>': "p < q",
    "<table><tr><td>$k^2$</td></tr></table>": "k^2",
}
PROSE = {
    r"see \[1\], \[x\], \[2, 3\] and \[not a link\]": "see [1], [x], [2, 3] and [not a link]",
    r"\(a\) first \(2019\) \(see below\) \(n=10\)": "(a) first (2019) (see below) (n=10)",
    r"\[my\_file\] \(C:\Users\Ada\)": r"[my_file] (C:\Users\Ada)",
    "$5 and $10": "",
    "$ 5 or $ 6": "",
    "5 $ - 6 $": "",
    "US$ 5, US$ 6": "",
    "$ ls and $ cd": "",
    "set $HOME and $PATH": "",
    r"between \begin{align} and \end{align}, or \newcommand{\a}{b}": "",
}


def formulas(pdf):
    return [" ".join(tag["/Alt"].split()) for tag in pdf.tags() if tag["/S"] == "/Formula"]


@SITES
def test_formulas_are_read_with_every_delimiter(built, site):
    pdf = built({"docs/a.md": "\n\n".join(("# A", *FORMULAS))} | site)
    assert len(formulas(pdf)) == len(FORMULAS)
    assert all(map(str.startswith, formulas(pdf), FORMULAS.values())), formulas(pdf)
    assert not {"$", "\\"} & set(pdf.text)


@SITES
def test_brackets_and_prices_stay_text(built, site):
    pdf = built({"docs/a.md": "\n\n".join(("# A", *PROSE))} | site)
    assert formulas(pdf) == []
    assert " ".join(shown or typed for typed, shown in PROSE.items()) in pdf.page_of("a")


@SITES
def test_a_bar_in_a_formula_does_not_split_its_cell(built, site):
    rows = ("$\\pi(a|s)$ | chance", "$|x|$ | size", "$\\|w\\|$ | norm", "$5 | $6", "$HOME|$PATH")
    table = "\n".join(f"| {row} |" for row in ("$P(a|b)$ | B", "- | -", *rows))
    pdf = built({"docs/a.md": f"# A\n\n{table}\n"} | site)
    assert formulas(pdf) == ["P(a|b)", r"\pi(a|s)", "|x|", r"\|w\|"]
    assert sum(tag["/S"] == "/TD" for tag in pdf.tags()) == 10
    assert "$5 $6 $HOME $PATH" in pdf.text


def test_a_line_may_start_and_end_with_a_formula(built):
    assert formulas(built({"a.md": "# A\n\n$$x$$ and then $$y$$\n"})) == ["x", "y"]


@SITES
def test_bare_and_hidden_definitions_and_references_work(built, site):
    blocks = (
        "\\newcommand{\\R}{\\mathbb{R}}\n\\DeclarePairedDelimiter{\\abs}{\\lvert}{\\rvert}",
        '<div style="display:none">\n$\\def\\g{\\gamma}$ secret\n</div>',
        "By \\eqref{b}, $\\abs{\\g} \\in \\R$.",
        "\\begin{align}\nu &= v \\\\\nx &= y \\label{b}\n\\end{align}",
    )
    page = built({"docs/a.md": "\n\n".join(("# A", *blocks))} | site).page_of("a")
    assert re.match(r"[\d.]+ A By \([\d.]+\.2\), \|γ\| ∈ ℝ\.", page)
    assert "secret" not in page


def test_githubs_escaped_bar_is_a_plain_one(built):
    assert formulas(built({"a.md": "# A\n\n| A |\n|-|\n| $P(a\\|b)$ |\n"})) == ["P(a|b)"]


@SITES
@pytest.mark.parametrize(
    "text",
    [
        r'![A gate](gate.svg "Width $\{w\}$ at \$5, after [@alpha2020]")',
        r"![Width $\{w\}$ at \$5, after [@alpha2020]](gate.svg)",
        '<figure><img src="gate.svg" alt="A gate">\n'
        r"<figcaption>Width \(\{w\}_0\) at $5, after [@alpha2020]</figcaption></figure>",
        "## Width $\\{w\\}$ at \\$5, after [@alpha2020]\n\n![image](gate.svg)",
    ],
    ids=["title", "alt", "figcaption", "heading"],
)
def test_captions_have_math_and_citations(built, site, text):
    files = {
        "docs/a.md": f"# A\n\nText.\n\n{text}\n",
        "docs/gate.svg": svg(),
        "docs/a.bib": BIBLIOGRAPHY,
    }
    pdf = built(files | site)
    assert formulas(pdf)[-1].startswith(r"\{w\}")
    assert "at $5, after [1]" in pdf.page_of("a").partition("Figure")[2]
    assert "First Work" in pdf.text
