"""A typeset formula as HTML: an image that the press draws, with its number if it has one."""

from markupsafe import Markup

from platebook._model.prose import Math
from platebook._model.section import FORMULA_MARK
from platebook._type.formula import Formula
from platebook._type.text import printable

# Computer Modern looks small beside our text faces.
MATH_SCALE = 1.07


def math_html(node: Math, formula: Formula, index: int, number: str, id: Markup) -> Markup:
    width, descent = formula.width * MATH_SCALE, formula.descent * MATH_SCALE
    # A shallow formula hangs below the line without pushing the next line away.
    hang = 0 if node.display else min(descent, 0.45)
    style = f"width:{width:.3f}em;margin-bottom:{-hang:.3f}em;vertical-align:{hang - descent:.3f}em"
    image = Markup('<img class="math" src="formula:{}" alt="{}{}" style="{}">').format(
        index, FORMULA_MARK, printable(node.tex), style
    )
    if not node.display:
        return image
    if number:
        numbered = '<span class="equation numbered"{}>{}<span class="number">({})</span></span>'
        return Markup(numbered).format(id, image, number)
    return Markup('<span class="equation">{}</span>').format(image)
