"""Join runs of text into the labels that a reader sees. Many tools place each run on its own."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from platebook._preflight.scene import SceneLabel, TextRun

# How far, in ems, a run may start behind, ahead of or beside the end of the run that it continues.
_BACK, _AHEAD, _OFF_LINE = 0.3, 0.7, 0.65
_SPACE = 0.15
_SCRIPT_SHIFT = 0.05
_SCRIPT_SIZE = 0.92


def labels_of(runs: Sequence[TextRun]) -> list[SceneLabel]:
    groups: list[list[TextRun]] = []
    for run in runs:
        if groups and _continues(groups[-1], run):
            groups[-1].append(run)
        else:
            groups.append([run])
    return [_label(group) for group in groups if any(run.text.strip() for run in group)]


def _continues(group: list[TextRun], run: TextRun) -> bool:
    last = group[-1]
    if run.group or last.group:
        return run.group == last.group
    if run.order == last.order and not run.text.strip():
        return True
    # A superscript above a subscript continues the run before that one.
    candidates = [last, *(base for base in group[-4:-1] if last.size < _SCRIPT_SIZE * base.size)]
    return run.owners == last.owners and any(_follows(before, run) for before in candidates)


def _follows(before: TextRun, run: TextRun) -> bool:
    along, off = _offset(before, run)
    return -_BACK < along < _AHEAD and abs(off) < _OFF_LINE


def _offset(before: TextRun, run: TextRun) -> tuple[float, float]:
    """From the end of one run to the start of another: along its line and off it, in ems."""
    start, end = before.baseline
    span = float(np.hypot(*(end - start)))
    x, y = (end - start) / span if span else (1, 0)
    dx, dy = (run.baseline[0] - end) / (max(before.size, run.size) or 1)
    return float(dx * x + dy * y), float(dy * x - dx * y)


def _label(runs: list[TextRun]) -> SceneLabel:
    text = runs[0].text
    for before, run in pairwise(runs):
        along, off = _offset(before, run)
        text += " " * (along > _SPACE or abs(off) > _OFF_LINE) + run.text
    inked = [run for run in runs if run.text.strip()]
    largest = max(inked, key=lambda run: run.size)
    size = min(run.size for run in inked if not _is_script(run, largest))
    return SceneLabel(tuple(runs), " ".join(text.split()), size)


def _is_script(run: TextRun, base: TextRun) -> bool:
    shift = abs(_offset(base, run)[1])
    return run.size < _SCRIPT_SIZE * base.size and _SCRIPT_SHIFT < shift < _OFF_LINE
