"""The Unicode characters that the codes of the Symbol and Wingdings fonts stand for."""

from platebook._figures.svg.font_substitutes import family_names

_PRIVATE = 0xF000
"""Office writes a symbol font's code N as the private-use character U+F000 + N."""


def _codes(*stretches: tuple[int, str]) -> dict[int, str]:
    return {code: c for start, text in stretches for code, c in enumerate(text, start)}


_SYMBOL = _codes(
    (0x20, " !∀#∃%&∋()∗+,−./0123456789:;<=>?"),
    (0x40, "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"),
    (0x60, "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"),
    (0xA0, "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵"),
    (0xC0, "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓"),
    (0xE0, "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪"),
    (0xF1, "⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭"),
)
# The nearest characters that our fonts have.
_WINGDINGS = _codes(
    (0x20, " ✏✂✁👓🔔📖🕯☎✆✉✉📪📫📬📭📁📂📄📄📄🗄⌛⌨🖱🖲💻"),
    (0x3C, "💾💾✇✍✍✌👌👍👎☜☞☝☟✋☺😐☹💣☠⚐🚩✈☼💧❄✝✞✝✠✡☪☯ॐ☸♈♉♊♋♌♍♎♏♐♑♒♓"),
    (0x6A, "&&●❍■□□❑❒⬧⧫◆❖⬥⌧⍓⌘❀✿❝❞"),
    (0x80, "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿"),
    (0x9E, "·•▪○○○◉◎○▪◻✦✦★✶✴✹✵"),
    (0xD5, "⌫⌦◄➢"),
    (0xDF, "←→↑↓↖↗↙↘⬅➔⬆⬇↖↗↙↘⇦⇨⇧⇩⬄⇳⬁⬀⬃⬂▭▫✗✓☒☑"),
)
_WINGDINGS_2 = _codes((0x4F, "✗✓☒☑☒☒"), (0x97, "●"), (0xA2, "■□"))
_WINGDINGS_3 = _codes((0x21, "←→↑↓↖↗↙↘"), (0x70, "▲▼△▽◀▶◁▷"), (0x7C, "◂▸"))
_FONTS = {
    "symbol": _SYMBOL,
    "wingdings": _WINGDINGS,
    "wingdings 2": _WINGDINGS_2,
    "wingdings 3": _WINGDINGS_3,
    "webdings": {},
}


def to_unicode(text: str, families: str) -> str:
    """Translate text in a symbol font. An unknown code becomes a private-use character."""
    name = next(iter(family_names(families)), "")
    if name not in _FONTS:
        return text
    table = _FONTS[name]
    # Text in Symbol may be Unicode already, where a multiplication sign means itself.
    last_plain = 0x7E if table is _SYMBOL else 0xFF

    def mapped(character: str) -> str:
        code = ord(character)
        if ord(" ") < code <= last_plain or _PRIVATE <= code <= _PRIVATE + 0xFF:
            return table.get(code & 0xFF, chr(_PRIVATE + (code & 0xFF)))
        return character

    return "".join(map(mapped, text))
