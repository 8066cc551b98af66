"""A typeset formula as HTML: images that layout fills with outlines, with their numbers."""

from collections.abc import Callable, Iterable

from markupsafe import Markup

from platebook._document.nodes import EquationNumber, Math
from platebook._document.section import FORMULA_MARK
from platebook._text.formula import Formula
from platebook._text.shaping import printable

# Computer Modern looks small beside our text faces.
MATH_SCALE = 1.07
IN_ORDER = "overflow:visible"
"""Without this, an image is drawn after all the text, and a formula is copied out of order."""
_TALLEST_UNBROKEN = 12
"""In ems. A taller equation may go on to the next page after any row."""
# A numbered equation is centered on the text block, or as near to that as its number allows.
_NUMBERED = Markup(
    '<span class="{} numbered" style="padding:0 {margin:.2f}em 0 0"><span class="formula" '
    'style="padding-left:clamp(0em, 100% - {width:.2f}em, {margin:.2f}em)">{}</span>'
    '<span class="number" style="width:{margin:.2f}em">{}</span></span>'
)


def math_html(
    node: Math,
    formula: Formula,
    indexes: dict[Formula, int],
    write_number: Callable[[EquationNumber], Markup],
) -> Markup:
    """Adds each formula that it uses to `indexes`, whose number the image's address gives."""

    def image(part: Formula, is_first: bool = True, hang: float = 0) -> Markup:
        width, descent = part.width * MATH_SCALE, part.descent * MATH_SCALE
        hang = min(descent, hang)
        # A second mark tells layout that this continues the formula before it.
        marks, alt = (1, node.tex) if is_first else (2, part.tex or node.tex)
        place = f"margin-bottom:{-hang:.3f}em;vertical-align:{hang - descent:.3f}em"
        return Markup('<img class="math" src="formula:{}" alt="{}" style="{}">').format(
            indexes.setdefault(part, len(indexes)),
            FORMULA_MARK * marks + printable(alt),
            f"width:{width:.3f}em;{place};{IN_ORDER}",
        )

    def line(kind: str, content: Markup, numbers: Iterable[EquationNumber]) -> Markup:
        if not node.numbers:
            return Markup('<span class="{}">{}</span>').format(kind, content)
        written = Markup(" ").join(map(write_number, numbers))
        return _NUMBERED.format(
            kind, content, written, margin=number_width(node), width=formula.width * MATH_SCALE
        )

    if not node.display:
        # A shallow formula hangs below the line without pushing the next line away.
        pieces = enumerate(formula.parts or [formula])
        return Markup().join(image(piece, not index, hang=0.45) for index, piece in pieces)
    rows, is_tall = formula.parts, formula.height > _TALLEST_UNBROKEN
    by_row = {len(rows) - 1 if n.row in {None, -1} else n.row: [n] for n in node.numbers}
    wants_rows = is_tall or any(number.row is not None for number in node.numbers)
    if not (rows and wants_rows and by_row.keys() <= set(range(len(rows)))):
        return line("equation", image(formula), node.numbers)
    lines = (
        line("equation stacked", image(r, not i), by_row.get(i, ())) for i, r in enumerate(rows)
    )
    kind = "equation tall" if is_tall else "equation"
    return Markup('<span class="{}">{}</span>').format(kind, Markup().join(lines))


def number_width(node: Math) -> float:
    """The ems that an equation's numbers take at the right margin."""
    lengths = (len(number.text) + 2 for number in node.numbers)
    return max((min(max(3.2, 0.47 * length + 0.5), 14) for length in lengths), default=0)
