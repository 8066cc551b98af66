"""The rules of descent: no parent is later than its child, and nothing descends from itself."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from platebook._poster.map.chart import Method
from platebook._readers.fields import Fields


def check_lineage(methods: Mapping[str, Method], records: Mapping[str, Fields]) -> None:
    for child in methods.values():
        for parent in (methods[id] for id in child.parents):
            if child.year and parent.year > child.year:
                later, earlier = (f"{m.id!r} ({m.year})" for m in (parent, child))
                message = f"the parent {later} is later than its child {earlier}"
                hint = "correct one of the years, or remove the parent"
                records[child.id].error("parents", message, hint, parent.id)
    parents = {method.id: list(method.parents) for method in methods.values()}
    while cycle := _cycle(parents):
        order = list(methods)
        parent_id, child_id = min(pairwise(cycle), key=lambda pair: order.index(pair[1]))
        message = f"the parents form a cycle: {' → '.join(cycle)}"
        records[child_id].error("parents", message, "remove one of these parents", parent_id)
        parents[child_id].remove(parent_id)


def _cycle(parents: Mapping[str, list[str]]) -> list[str]:
    try:
        TopologicalSorter(parents).prepare()
    except CycleError as error:
        return list(error.args[1])
    return []
