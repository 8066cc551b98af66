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
                message = (
                    f"the parent {parent.id!r} ({parent.year}) is later than "
                    f"its child {child.id!r} ({child.year})"
                )
                hint = "correct one of the years, or remove the parent"
                records[child.id].error("parents", message, hint, parent.id)
    parents = {method.id: list(method.parents) for method in methods.values()}
    while cycle := _cycle(parents):
        order = list(methods)
        elder, heir = min(pairwise(cycle), key=lambda pair: order.index(pair[1]))
        message = f"the parents form a cycle: {' → '.join(cycle)}"
        records[heir].error("parents", message, "remove one of these parents", elder)
        parents[heir].remove(elder)


def _cycle(parents: Mapping[str, list[str]]) -> list[str]:
    try:
        TopologicalSorter(parents).prepare()
    except CycleError as error:
        return list(error.args[1])
    return []
