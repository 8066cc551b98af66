"""The HTML element of each node that needs nothing but a tag and attributes."""

from platebook._model import prose

Attributes = dict[str, object]

_TAGS: dict[type[prose.Container], str] = {
    prose.Paragraph: "p", prose.Division: "div", prose.Quote: "blockquote", prose.Rule: "hr",
    prose.DefinitionList: "dl", prose.DefinedTerm: "dt", prose.Definition: "dd",
    prose.Caption: "caption", prose.Code: "code", prose.LineBreak: "br",
}  # fmt: skip
_SPAN_TAGS = {
    "emphasis": "em", "strong": "strong", "bold": "b", "italic": "i", "deleted": "del",
    "inserted": "ins", "struck": "s", "underlined": "u", "marked": "mark", "small": "small",
    "subscript": "sub", "superscript": "sup", "keyboard": "kbd", "": "span",
}  # fmt: skip


def element_of(node: prose.Container) -> tuple[str, Attributes]:
    tag, attributes = _own_element(node)
    if isinstance(node, prose.Block) and node.align:
        attributes["class"] = node.align
    return tag, {name: value for name, value in attributes.items() if value not in (None, "")}


def _own_element(node: prose.Container) -> tuple[str, Attributes]:
    match node:
        case prose.Span():
            return _SPAN_TAGS[node.style], {}
        case prose.Link():
            return "a", {"href": node.url}
        case prose.RemotePicture():
            return "span", {"class": "absent"}
        case prose.List():
            return "ol" if node.ordered else "ul", {"start": node.start}
        case prose.Item():
            return "li", {"class": "task" * node.task}
        case prose.Table(data_columns=columns):
            return "table", {"class": "sheet" * bool(columns) + " wide-sheet" * (columns > 4)}
        case prose.RowGroup():
            return f"t{node.kind}", {}
        case prose.Row():
            return "tr", {"class": "subhead" * node.subheading}
        case prose.Cell():
            return "th" if node.header else "td", {"colspan": node.colspan, "rowspan": node.rowspan}
    return _TAGS[type(node)], {}
