"""Prepare a diagram's source for the engine, line for line, so that errors keep their places."""

import re
from dataclasses import dataclass

from platebook._base.diagnostics import SourceError
from platebook._figures.context import LABEL_KEY
from platebook._figures.mermaid.config import DIRECTIVE, FRONT_MATTER, Config
from platebook._figures.mermaid.flowchart import Flowchart
from platebook._figures.mermaid.pictures import Pictures
from platebook._figures.mermaid.placeholders import Placeholders

FLOWCHARTS = {"graph", "flowchart", "flowchart-elk", "swimlane-beta"}
_KEY_BUT_NO_HEXAGON = re.compile(rf"(?<!\w){LABEL_KEY.pattern}")
_WITH_HEXAGONS = {"mindmap", "block", "block-beta", "kanban"}
_TEXT = r"(?P<label>(?:[&#]\w+;|\$\$.+?\$\$|[^;\n])+)"
_STATE_LABEL = (
    r'(?m)^[ \t]*(?:state +"(?=.*" +as )|(?!class|style|acc[TD])(?:[^:\n"]|:::)+(?<!:):(?!:))'
    r'(?P<label>(?<=")[^"\n]+|[^\n]+)'
)
# Where other diagrams have whole labels, and the width in pixels at which those wrap.
_LABELS = {
    "sequenceDiagram": (
        r"(?im)(?:^|;)[ \t]*(?:(?:create )?(?:participant|actor) [^\n;]*? as "
        r"|(?:loop|alt|else|opt|par|and|critical|option|break) "
        r"|(?:note |(?!title\b|accTitle|accDescr|links? |properties |details |\s)[^\n:;]*-)"
        r"[^\n:;]*:"
        rf"(?:[ ]*(?P<mode>(?:no)?wrap):)?){_TEXT}",
        380,
    ),
    **dict.fromkeys(("stateDiagram", "stateDiagram-v2"), (_STATE_LABEL, 190)),
    "journey": (r"(?m)^[ \t]*(?!title |acc[TD]|\s)(?:section )?(?P<label>[^:\n]+)", 136),
    "kanban": (r'(?m)^[^\[\n]*\[(?!"`)"?(?P<label>[^\]"\n]+)', 170),
    "timeline": (
        r"(?m)(?:^[ \t]*(?!title |section |acc[TD]|\s)|:[ \t])"
        r"(?P<label>[^:\s](?:[^:\n]|:(?!\s))*)",
        150,
    ),
}


@dataclass(frozen=True)
class Repair:
    """A slip whose intent is plain. It is tried only on a line that the engine has refused."""

    pattern: str
    fix: str
    cause: str
    kinds: frozenset[str] = frozenset(FLOWCHARTS)


_OUTSIDE_LABELS = r"""(?=(?:[^"\[\](){}|]|"[^"]*"|\[.*?\]|\(.*?\)|\{.*?\}|\|[^|]*\|)*$)"""
_WARDLEY = frozenset({"wardley-beta"})
_REPAIRS = (
    Repair(rf"(?<=\S)\s+(%%|//){_OUTSIDE_LABELS}.*", "", "a comment needs a line of its own"),
    Repair(rf"(?<![-=.<])(->|→|—>|–>)(?!>){_OUTSIDE_LABELS}", "-->", "an arrow has two hyphens"),
    Repair(r"([->]\s*\|[^|]*\|)>", r"\1", "a link's label ends with a bar alone"),
    Repair(
        r"(?<=[^;]);(?=.*\S)(?<!#\d\d;)",
        "#59;",
        "a semicolon ends a message",
        frozenset({"sequenceDiagram"}),
    ),
    Repair(r"(?<=\])\s+#.*", "", "a comment needs a line of its own", _WARDLEY),
    Repair(r"( \(.*\))( label \[.*\])", r"\2\1", "`label` comes first", _WARDLEY),
)


def diagram_kind(source: str) -> tuple[str, int]:
    """The word that opens the diagram, and the position after its line or statement."""
    front = FRONT_MATTER.match(source)
    header = re.compile(r"([^\s;:]+)[^\n;]*").search(
        _without_comments(source), front.end() if front else 0
    )
    if header is None:
        raise SourceError("this Mermaid diagram is empty", "start it with a type: flowchart LR")
    return header[1], header.end()


def prepared(
    source: str, placeholders: Placeholders, pictures: Pictures, config: Config, label_width: int
) -> str:
    kind, body = diagram_kind(source)
    source = _without_comments(source)
    source = pictures.rewritten(source, body, "flowchart" if kind in FLOWCHARTS else kind)
    if kind in FLOWCHARTS:
        limit = config["flowchart"]["wrappingWidth"]
        limit = limit if isinstance(limit, int | float) else 200
        source = Flowchart(source, placeholders, min(limit, label_width)).rewritten(body)
    elif kind in _LABELS:
        where, width = _LABELS[kind]
        source = _replace_labels(source, body, placeholders, where, min(width, label_width))
    elif kind.startswith("sankey"):  # A blanked comment would be read as a row of data.
        source = re.sub(r"(?m)^[ \t]+$", "", source)
    return placeholders.inline(source, _KEY_BUT_NO_HEXAGON if kind in _WITH_HEXAGONS else LABEL_KEY)


def _replace_labels(
    source: str, body: int, placeholders: Placeholders, where: str, limit: int
) -> str:
    def replace(found: re.Match[str]) -> str:
        if found.start() < body or not found["label"].strip():
            return found[0]
        line = source.count("\n", 0, found.start()) + 1
        mode = found.groupdict().get("mode")
        room = {"wrap": limit / 2, "nowrap": float("inf")}.get(mode or "", limit)
        lead = source[found.start() : found.start("mode" if mode else "label")]
        lead += " " * found["label"].startswith(" ")
        return lead + placeholders.label(found["label"], line, room) + " " * found[0].endswith(" ")

    return re.sub(where, replace, source)


def _without_comments(source: str) -> str:
    """Blank comments and directives out. The engine gets the configuration separately."""
    for pattern in (DIRECTIVE, re.compile(r"(?m)^[ \t]*%%.*")):
        source = pattern.sub(lambda found: re.sub(r".", " ", found[0]), source)
    return source


def repaired(source: str, line: int) -> tuple[str, str] | None:
    """The source after the first repair that applies to this line, and what was wrong."""
    kind, _ = diagram_kind(source)
    lines = source.split("\n")
    for repair in _REPAIRS:
        fixed = re.sub(repair.pattern, repair.fix, lines[line - 1])
        if kind in repair.kinds and fixed != lines[line - 1]:
            return "\n".join([*lines[: line - 1], fixed, *lines[line:]]), repair.cause
    return None
