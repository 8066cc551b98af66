"""Resolve style sheets, `style` attributes and variables into presentation attributes."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import cssselect2
import tinycss2

from platebook._figures.svg import tree, values
from platebook._figures.svg.tree import Drawing, Element, name_of
from platebook._figures.svg.units import resolve_units, resolved

Declaration = tuple[str, str, bool]
"""A property, its value, and whether it is important."""

_PAINTS = {"fill", "stroke", "color", "stop-color", "flood-color", "background-color"}
_PRESENTATION = _PAINTS | {
    *("fill-opacity", "fill-rule", "stroke-width", "stroke-opacity", "stroke-dasharray"),
    *("stroke-dashoffset", "stroke-linecap", "stroke-linejoin", "stroke-miterlimit"),
    *("opacity", "stop-opacity", "flood-opacity", "paint-order", "vector-effect", "overflow"),
    *("display", "visibility", "clip-path", "clip-rule", "mask", "mask-type", "filter"),
    *("marker-start", "marker-mid", "marker-end", "transform", "transform-origin"),
    *("font-family", "font-size", "font-style", "font-weight", "font-variant", "direction"),
    *("text-anchor", "text-decoration", "text-transform", "white-space", "writing-mode"),
    *("letter-spacing", "word-spacing", "dominant-baseline", "alignment-baseline"),
    *("transform-box", "baseline-shift", "color-interpolation-filters", "image-rendering"),
}
_LAYOUT = values.MARGINS_AND_PADDING | {
    *("text-align", "line-height", "align-items", "justify-content", "vertical-align"),
    *("width", "height", "max-width"),
}
_GEOMETRY = {
    "rect": {"x", "y", "width", "height", "rx", "ry"},
    "circle": {"cx", "cy", "r"},
    "ellipse": {"cx", "cy", "rx", "ry"},
}
_ONLY_AS_STYLE = ("mix-blend-mode", "isolation", "font-kerning")
_PLAIN_SIZE = re.compile(r"[0-9]{1,4}(\.[0-9]{1,4})?")
_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MEDIA = re.compile(r"(only )?(all|screen)?( and )?(\(prefers-color-scheme: ?light\))?")
_EXOTIC_COLOR = re.compile(r"(?!rgb|hsl)[a-z-]+\(")
_MAX_RULE_DEPTH = 8
_MOST_DIGITS = 400
# What a browser's own style sheet gives the HTML in labels.
_HTML_DEFAULTS = {
    **dict.fromkeys(("b", "strong", "th"), "font-weight:700"),
    **dict.fromkeys(("i", "em", "cite", "var"), "font-style:italic"),
    **dict.fromkeys(("code", "tt", "kbd"), "font-family:monospace"),
    **dict.fromkeys(("s", "strike", "del"), "text-decoration:line-through"),
    **dict.fromkeys(("ul", "ol"), "margin:1em 0;padding-left:40px"),
    **dict.fromkeys(("style", "script", "annotation"), "display:none"),
    "u": "text-decoration:underline",
    "p": "margin:1em 0",
    "pre": "font-family:monospace;white-space:pre;margin:1em 0",
    "hr": "margin:.5em 0",
    "blockquote": "margin:1em 40px",
    "center": "text-align:center",
    "small": "font-size:smaller",
    "sub": "font-size:smaller;vertical-align:sub",
    "sup": "font-size:smaller;vertical-align:super",
    "h1": "font-size:2em;font-weight:700;margin:.67em 0",
    "h2": "font-size:1.5em;font-weight:700;margin:.83em 0",
    "h3": "font-size:1.17em;font-weight:700;margin:1em 0",
    "h4": "font-weight:700;margin:1.33em 0",
}
_HTML_SIZES = {"1": "10", "2": "13", "3": "16", "4": "18", "5": "24", "6": "32", "7": "48"}
_HTML_ATTRIBUTES = {"face": "font-family", "align": "text-align", "bgcolor": "background-color"}


def resolve_styles(drawing: Drawing) -> None:
    _resolve(drawing, drawing.root, _matches(drawing), {}, tree.DEFAULT_FONT_SIZE, in_html=False)
    if "font-size" not in drawing.root.attrib:  # Typst's default is not a browser's.
        drawing.root.set("font-size", tree.written(tree.DEFAULT_FONT_SIZE))


def _matches(drawing: Drawing) -> dict[Element, list[Declaration]]:
    """What the style sheets declare for each element, weakest first."""
    matcher = cssselect2.Matcher()
    sheets = list(drawing.root.iter("{*}style"))
    for sheet in sheets:
        for rule in _rules(_shortened(sheet.text or ""), sheet, drawing):
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except (cssselect2.SelectorError, RecursionError, SyntaxError):
                continue  # As in a browser, a rule with an unknown selector is skipped.
            declarations = _declarations(values.serialized(rule.content))
            for selector in selectors:
                if selector.pseudo_element is None:
                    matcher.add_selector(selector, declarations)
    nodes = cssselect2.ElementWrapper.from_xml_root(drawing.root).iter_subtree() if sheets else ()
    return {n.etree_element: [d for *_, found in matcher.match(n) for d in found] for n in nodes}


def _rules(source: Any, sheet: Element, drawing: Drawing, depth: int = 0) -> Iterator[Any]:
    for rule in tinycss2.parse_stylesheet(source, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule":
            condition = values.serialized(rule.prelude).lower()
            if rule.lower_at_keyword == "import" and "font" not in condition:
                message = f"the style sheet {condition[:80]} is not read"
                drawing.lost(sheet, message, "copy its rules into the SVG")
            elif rule.content and depth < _MAX_RULE_DEPTH and _holds(rule, condition):
                yield from _rules(rule.content, sheet, drawing, depth + 1)


def _holds(rule: Any, condition: str) -> bool:
    """Whether the condition of an at-rule is true on a light screen."""
    if rule.lower_at_keyword == "media":
        return any(_MEDIA.fullmatch(query.strip()) for query in condition.split(","))
    return rule.lower_at_keyword in {"supports", "layer"} and not condition.startswith("not")


def _shortened(css: str) -> str:
    """Truncate any number that has more digits than Python will convert."""
    return css if len(css) <= _MOST_DIGITS else re.sub(rf"(\d{{{_MOST_DIGITS}}})\d+", r"\1", css)


@lru_cache(maxsize=4096)
def _declarations(block: str) -> tuple[Declaration, ...]:
    return tuple(
        (
            item.name if item.name.startswith("--") else item.lower_name,
            _CONTROL.sub("", values.serialized(item.value)),
            item.important,
        )
        for item in tinycss2.parse_blocks_contents(_shortened(block), skip_comments=True)
        if item.type == "declaration"
    )


def _resolve(
    drawing: Drawing,
    element: Element,
    matches: Mapping[Element, list[Declaration]],
    variables: Mapping[str, str],
    size: float,
    in_html: bool,
) -> None:
    declared = _cascade(element, matches.get(element, []), in_html)
    if own := {name: value for name, value in declared if name.startswith("--")}:
        variables = {**variables, **own}
    parent_size = size
    for shorthand, text in declared:
        filled = None if shorthand.startswith("--") else values.substitute(text, variables)
        for name, value in values.longhands(shorthand, filled or "inherit"):
            if _takes(element, name, in_html):
                _apply(drawing, element, name, value, parent_size)
    resolve_units(element)
    size = float(element.get("font-size", size))
    html = in_html or name_of(element) == "foreignObject"
    for child in element:
        _resolve(drawing, child, matches, variables, size, html)


def _cascade(element: Element, matched: list[Declaration], in_html: bool) -> list[tuple[str, str]]:
    """An element's declarations, weakest first. Attributes that need rewriting are removed."""
    attributes = [
        (str(name), _shortened(str(value)))
        for name, value in element.items()
        if name in _PRESENTATION and not _is_plain(str(name), str(value))
    ]
    declared = [*matched, *_declarations(element.get("style", ""))]
    tree.discard(element, "style", *(name for name, _ in attributes))
    if in_html:
        defaults = _declarations(_HTML_DEFAULTS.get(name_of(element), ""))
        attributes += [(name, value) for name, value, _ in defaults]
        if size := _HTML_SIZES.get(element.get("size", "")):
            attributes.append(("font-size", size))
        attributes += [(n, v) for old, n in _HTML_ATTRIBUTES.items() if (v := element.get(old))]
    return attributes + [(name, value) for name, value, _ in sorted(declared, key=lambda d: d[2])]


def _is_plain(name: str, value: str) -> bool:
    """Whether an attribute would be written back just as it is."""
    if "var(" in value or value == "inherit":
        return False
    if name in _PAINTS:
        return len(value) <= _MOST_DIGITS and values.paint(value) == value
    return name != "font-size" or _PLAIN_SIZE.fullmatch(value) is not None


def _takes(element: Element, name: str, in_html: bool) -> bool:
    """Whether this CSS property applies to the element."""
    if name in _PRESENTATION or name in _ONLY_AS_STYLE:
        return True
    if in_html or name_of(element) == "foreignObject":
        return name in _LAYOUT
    return name in _GEOMETRY.get(name_of(element), ())


def _apply(drawing: Drawing, element: Element, name: str, value: str, parent_size: float) -> None:
    """Set one property. An invalid value leaves the one before it, as in a browser."""
    if value in {"inherit", "unset", "revert"} or (value == "initial" and name not in _PAINTS):
        tree.discard(element, name)
    elif name in _PAINTS:
        if paint := values.paint(value):
            element.set(name, paint)
        elif _EXOTIC_COLOR.match(value):
            drawing.lost(
                element, f"the color {value[:60]!r} is not understood", "write it as rgb()"
            )
    elif name == "font-size":
        if (size := values.absolute_size(resolved(value, name, element), parent_size)) is not None:
            element.set(name, tree.written(size))
    elif name in _ONLY_AS_STYLE:
        if re.fullmatch("[a-z-]+", value):
            element.set("style", f"{element.get('style', '')}{name}:{value};")
    else:
        element.set(name, value)
