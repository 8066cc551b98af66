"""Other ways to lay out a diagram that would print too small."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from platebook._figures.mermaid.config import Config
from platebook._figures.mermaid.source import FLOWCHARTS, diagram_kind


@dataclass(frozen=True)
class Variant:
    source: str
    change: Config = field(default_factory=dict)
    label_width: int = 10_000
    """In pixels. A longer label wraps, whatever the configuration says."""


_GRAPH = [({"flowchart": {"nodeSpacing": 16, "rankSpacing": 28, "padding": 6}}, 110)]
_SEQUENCE = {"sequence": {"width": 70, "actorMargin": 14}}
_C4 = {"c4": {"c4ShapeMargin": 30, "c4ShapePadding": 10, "width": 170}}
_COMPACT: dict[str, list[tuple[Config, int]]] = {
    **dict.fromkeys(FLOWCHARTS, _GRAPH),
    **{kind: [({}, 110)] for kind in ("stateDiagram", "stateDiagram-v2")},
    "classDiagram": [({"class": {"nodeSpacing": 16, "hideEmptyMembersBox": True}}, 10_000)],
    "sequenceDiagram": [(_SEQUENCE, 170), (_SEQUENCE, 90)],
    "kanban": [({"kanban": {"sectionWidth": 130}}, 100)],
    "journey": [
        ({"journey": {"width": 100, "taskMargin": 12, "diagramMarginX": 12, "height": 80}}, 88)
    ],
    **{
        f"C4{level}": [(_C4, 10_000)]
        for level in ("Context", "Container", "Component", "Dynamic", "Deployment")
    },
}
_BY_STATEMENT = ("stateDiagram", "classDiagram", "erDiagram", "requirementDiagram")
_TURNED = {"LR": "TB", "RL": "TB", "TB": "LR", "TD": "LR", "BT": "LR"}
_DIRECTION = r"\b(LR|RL|TB|TD|BT)\b"


def variants(source: str) -> Iterator[Variant]:
    """Other layouts to try, starting with those that differ least from the author's."""
    kind, body = diagram_kind(source)
    compact = _COMPACT.get(kind, [])
    yield from (Variant(source, *change) for change in compact)
    if turned := _turned(source, kind, body):
        yield Variant(turned)
        yield from (Variant(turned, *change) for change in compact)


def _turned(source: str, kind: str, body: int) -> str | None:
    """The source with its direction swapped between across and down, or None if it has none."""
    start = source.rindex(kind, 0, body)
    stated = re.search(_DIRECTION, source[start:body])
    if kind in FLOWCHARTS:
        header = f"{kind} {_TURNED[stated[0] if stated else 'TB']}"
    elif kind == "timeline":
        header = "timeline LR" if stated and stated[0] != "LR" else "timeline TD"
    elif kind == "gitGraph":
        header = f"gitGraph {_TURNED[stated[0] if stated else 'LR']}:"
    elif kind.startswith(_BY_STATEMENT):
        for found in re.finditer(rf"(?m)^[ \t]*direction +{_DIRECTION}", source):
            if source.count("{", body, found.start()) <= source.count("}", body, found.start()):
                return source[: found.start(1)] + _TURNED[found[1]] + source[found.end() :]
        return f"{source}\ndirection LR\n"
    else:
        return None
    return source[:start] + header + source[body:]
