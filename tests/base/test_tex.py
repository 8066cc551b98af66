import pytest

from platebook._base.diagnostics import SourceError
from platebook._text.tex import typeset


@pytest.mark.parametrize("tex", [r"\unknown x", r"\frac{a", r"a^b^c", r"\def\a{\a}\a"])
def test_bad_tex_raises_instead_of_printing_in_red(tex):
    with pytest.raises(SourceError, match="bad TeX"):
        typeset(tex)


def test_a_definition_does_not_outlive_its_formula():
    assert typeset(r"\newcommand{\mine}{xy}\mine").width == typeset("xy").width
    with pytest.raises(SourceError):
        typeset(r"\mine")


def test_div_is_a_division_sign():
    assert typeset(r"a \div b").marks == typeset("a ÷ b").marks


def test_array_rules_and_chinese_are_drawn():
    def marks(tex):
        return len(typeset(tex).marks)

    assert marks(r"\begin{array}{c|c}a&b\\\hline c&d\end{array}") == 6
    assert marks(r"\text{奖励}") == 2


def test_a_role_colors_only_its_argument():
    assert [mark.color for mark in typeset(r"\reward{r}x").marks] == ["#AD4A08", None]


def test_chinese_text_fills_the_width_that_it_is_given():
    formula = typeset(r"\text{每词元每层缓存的数值个数}")
    starts = [mark.matrix[4] for mark in formula.marks]
    assert len(starts) == 12
    assert 0 < formula.width - starts[-1] <= 1
