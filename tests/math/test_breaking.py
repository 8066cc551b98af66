import random
from collections import Counter
from unicodedata import normalize

import pytest

from platebook._text.formula_boxes import ink_of
from platebook._text.tex import typeset
from tests.books import write

TERMS = [
    r"a_{%d}x",
    r"\frac{p}{q_{%d}}",
    r"\left(u + v^{%d}\right)",
    r"\sum_{i=%d} w_i",
    "f(y, %d)",
]
SHAPES = [
    "z = %s",
    r"\begin{align} z &= %s \\ &= 0 && \text{why} \end{align}",
    r"\begin{aligned} %s &= 1 \\ y &= 2 \end{aligned}.",
    r"\begin{gather} %s \\ y = 2 \end{gather}",
    r"\begin{multline} %s \\ = 2 \end{multline}",
    r"z = \begin{cases} %s & x > 0 \\ 0 & \text{else} \end{cases}",
    r"\frac{%s}{2}",
    r"\small \left\{ \begin{align} z &= %s \\ y &= 2 \end{align} \right.",
]


def long_sum(seed, terms=24):
    chance = random.Random(seed)
    return " + ".join(chance.choice(TERMS) % index for index in range(terms))


def letters(formula):
    return Counter(filter(str.isalnum, "".join(word.text for word in formula.words)))


@pytest.mark.parametrize(("seed", "shape"), list(enumerate(SHAPES)))
def test_a_broken_equation_fits_and_keeps_every_term(seed, shape):
    tex = shape % long_sum(seed)
    broken = typeset(tex, True, 30)
    assert broken.width <= 31
    assert letters(broken) == letters(typeset(tex, True))
    for left, top, right, bottom in map(ink_of, broken.marks):
        assert -0.2 < left <= right < broken.width + 0.2
        assert -broken.ascent - 0.1 < top <= bottom < broken.descent + 0.1


def test_breaking_one_formula_does_not_change_the_next():
    table = SHAPES[5] % long_sum(0)
    before = typeset(table, True).width
    typeset(SHAPES[6] % long_sum(1), True, 20)
    assert typeset(f"{table} ", True).width == before


def test_long_formulas_keep_their_size_and_stay_on_the_page(built):
    rows = r" \\ ".join(rf"y_{{{n}}} &= \frac{{x}}{{{n}}}" for n in range(40))
    text = f"# T\n\nSo $z = {long_sum(1)}$ holds.\n\n$$ z = {long_sum(2, 60)} $$\n\n"
    text += f"\\begin{{align}} {rows} \\end{{align}}"
    pdf = built({"a.md": text}, source="a.md")
    assert all(f"y{n} = x/{n} ({n + 1})" in normalize("NFKC", pdf.text) for n in range(40))
    for page in list(pdf.document)[2:]:
        layer = page.get_textpage()
        for index in range(layer.count_chars()):
            if layer.get_text_range(index, 1) == "+":
                _, bottom, right, top = layer.get_charbox(index, loose=True)
                assert top - bottom > 10
                assert right < page.get_width() - 56
    formulas = [tag["/Alt"] for tag in pdf.tags() if tag["/S"] == "/Formula"]
    assert formulas[0] == f"z = {long_sum(1)}"
    assert formulas[1].startswith("z = ")


def test_a_matrix_that_must_shrink_far_is_named(cli, tmp_path):
    row = " & ".join(f"a_{{{n}}}" for n in range(40))
    write(tmp_path, {"a.md": f"# T\n\n$$ \\begin{{pmatrix}} {row} \\end{{pmatrix}} $$\n"})
    assert "a.md:3: warning: this formula is too wide" in cli("build", "a.md").err


def test_a_wide_formula_without_ink_is_left_alone():
    assert typeset(r"\hspace{90em}", True, 30).marks == ()
