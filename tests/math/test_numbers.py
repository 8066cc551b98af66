import re

import pytest

from platebook._resolve.equations import numbered_rows
from tests.books import write


@pytest.mark.parametrize(
    ("tex", "rows"),
    [
        (r"a \\ b", []),
        (r"\left\{ \begin{align} a \\ b \end{align} \right.", []),
        (r"\begin{align} a \\\\ b \end{align}", [0, 2]),
        (r"\begin{align} a \\ b \nonumber \\[2pt] c \\ \end{align}", [0, 2]),
        (r"\begin{align*} a \\ b \tag{1} \\ c \label{c} \end{align*}", [1, 2]),
        (
            r"\begin{gather} \begin{cases} a \\ b \end{cases} \\ \substack{c \\ d} \end{gather}",
            [0, 1],
        ),
        (r"\begin{equation} \begin{split} a \\ b \end{split} \end{equation}", [None]),
        (r"\begin{equation} a \notag \end{equation}", []),
        (r"\begin{equation*} a \end{equation*}", []),
        (r"\begin{multline} a \\ b \end{multline}", [-1]),
        (r"\begin{alignat}{2} a \\ b \end{alignat}", [0, 1]),
        (r"\begin{aligned} a \\ b \end{aligned} \label{x}", [None]),
        (r"\begin{aligned} a \tag 1 \\ b \tag 2 \end{aligned}", [0, 1]),
        ("\\begin{eqnarray} a % \\\\ \\label{no}\n \\\\ b \\end{eqnarray}", [0, 1]),
    ],
)
def test_the_rows_that_latex_numbers(tex, rows):
    assert [row.index for row in numbered_rows(tex)[1]] == rows


ONE = r"""
# One

Ahead to \eqref{far}, $(\ref{b})$, [](#b) and $x \overset{\eqref{b}}{=} y$.

\begin{align}
u &= \frac{v}{w} \\
  &= p \nonumber \\
  &= q \label{b} \\
  &= r \tag{$\star$} \label{star}
\end{align}
"""
TWO = r"""
# Two

$$ s = t \label{far} $$

$$\begin{subequations}\label{both}\begin{gather} e \\ f \label{f} \end{gather}\end{subequations}$$

Back to \eqref{b}, \eqref{star}, \eqref{both} and \ref{f}.
"""


def test_rows_are_numbered_and_references_lead_to_them(built):
    pdf = built({"book.toml": 'format = 1\ntitle = "T"', "one.md": ONE, "two.md": TWO})
    one, two = pdf.destinations["one"], pdf.destinations["two"]
    assert "Ahead to (2.1), (1.2), (1.2) and x =^(1.2) y." in pdf.pages[one]
    assert "u = v/w (1.1) = p = q (1.2) = r (⋆)" in pdf.pages[one]
    assert "e (2.2a) f (2.2b) Back to (1.2), (⋆), (2.2) and 2.2b." in pdf.pages[two]
    links = {(link.text, link.page) for page in (one, two) for link in pdf.links(page)}
    assert {("(2.1)", two), ("(1.2)", one), ("2.2b", two)} <= links

    def box(page, words):
        text = pdf.document[page].get_textpage()
        start = text.get_text_range().rindex(words)
        return text.get_charbox(start + len(words) - 1, loose=True)

    assert box(one, "(1.1)")[2] == pytest.approx(box(two, "(2.1)")[2], abs=0.1)
    assert box(one, "(1.1)")[2] == pytest.approx(pdf.size(one)[0] - 56.7, abs=1)
    assert box(one, "(1.2)")[1] == pytest.approx(box(one, "= q")[1], abs=1)


def test_unknown_and_repeated_labels_are_reported_at_their_lines(cli, tmp_path):
    text = "# T\n\n$$ a \\label{sum} $$\n\n$$\nb\n\\label{sum}\n$$\n\n$$\nc\n= \\eqref{smu}\n$$\n"
    write(tmp_path, {"a.md": text})
    ran = cli("build", "a.md")
    assert ran.status == 1
    assert re.search(r"a.md:7: warning: the label 'sum' is on another .* at a.md:3", ran.err)
    assert "a.md:12: error: no equation has the label 'smu'" in ran.err
    assert "did you mean 'sum'?" in ran.err


def test_the_files_of_a_collection_may_each_have_a_label(built):
    page = "# {0}\n\n$$ x \\label{{main}} $$\n\n{0} has \\eqref{{main}}.\n"
    text = built({"a.md": page.format("Ant"), "b.md": page.format("Bee")}).text
    assert "Ant has (1.1)." in text
    assert "Bee has (2.1)." in text
