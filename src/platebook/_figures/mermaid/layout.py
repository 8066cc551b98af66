"""Lay a diagram out and finish it. A flowchart gets the first layout that will print well."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from platebook._base.diagnostics import SourceError
from platebook._figures.graphs.drawing import box_of, first_shape, fragment, of_kind, points_along
from platebook._figures.graphs.engine_text import replace_text
from platebook._figures.mermaid import adjust, annotate, c4
from platebook._figures.mermaid.config import POINTS_PER_PIXEL, Config, merged
from platebook._figures.mermaid.engine import engine
from platebook._figures.mermaid.placeholders import Placeholders
from platebook._figures.mermaid.titles import move_titles_off_edges
from platebook._figures.mermaid.trees import square_tree
from platebook._figures.svg.css import resolve_styles
from platebook._figures.svg.parse import parse
from platebook._figures.svg.tree import Drawing, Element, discard, floats, remove

_GUESSED_LEADING = 1.1
_LANDSCAPE_POINTS = 730
_WITH_MOVABLE_TITLES = {"flowchart-v2", "flowchart-elk", "class", "classDiagram"}
_RIGHT_ANGLED: Config = {"layout": "elk"}
# Left alone, a subgraph with no outside links runs across the chart's direction.
_SUBGRAPHS_IN_LINE: Config = {"flowchart": {"inheritDir": True}}


@dataclass(frozen=True)
class Diagram:
    text: str
    """The source as the engine gets it."""
    config: Config
    css: str
    placeholders: Placeholders

    def picture(self) -> Element:
        return self._finished(self._laid_out({}))

    def c4_picture(self) -> Element:
        """A C4 diagram, in the longest rows in which the fewest lines run through boxes."""
        root = self._laid_out({})
        for text in c4.with_shorter_rows(self.text):
            if c4.boxes_crossed(root):
                root = min(root, replace(self, text=text)._laid_out({}), key=c4.boxes_crossed)
        c4.move_labels_off_boxes(root)
        return self._finished(root)

    def flowchart(self, direction: str, authors: Config) -> Element:
        """Mermaid's usual layout, unless it is faulty and the author has left us the choice."""
        root = self._laid_out({})
        own = authors.get("flowchart") or {}
        if "layout" not in authors and not {"curve", "inheritDir", "defaultRenderer"} & set(own):
            root = self._improved(root, direction)
        return self._finished(root)

    def _improved(self, root: Element, direction: str) -> Element:
        if self.placeholders.context.source.labels is not None:  # A plate's edges are right-angled.
            return root if square_tree(root, direction) else self._laid_out(_RIGHT_ANGLED)
        for change in (_SUBGRAPHS_IN_LINE, _RIGHT_ANGLED):
            if any(_faults(root)):
                with suppress(SourceError):  # One layout may refuse a size that another takes.
                    root = min(root, self._laid_out(change), key=_faults)
        return root

    def _laid_out(self, change: Config) -> Element:
        root = parse(engine().render(self.text, merged(self.config, change), self.placeholders))
        self._resolve_styles(root)
        leading = None if self.placeholders.measured else _GUESSED_LEADING
        replace_text(root, self.placeholders.read, leading)
        if root.get("aria-roledescription") == "sequence":
            annotate.annotate_sequence(root)
            adjust.align_sequence_text(root)
        else:
            annotate.annotate_graph(root)
        return root

    def _resolve_styles(self, root: Element) -> None:
        _color_labels(root)
        root.append(ours := fragment("<style/>"))
        ours.text = self.css.replace("#picture ", f"#{root.get('id')} ")
        resolve_styles(Drawing(root, self.placeholders.context))
        for sheet in list(root.iter("{*}style")):
            remove(sheet)  # Or it would apply again, to the text and formulas that we add.

    def _finished(self, root: Element) -> Element:
        adjust.color_titles(root, self.text)
        if root.get("aria-roledescription") in _WITH_MOVABLE_TITLES:
            move_titles_off_edges(root)
        if root.get("aria-roledescription") == "gantt":
            adjust.thin_dates(root)
        adjust.restyle_shapes(root)
        adjust.fill_behind_edge_labels(root)
        return root


def _color_labels(root: Element) -> None:
    """Mermaid styles a label as if it were HTML. SVG text takes its color from `fill`."""
    for element in root.iter("{*}g", "{*}text", "{*}tspan"):
        discard(element, *(str(name) for name, value in element.items() if not value))
        if color := re.search(r"(?<![\w-])color:([^;!]+)", element.get("style", "")):
            for text in element.iter("{*}text", "{*}tspan"):
                text.set("style", f"{text.get('style', '')};fill:{color[1]}!important")


def _faults(root: Element) -> tuple[bool, int]:
    """Whether an edge runs behind a node, and how often the picture would fill a wide page."""
    nodes = {node.get("id"): box_of(first_shape(node)).grown(-2) for node in of_kind(root, "node")}
    hidden = (
        box.holds(point)
        for connector in of_kind(root, "connector")
        for point in points_along(connector[0], 12)
        for name, box in nodes.items()
        if name not in (connector.get("data-from"), connector.get("data-to"))
    )
    return any(hidden), int(floats(root.get("viewBox"))[2] * POINTS_PER_PIXEL / _LANDSCAPE_POINTS)
