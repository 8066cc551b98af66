"""Join text without doubling punctuation, and apply an element's formatting to it."""

import re
from collections.abc import Iterable

from platebook._citations.csl.case import change_case
from platebook._citations.csl.locale import Locale
from platebook._citations.csl.style import CslNode
from platebook._citations.formatting import (
    BOLD,
    CODES,
    END_FONT,
    END_QUOTE,
    ITALIC,
    REGULAR,
    UPRIGHT,
)

_FONTS = {
    "font-style": {"italic": ITALIC, "oblique": ITALIC, "normal": UPRIGHT},
    "font-weight": {"bold": BOLD, "normal": REGULAR},
}
# Where two pieces meet in one of these pairs, only one of the two characters is kept.
_KEEP_FIRST = {"..", ",,", ";;", "::", "!!", "??", "  ", "!.", "?.", "!:", "?:", ":.", ";.", ";:"}
_KEEP_FIRST |= {"。.", "？.", "！."}
_KEEP_SECOND = {" ,", " .", ":!", ":?", ";!", ";?"}
_CLOSERS = rf"(?:{END_QUOTE}.|[{CODES}])*"


def join(pieces: Iterable[str], delimiter: str = "") -> str:
    text = ""
    for piece in filter(None, pieces):
        text = _append(_append(text, delimiter), piece) if text else piece
    return text


def _append(text: str, more: str) -> str:
    body, start = text.rstrip(CODES), more.lstrip(CODES)
    pair = body[-1:] + start[:1]
    if pair in _KEEP_FIRST:
        return text + more.replace(pair[1], "", 1)
    if pair in _KEEP_SECOND and not start.startswith(("...", ". . .")):
        return body[:-1] + text[len(body) :] + more
    return text + more


def curl_quotes(text: str) -> str:
    """Make paired straight quotes and apostrophes curly. Primes in formulas are left alone."""
    pieces = re.split(r"(\$[^$]+\$)", text)
    for index in range(0, len(pieces), 2):
        piece = re.sub(r'(?<!\w)"(\S[^"]*)"', r"“\1”", pieces[index])
        pieces[index] = re.sub(r"(?<!\w)'(\S.*?)'(?!\w)", r"‘\1’", piece).replace("'", "’")
    return "".join(pieces)


def decorate(text: str, node: CslNode, locale: Locale, english: bool = True) -> str:
    """Apply the element's case, quotation marks, font and affixes. Empty text stays empty."""
    if not text:
        return ""
    get = node.attributes.get
    if get("strip-periods") == "true":
        text = text.replace(".", "")
    if case := get("text-case"):
        text = change_case(text, case, english)
    if get("quotes") == "true":
        text = _quoted(text, locale)
    for attribute, fonts in _FONTS.items():
        if font := fonts.get(get(attribute, "")):
            text = f"{font}{text}{END_FONT}"
    if get("prefix") or get("suffix"):
        text = join((get("prefix", ""), text, get("suffix", "")))
    return f" {text} " if get("display") else text


def _quoted(text: str, locale: Locale) -> str:
    opening, closing = locale.term("open-quote"), locale.term("close-quote")
    if opening and opening in text:
        text = text.replace(opening, locale.term("open-inner-quote"))
        text = re.sub(rf"{re.escape(closing)}(?!\w)", locale.term("close-inner-quote"), text)
    return f"{opening}{text}{closing[:-1]}{END_QUOTE}{closing[-1:]}"


def finish(text: str, locale: Locale) -> str:
    """Collapse spaces, and put commas and full stops on the locale's side of closing quotes."""
    if END_QUOTE in text:
        text = re.sub(rf"([.?!][{CODES}]*{END_QUOTE}.{_CLOSERS})\.", r"\1", text)
        if locale.options.get("punctuation-in-quote") == "true":
            text = re.sub(rf"([?!][{CODES}]*{END_QUOTE}.{_CLOSERS}),", r"\1", text)
            text = re.sub(rf"([’”]?{END_QUOTE}.{_CLOSERS})([.,]+)", r"\2\1", text)
    return re.sub(f" ([{CODES}]*) +", r" \1", text).strip(" ")
