"""Our theme as Mermaid configuration. The author's own settings override it."""

import re
from typing import Any

import yaml

from platebook._base.diagnostics import SourceError
from platebook._text.faces import SANS
from platebook._text.palette import WHITE, palette
from platebook._text.shaping import Font

Config = dict[str, Any]

# Mermaid's fixed lengths, and those in authors' styles, are meant for text of 16 pixels.
FONT = Font(SANS, 16)
POINTS_PER_PIXEL = 8.75 / FONT.size
FRONT_MATTER = re.compile(r"\A\s*^([ \t]*)---[ \t]*\n(.*?\n)\1---[ \t]*$", re.S | re.M)
DIRECTIVE = re.compile(r"%%\{(.*?)\}%%", re.S)


def _series(name: str, colors: list[str], count: int, first: int = 0) -> dict[str, str]:
    return {f"{name}{first + index}": colors[index % len(colors)] for index in range(count)}


def _colors(kind: str) -> Config:
    """The palette as Mermaid's theme variables."""
    theme = palette()
    ink, muted, rule, panel = theme.ink, theme.muted, theme.rule, theme.panel
    accent, negative = theme.roles["accent"], theme.roles["negative"]
    fills, strokes = [r.fill for r in theme.series], [r.stroke for r in theme.series]
    return {
        **dict.fromkeys(("primaryColor", "background", "edgeLabelBackground"), WHITE),
        **dict.fromkeys(("tertiaryColor", "noteBkgColor", "labelBoxBkgColor"), panel),
        **dict.fromkeys(("primaryBorderColor", "lineColor", "signalColor"), muted),
        **dict.fromkeys(("secondaryBorderColor", "activationBorderColor"), muted),
        **dict.fromkeys(("tertiaryBorderColor", "noteBorderColor", "actorLineColor"), rule),
        **dict.fromkeys(("primaryTextColor", "secondaryTextColor", "tertiaryTextColor"), ink),
        **dict.fromkeys(("textColor", "noteTextColor", "titleColor"), ink),
        **dict.fromkeys(("secondaryColor", "activationBkgColor"), theme.roles["quiet"].fill),
        **dict.fromkeys(("taskBkgColor", "quadrant1Fill", "quadrant3Fill"), panel),
        **{"taskBorderColor": muted, "gridColor": rule, "sequenceNumberColor": WHITE},
        **{"activeTaskBkgColor": accent.fill, "activeTaskBorderColor": accent.stroke},
        **{"critBkgColor": negative.fill, "critBorderColor": negative.stroke},
        # A radar chart draws lines, not areas, in the series colors.
        **_series("cScale", strokes if kind == "radar-beta" else fills, 12),
        **_series("cScaleInv", strokes, 12),
        **_series("cScaleLabel", [ink], 12),
        **_series("fillType", fills, 8),
        **_series("pie", fills, 12, first=1),
        **_series("git", strokes, 8),
        **_series("gitBranchLabel", [WHITE], 8),
        **_series("venn", strokes, 8, first=1),
        **{"pieOpacity": "1", "pieStrokeColor": muted, "pieOuterStrokeColor": muted},
        **{"pieStrokeWidth": "1px", "pieOuterStrokeWidth": "1px", "quadrantPointFill": ink},
        "xyChart": {"plotColorPalette": ",".join(strokes)},
    }


_LINES = """
.node rect,.node circle,.node ellipse,.node polygon,.node path{stroke-width:1.4px}
.edge-thickness-normal,.messageLine0,.messageLine1,rect.actor{stroke-width:1.4px}
.edge-thickness-thick{stroke-width:3px} .edge-thickness-invisible{stroke-width:0}
.edge-pattern-dotted,.messageLine1{stroke-dasharray:6,4}
.actor-line,.loopLine{stroke-width:1.2px}
.edgeLabel rect,.edgeLabel .label rect{opacity:1}
.grid .tick line{stroke-opacity:0.25} .grid .tick text{font-size:14px}
.cluster-label text{font-weight:600} text.actor{font-weight:700!important}
"""
_SHAPES = ("rect", "circle", "ellipse", "polygon", "path")
_LAYOUT: Config = {
    "look": "classic",
    "fontFamily": "sans-serif",
    "themeVariables": {
        **{"fontFamily": "sans-serif", "fontSize": "16px", "useGradient": False},
        **dict.fromkeys(("commitLabelFontSize", "tagLabelFontSize"), "13px"),
    },
    "flowchart": {
        **{"padding": 10, "nodeSpacing": 28, "rankSpacing": 40, "minNodeWidth": 0},
        **{"wrappingWidth": 240, "subGraphTitleMargin": {"top": 5, "bottom": 5}},
    },
    "state": {"minNodeWidth": 0},
    "sequence": {"mirrorActors": False, "width": 110, "height": 42, "actorMargin": 36},
    "journey": {"textPlacement": "tspan", "height": 60, "titleFontSize": "20px"},
    "gantt": {"todayMarker": "off", "useWidth": 860, "fontSize": 14, "sectionFontSize": 14},
}


def configuration(source: str, kind: str) -> Config:
    own = authors_config(source)
    ours = _LAYOUT | ({} if kind == "mindmap" else {"layout": "dagre"})
    if kind == "erDiagram":  # It borrows the flowchart's spacing, and its line ends need more.
        ours = merged(ours, {"flowchart": {"nodeSpacing": 60, "rankSpacing": 80}})
    if "theme" not in own:
        ours = merged(ours, {"theme": "base", "themeVariables": _colors(kind)})
    if re.search(r"(?m)^\s*(create )?(actor |participant .*@\{)", source):
        ours = merged(ours, {"sequence": {"height": 65}})  # A stick figure needs more room.
    # Labels in HTML would need a browser to set them.
    fixed = {"htmlLabels": False, "flowchart": {"htmlLabels": False}}
    return merged(merged(ours, own), fixed)


def style_sheet(source: str) -> str:
    """Our CSS. It overrides Mermaid's by coming later, and yields to the author's `!important`."""
    own, theme = authors_config(source), palette()
    lines = _LINES + f".sections .cluster rect{{fill:{theme.panel};stroke:{theme.rule}}}"
    lines += f".edge[class*=section-edge]{{stroke:{theme.muted}}}"
    roles = "".join(
        ",".join(f".{kind}.{role.name} {tag}" for kind in ("node", "cluster") for tag in _SHAPES)
        + f",rect.{role.name}{{fill:{role.fill};stroke:{role.stroke};stroke-width:1.4px}}"
        for role in theme.series
    )
    rules = lines * ("theme" not in own) + roles + str(own.get("themeCSS", ""))
    return re.sub(r"[^\s{},][^{},]*(?=(,[^{}]*)?\{)", r"#picture \g<0>", rules)


def authors_config(source: str) -> Config:
    config: Config = {}
    if front := FRONT_MATTER.match(source):
        text = re.sub(r"\{\{\s*([\w-]+)\s*\}\}", r"\1", front[2])
        config = merged(config, _mapping(text, source.count("\n", 0, front.start(2))).get("config"))
    for directive in DIRECTIVE.finditer(source):
        if found := re.match(r"\s*init(?:ialize)?\s*:(.*)", directive[1], re.S):
            above = source.count("\n", 0, directive.start())
            config = merged(config, _mapping(found[1].replace("\t", " "), above))
    return config


def _mapping(text: str, lines_above: int) -> Config:
    try:
        found = yaml.safe_load(text)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        raise SourceError(
            f"bad Mermaid configuration: {getattr(error, 'problem', error)}",
            "check its quotes, brackets and indentation",
            lines_above + min(mark.line if mark else 0, text.rstrip().count("\n")) + 1,
        ) from None
    return found if isinstance(found, dict) else {}


def merged(under: Config, over: object) -> Config:
    result = dict(under)
    for key, value in over.items() if isinstance(over, dict) else ():
        result[key] = merged(under[key], value) if isinstance(under.get(key), dict) else value
    return result
