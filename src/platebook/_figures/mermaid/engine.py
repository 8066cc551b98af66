"""Run Mermaid's layout: merman with our text measurer, or mmdr where merman does not load."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from platebook._base.diagnostics import SourceError, did_you_mean
from platebook._figures.graphs import rich_text
from platebook._figures.graphs.drawing import font_from
from platebook._figures.mermaid.config import Config, merged
from platebook._figures.mermaid.placeholders import ICON_PACK, Placeholders, real_name
from platebook._figures.mermaid.source import diagram_kind

_KINDS = (
    *("flowchart", "graph", "sequenceDiagram", "classDiagram", "stateDiagram-v2", "erDiagram"),
    *("journey", "gantt", "pie", "quadrantChart", "requirementDiagram", "gitGraph", "mindmap"),
    *("timeline", "sankey", "xychart", "block", "packet", "kanban", "architecture-beta"),
)
_HINTS = {
    "unterminated|missing|character": 'close each bracket, and put text in quotes: A["f(x)"]',
    "EOF|end of input": "something here is unfinished: a link, a bracket, or a block's `end`",
    "signal type": "a message is written A->>B: text",
    "node identifier": "a link needs a node at each end, and `end` cannot be a node's id",
}
# C4 fills its rows up to the width of the screen, so it gets the one that its author likely had.
_OPTIONS = {"svg": {"pipeline": "resvg-safe"}, "layout": {"screen_available_width": 1920}}


class EngineError(Exception):
    """The engine rejected the source. `offset` is the byte at which it stopped, if it says."""

    def __init__(self, message: str, offset: int | None = None):
        super().__init__(message)
        self.message, self.offset = message, offset


@dataclass(frozen=True)
class Engine:
    """A layout engine. `measured` says whether it asks us to measure text, or guesses."""

    measured: bool
    run: Callable[[str, Placeholders], str]

    def render(self, source: str, config: Config, placeholders: Placeholders) -> str:
        # Flowchart labels arrive wrapped. As the last directive, this overrides the front matter.
        config = merged(config, {"flowchart": {"wrappingWidth": 10_000}})
        directive = json.dumps(config, default=str).replace("'", r"\u0027")
        try:
            return self.run(f"{source}\n%%{{init: {directive}}}%%\n", placeholders)
        except EngineError as error:
            raise self._explained(error, source, placeholders) from None

    def _explained(
        self, error: EngineError, source: str, placeholders: Placeholders
    ) -> SourceError:
        kind, body = diagram_kind(source)
        if "resource limit" in error.message:
            return SourceError("this diagram is too large to lay out", "split it into several")
        if "diagram type detected" in error.message or "no Mermaid diagram" in error.message:
            hint = did_you_mean(kind, _KINDS, "start with a type, such as: flowchart LR")
            line = source.count("\n", 0, body) + 1
            return SourceError(f"bad Mermaid: {kind!r} is not a type of diagram", hint, line)
        cause = re.sub(r"^Diagram parse error \(.*?\): | at \d+$", "", error.message)
        cause = re.sub("[\U000f0000-\U000fffff]+", "…", real_name(cause)).partition("\n")[0]
        if error.offset is None:
            line = self._first_bad_line(error, source, placeholders)
        else:
            line = source.rstrip().encode()[: error.offset].count(b"\n") + 1
            if cause == "Unexpected character":
                cause += f" {source.encode()[error.offset :].decode(errors='ignore')[:1]!r}"
        hints = (hint for sign, hint in _HINTS.items() if re.search(sign, cause, re.I))
        hint = next(hints, f"check this line against Mermaid's syntax for {kind}")
        return SourceError(f"bad Mermaid: {cause[:1].lower()}{cause[1:]}", hint, line)

    def _first_bad_line(self, error: EngineError, source: str, placeholders: Placeholders) -> int:
        """With no place in the message, find the shortest beginning that fails in the same way."""
        lines = source.rstrip().split("\n")
        for count in range(1, len(lines)):
            try:
                self.run("\n".join(lines[:count]) + "\n", placeholders)
            except EngineError as other:
                if re.sub(r"\d", "", other.message) == re.sub(r"\d", "", error.message):
                    return count
        return len(lines)


@cache
def engine() -> Engine:
    failures = []
    for name, found in (("merman", Engine(True, _merman)), ("mmdr", Engine(False, _mmdr))):
        try:
            import_module(name)
        except (ImportError, OSError) as error:
            failures.append(f"{name}: {error}")
        else:
            return found
    raise SourceError(
        f"no Mermaid engine loads on this system ({'; '.join(failures)})",
        "run `pip install mmdr`, or export this diagram as SVG and use that",
    )


def _mmdr(source: str, placeholders: Placeholders) -> str:
    try:
        return str(import_module("mmdr").render(source).svg())
    except ValueError as error:
        raise EngineError(str(error)) from None


def _merman(source: str, placeholders: Placeholders) -> str:
    merman = import_module("merman")
    measurer = merman.MermanTextMeasurer()
    measurer.measure = _Measurer(merman, placeholders).measure
    services = merman.MermanEngineServices().with_text_measurer(measurer)
    if placeholders.node_icons:
        pack = json.dumps({"prefix": ICON_PACK, "icons": placeholders.node_icons})
        packs = [merman.MermanIconPack(pack, None)]
        services = services.with_icon_registry(merman.MermanIconRegistry.from_packs(packs))
    renderer = merman.MermanEngine(json.dumps(_OPTIONS), services)
    try:
        return str(renderer.render_svg(source, None))
    except merman.MermanError.Binding as error:
        span = error.diagnostic and error.diagnostic.span
        is_placed = span and str(span.kind) != "fallback"
        raise EngineError(error.message, span.start if is_placed else None) from None
    finally:
        renderer.close()


class _Measurer:
    """Answers merman's questions about text, from the fonts that will print it."""

    def __init__(self, merman: Any, placeholders: Placeholders):
        self._merman, self._placeholders = merman, placeholders

    def measure(self, request: Any) -> Any:
        _, operation, kind, _ = self._merman.TEXT_MEASUREMENT_OPERATIONS[request.operation.value]
        if operation.endswith("offset"):
            return self._result(kind) if operation == "create-text-bbox-y-offset" else None
        font = font_from(
            request.font_family or "", request.font_size, request.font_weight, request.font_style
        )
        is_condition = self._placeholders.is_condition(request.text)
        lines = self._placeholders.read("[]" if is_condition else request.text)
        unwrapped = max(rich_text.width(line, font) for line in lines)
        if request.max_width and self._placeholders.is_wrappable(request.text):
            lines = [row for line in lines for row in rich_text.wrap(line, font, request.max_width)]
        width = max(rich_text.width(line, font) for line in lines)
        height = sum(sum(rich_text.extent(line)) for line in lines) * font.size
        metrics = {"width": width, "height": height, "line_count": len(lines)}
        fields: dict[str, dict[str, float]] = {
            "metrics": metrics,
            "length": {"length": height if operation.endswith("height") else width},
            "horizontal-extents": {"bbox_left": width / 2, "bbox_right": width / 2},
            "wrapped-with-raw-width": metrics | {"raw_width": unwrapped},
        }
        return self._result(kind, **fields[kind])

    def _result(self, kind: str, **fields: float) -> Any:
        # merman drops a result unless the fields that its kind does not use are empty.
        empty = {"width": 0, "height": 0, "length": 0, "line_count": 0}
        absent = dict.fromkeys(("bbox_left", "bbox_right", "raw_width"))
        kinds = self._merman.MermanTextMeasurementResultKind
        return self._merman.MermanTextMeasureResult(
            result_kind=kinds[kind.upper().replace("-", "_")], **empty | absent | fields
        )
