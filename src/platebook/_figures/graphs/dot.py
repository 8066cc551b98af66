"""Rewrite DOT source line for line: our defaults, a plate's labels, fonts and linked files."""

import re
from html import escape, unescape
from math import ceil
from pathlib import Path

from platebook._base.diagnostics import SourceError
from platebook._figures.context import LABEL_KEY, FigureContext
from platebook._figures.graphs import rich_text
from platebook._figures.graphs.drawing import font_from
from platebook._figures.graphs.rich_text import Line, Run, Style
from platebook._text import shaping
from platebook._text.shaping import Font

_SKIPPED = r"\s+|//[^\n]*|/\*.*?\*/|#[^\n]*"
_STRING = r'"(?:\\.|[^"\\])*"'
_TOKEN = re.compile(
    rf"(?P<skipped>{_SKIPPED})|{_STRING}(?:(?:{_SKIPPED})*+\+(?:{_SKIPPED})*+{_STRING})*"
    rf"|{LABEL_KEY.pattern}|[\d.]+|[\w\x80-\U0010ffff]+|.",
    re.S,
)
_FILE_ATTRIBUTES = {"image", "shapefile"}
_IGNORED = {"imagepath", "fontpath", "stylesheet", "size", "dpi", "resolution", "page", "charset"}
_HTML_TAG = re.compile(r"(?i)<(img|font)\b[^<>]*>")
_HTML_ATTRIBUTE = re.compile(r"""(?i)(\b(src|face)\s*=\s*)("[^"]*"|'[^']*')""")
# A formula is laid out as text of its width: its number in binary, padded, between two bars.
_PLACEHOLDER = re.compile(r"¦([.,]+)·*¦")
_FONT = Font()


class DotSource:
    def __init__(self, text: str, context: FigureContext, scratch: Path):
        self._text, self._context, self._scratch = text, context, scratch
        self._runs: list[Run] = []
        """What each placeholder stands for, by its number."""
        self.images: dict[str, bytes] = {}
        """Each linked picture, by the path of the copy that Graphviz is given to measure."""

    def rewritten(self, defaults: str) -> str:
        parts: list[str] = []
        position, counted, line, depth, previous = 0, 0, 1, 0, ("", "")
        while found := _TOKEN.match(self._text, position):
            token = self._html(position) if found[0] == "<" else found[0]
            line, counted = line + self._text.count("\n", counted, position), position
            position += len(token)
            if found["skipped"]:
                parts.append(token)
                continue
            attribute = _value(previous[0]) if previous[1] == "=" else ""
            try:
                new = self._rewrite(token, attribute)
            except SourceError as error:
                raise SourceError(error.message, error.hint, line + error.line - 1) from None
            previous = (previous[1], new)
            parts.append(new + "\n" * (token.count("\n") - new.count("\n")))
            if token == "{" and not depth:
                if not defaults:
                    message = "bad Graphviz: a figure holds one graph, and this is a second"
                    raise SourceError(message, "give it a figure of its own", line)
                parts.append(defaults)
                defaults = ""
            depth += {"{": 1, "}": -1}.get(token, 0)
        if not previous[1]:
            raise SourceError("this Graphviz graph is empty", "write one: digraph { a -> b }")
        return "".join(parts)

    def _html(self, start: int) -> str:
        depth = 0
        for bracket in re.compile("[<>]").finditer(self._text, start):
            if not (depth := depth + (1 if bracket[0] == "<" else -1)):
                return self._text[start : bracket.end()]
        line = self._text.count("\n", 0, start) + 1
        raise SourceError("bad Graphviz: this HTML label never ends", "match each < with >", line)

    def _rewrite(self, token: str, attribute: str) -> str:
        if token == '"':
            raise SourceError("bad Graphviz: this string never ends", "add its closing quote")
        if attribute in _IGNORED:  # These name other files, or set a page size.
            return '""'
        if attribute in _FILE_ATTRIBUTES:
            return f'"{self._copy(_value(token))}"'
        if attribute == "fontname":
            return f'"{_our_font(_value(token))}"'
        if token.startswith("<"):
            token = self._context.fill(token, lambda label: self._escaped(label, "<BR/>"))
            return _HTML_TAG.sub(self._html_tag, token)
        if LABEL_KEY.fullmatch(token) and attribute:
            token = f'"{token}"'
        if not token.startswith('"'):
            return token
        return self._context.fill(token, lambda label: self._escaped(label, r"\n"))

    def _html_tag(self, found: re.Match[str]) -> str:
        return _HTML_ATTRIBUTE.sub(self._html_attribute, found[0])

    def _html_attribute(self, found: re.Match[str]) -> str:
        value = unescape(found[3][1:-1])
        ours = self._copy(value) if found[2].lower() == "src" else _our_font(value)
        return f'{found[1]}"{escape(ours)}"'

    def _copy(self, name: str) -> str:
        """Copy a linked image to the scratch folder, so that Graphviz opens only our paths."""
        if not name:
            return ""
        data = self._context.read(name)
        suffix = re.sub(r"\W", "", Path(name).suffix)
        (copy := self._scratch / f"{len(self.images)}.{suffix}").write_bytes(data)
        self.images[copy.as_posix()] = data
        return copy.as_posix()

    def _escaped(self, label: str, line_break: str) -> str:
        """Escape a plate's label, so that Graphviz treats none of its characters as markup."""
        lines = rich_text.read_plain(label)
        return line_break.join("".join(map(self._written, line)) for line in lines)

    def _written(self, run: Run) -> str:
        if isinstance(run.content, str):
            # Entities mean the same in plain, record and HTML labels. A backslash would still
            # start an escape once decoded, so a placeholder holds its place.
            return re.sub(r'[\\"&<>{}|\[\]¦]', self._protected, run.content)
        return self._placeholder(run)

    def _protected(self, found: re.Match[str]) -> str:
        return self._placeholder(Run(found[0])) if found[0] in "\\¦" else f"&#{ord(found[0])};"

    def _placeholder(self, run: Run) -> str:
        """Text as wide as `run`, which Graphviz lays out in its place and `read` turns back."""
        code = f"{len(self._runs):b}".translate(str.maketrans("01", ".,"))
        self._runs.append(run)
        lacking = run.width(_FONT) - shaping.width(f"¦{code}¦", _FONT)
        return f"¦{code}{'·' * ceil(lacking / shaping.width('·', _FONT))}¦"

    def read(self, text: str, style: Style) -> list[Line]:
        """The line that a piece of Graphviz's text stands for."""
        runs = []
        for index, part in enumerate(_PLACEHOLDER.split(text)):
            number = int(part.translate(str.maketrans(".,", "01")), 2) if index % 2 else -1
            held = self._runs[number].content if 0 <= number < len(self._runs) else part
            runs.append(Run(held, style))
        return [tuple(runs)]


def _value(token: str) -> str:
    if token.startswith('"'):
        parts = re.findall(rf"(?s){_SKIPPED}|({_STRING})", token)
        return re.sub(r'\\\n|\\(?=")', "", "".join(part[1:-1] for part in parts))
    return token[1:-1] if token.startswith("<") else token


def _our_font(name: str) -> str:
    """A Pango description of the font that will print, for a name such as Helvetica-Bold."""
    styles = re.findall("(?i)bold|italic|oblique", name)
    plain = re.sub("(?i)[-, ]*(bold|italic|oblique)|-roman", "", name)
    family = font_from(plain, 1, None, "").family
    return f"{family},{' '.join(styles)}"
