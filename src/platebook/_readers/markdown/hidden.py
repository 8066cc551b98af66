"""Remove the HTML that a browser would not show."""

import re
from collections.abc import Iterator
from contextlib import suppress

from platebook._readers.markdown.html import HIDING_STYLE, Html
from platebook._text.macros import only_defines

_SHOWING_STYLE = re.compile(r"display\s*:\s*(?!none)\w", re.IGNORECASE)


def remove_hidden(body: Html) -> bool:
    """Returns whether any content was removed. Its ids and TeX macros are kept."""
    marked = body.xpath(".//*[@hidden]|.//template|.//input[@type='hidden']")
    styled = (e for e in body.xpath(".//*[@style]") if HIDING_STYLE.search(e.get("style")))
    removed = False
    for element in (*marked, *styled, *_hidden_by_style_sheets(body)):
        if body not in element.iterancestors():
            continue
        removed |= bool(element.text_content().strip() or list(element.iter("img")))
        for inner in list(element.iter("*")):
            if inner.get("data-math") and only_defines(inner.get("data-tex", "")):
                inner.tail = None
                element.addprevious(inner)
            elif inner.get("id"):
                element.addprevious(body.makeelement("a", {"name": inner.get("id")}))
        if element.getparent() is not None:
            _remove(element)
    return removed


def _remove(element: Html) -> None:
    parent = element.getparent()
    element.drop_tree()
    if parent.tag in {"p", "li"} and not len(parent) and not (parent.text or "").strip():
        parent.drop_tree()


def _hidden_by_style_sheets(body: Html) -> Iterator[Html]:
    """The elements that the page's `<style>` hides. The last matching rule wins."""
    sheets = "\n".join(body.xpath(".//style/text()"))
    if not HIDING_STYLE.search(sheets):
        return
    import cssselect2
    import tinycss2

    matcher = cssselect2.Matcher()
    rules = tinycss2.parse_stylesheet(sheets, skip_comments=True, skip_whitespace=True)
    for rule in rules:
        if rule.type == "at-rule" and rule.content and "print" in tinycss2.serialize(rule.prelude):
            rules += tinycss2.parse_rule_list(rule.content, True, True)
        elif rule.type == "qualified-rule":
            style = tinycss2.serialize(rule.content)
            if (hides := bool(HIDING_STYLE.search(style))) or _SHOWING_STYLE.search(style):
                with suppress(cssselect2.SelectorError):
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        matcher.add_selector(selector, hides)
    for sheet in body.findall(".//style"):
        sheet.drop_tree()  # It has done its work, so it needs no warning.
    for wrapper in cssselect2.ElementWrapper.from_html_root(body).iter_subtree():
        verdicts = [hides for *_, pseudo, hides in matcher.match(wrapper) if not pseudo]
        own_style = wrapper.etree_element.get("style", "")
        if verdicts and verdicts[-1] and not _SHOWING_STYLE.search(own_style):
            yield wrapper.etree_element
