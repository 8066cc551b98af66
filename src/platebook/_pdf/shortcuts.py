"""Work that WeasyPrint can be spared without changing a page. Runs in workers."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

# Computing one of these also records or mends something else.
_ENTANGLED = ("display", "float", "page", "position", "text_decoration_")


@cache
def take_shortcuts() -> None:
    _leave_fonts_out()
    _hasten_unset_properties()
    _mend_two_caches()
    _describe_fonts_once()
    _reuse_cells_in_columns()


def _leave_fonts_out() -> None:
    """Binding embeds each face once, so no section needs subsets of its own."""
    import pydyf
    import weasyprint.pdf

    weasyprint.pdf.build_fonts_dictionary = lambda *_: pydyf.Dictionary()


def _hasten_unset_properties() -> None:
    """No rule sets most properties of an element, and finding that out is a fifth of layout."""
    from weasyprint import css

    def spellings(key: str) -> frozenset[str]:
        logical = css.PHYSICAL_FUNCTIONS.get(key)
        others = [logical(block="ttb", inline=way) for way in ("ltr", "rtl")] if logical else []
        return frozenset([key, *others])

    compute, inherited, initial = css.ComputedStyle.__missing__, css.INHERITED, css.INITIAL_VALUES
    simple = {
        key: spellings(key)
        for key in initial
        if (key in inherited or key not in css.INITIAL_NOT_COMPUTED)
        and not key.startswith(_ENTANGLED)
    }

    def look_up(style: Any, key: str) -> Any:
        names, parent = simple.get(key), style.parent_style
        if names is None or parent is None or not style.cascaded.keys().isdisjoint(names):
            return compute(style, key)
        value = style[key] = parent[key] if key in inherited else initial[key]
        return value

    css.ComputedStyle.__missing__ = look_up


def _mend_two_caches() -> None:
    """pydyf lists every page again for each tag, and tinyhtml5 never finds a pattern again."""
    import pydyf
    from tinyhtml5 import inputstream

    listed = pydyf.PDF.page_references.fget

    def page_references(pdf: Any) -> Any:
        if len(getattr(pdf, "listed_pages", ())) != pdf.pages["Count"]:
            pdf.listed_pages = listed(pdf)
        return getattr(pdf, "listed_pages", ())

    class Patterns(dict[tuple[Any, bool], re.Pattern[str]]):
        def __missing__(self, key: tuple[Any, bool]) -> re.Pattern[str]:
            characters, opposite = key
            self[key] = re.compile(f"[{'' if opposite else '^'}{re.escape(''.join(characters))}]+")
            return self[key]

    pydyf.PDF.page_references = property(page_references)
    inputstream.characters_until_regex = Patterns()


def _describe_fonts_once() -> None:
    """Many boxes share a style, and its font is described anew for each of their lines."""
    from weasyprint.text import line_break

    def once(describe: Callable[..., Any]) -> Callable[..., Any]:
        def recall(style: Any, *rest: Any, **more: Any) -> Any:
            key, known = (describe, *rest, *more.items()), vars(style).setdefault("described", {})
            if key not in known:
                known[key] = describe(style, *rest, **more)
            return known[key]

        return recall

    line_break.get_font_description = once(line_break.get_font_description)
    line_break._font_style_cache_key = once(line_break._font_style_cache_key)


def _reuse_cells_in_columns() -> None:
    """Balancing columns lays each row of the contents out about four times, always alike."""
    from weasyprint.formatting_structure.boxes import InlineBox, LineBox, TextBox
    from weasyprint.layout import inline

    lay_out = inline.inline_block_box_layout

    def reuse(context: Any, box: Any, x: float, skip: Any, block: Any, *placeholders: Any) -> Any:
        inside = list(box.descendants())[1:] if context.in_column and skip is None else []
        plain = (type(b) in (LineBox, InlineBox, TextBox) and b.is_in_normal_flow() for b in inside)
        if not (inside and all(plain)):
            return lay_out(context, box, x, skip, block, *placeholders)
        setting = (x, block.width, block.height, [getattr(b, "text", "") for b in inside])
        if getattr(box, "last_setting", None) != setting:
            box.last_layout = lay_out(context, box, x, skip, block, *placeholders)
            box.last_setting = setting
        return box.last_layout.deepcopy()

    inline.inline_block_box_layout = reuse
