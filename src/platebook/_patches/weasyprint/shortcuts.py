"""Work that WeasyPrint can be spared without changing a page."""

import re
from typing import Any

import pydyf
import weasyprint.pdf
from tinyhtml5 import inputstream
from weasyprint import css
from weasyprint.formatting_structure.boxes import InlineBox, LineBox, TextBox
from weasyprint.layout import inline
from weasyprint.text import line_break

from platebook._patches.weasyprint import replaces

# Computing one of these properties has side effects, so WeasyPrint must do it.
_WITH_SIDE_EFFECTS = ("display", "float", "page", "position", "text_decoration_")


def _spellings(key: str) -> frozenset[str]:
    """The names that can set a property, such as margin-left and margin-inline-start."""
    logical = css.PHYSICAL_FUNCTIONS.get(key)
    others = [logical(block="ttb", inline=way) for way in ("ltr", "rtl")] if logical else []
    return frozenset([key, *others])


_SIMPLE_PROPERTIES = {
    key: _spellings(key)
    for key in css.INITIAL_VALUES
    if (key in css.INHERITED or key not in css.INITIAL_NOT_COMPUTED)
    and not key.startswith(_WITH_SIDE_EFFECTS)
}
_compute_property, _list_pages = css.ComputedStyle.__missing__, pydyf.PDF.page_references.fget


def _look_up_property(style: Any, key: str) -> Any:
    """No rule sets most properties of an element, and finding that out is a fifth of layout."""
    names, parent = _SIMPLE_PROPERTIES.get(key), style.parent_style
    if names is None or parent is None or not style.cascaded.keys().isdisjoint(names):
        return _compute_property(style, key)
    value = style[key] = parent[key] if key in css.INHERITED else css.INITIAL_VALUES[key]
    return value


def _page_references(pdf: Any) -> Any:
    """pydyf would list every page again for each tag."""
    if len(getattr(pdf, "listed_pages", ())) != pdf.pages["Count"]:
        pdf.listed_pages = _list_pages(pdf)
    return getattr(pdf, "listed_pages", ())


class _Patterns(dict[tuple[Any, bool], re.Pattern[str]]):
    """Replaces a cache of tinyhtml5's, which stores each pattern under the wrong key."""

    def __missing__(self, key: tuple[Any, bool]) -> re.Pattern[str]:
        characters, opposite = key
        self[key] = re.compile(f"[{'' if opposite else '^'}{re.escape(''.join(characters))}]+")
        return self[key]


css.ComputedStyle.__missing__ = _look_up_property
pydyf.PDF.page_references = property(_page_references)
inputstream.characters_until_regex = _Patterns()
# The book gets one subset of each face when it is merged, so no section needs its own.
weasyprint.pdf.build_fonts_dictionary = lambda *_: pydyf.Dictionary()


def _once_per_style(describe: Any, style: Any, *rest: Any, **more: Any) -> Any:
    """Many boxes share a style, and its font would be described anew for each of their lines."""
    key, known = (describe, *rest, *more.items()), vars(style).setdefault("described", {})
    if key not in known:
        known[key] = describe(style, *rest, **more)
    return known[key]


replaces(line_break, "get_font_description")(_once_per_style)
replaces(line_break, "_font_style_cache_key")(_once_per_style)


@replaces(inline, "inline_block_box_layout")
def _reuse(lay_out: Any, ctx: Any, box: Any, x: float, skip: Any, block: Any, *rest: Any) -> Any:
    """Balancing columns lays out each row of the contents about four times, always alike."""
    inside = list(box.descendants())[1:] if ctx.in_column and skip is None else []
    plain = (type(b) in (LineBox, InlineBox, TextBox) and b.is_in_normal_flow() for b in inside)
    if not (inside and all(plain)):
        return lay_out(ctx, box, x, skip, block, *rest)
    setting = (x, block.width, block.height, [getattr(b, "text", "") for b in inside])
    if getattr(box, "last_setting", None) != setting:
        box.last_layout = lay_out(ctx, box, x, skip, block, *rest)
        box.last_setting = setting
    return box.last_layout.deepcopy()
