"""The arithmetic of a grid along one axis: how wide each track is, and where each item sits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate


@dataclass(frozen=True)
class GridItem:
    """An element along one axis. It spans `count` tracks from `first`, and `pivot` is the offset
    within it that centering lines up.
    """

    first: int
    count: int
    size: float
    pivot: float
    align: str
    """start, center, end or stretch."""
    grow: bool = False
    size_group: str | None = None
    margins: tuple[float, float] = (0, 0)

    @property
    def tracks(self) -> range:
        return range(self.first, self.first + self.count)


class GridTracks:
    """The columns of a grid, or its rows."""

    def __init__(self, items: Sequence[GridItem], gaps: Sequence[float], equal: bool) -> None:
        self._items = [_matched(item, items, equal) for item in items]
        self._gaps, self._equal = list(gaps), equal
        own = [
            [i for i in self._items if i.tracks == range(n, n + 1)] for n in range(len(gaps) + 1)
        ]
        self._reaches = [_reach(members) for members in own]
        self._margins = [_shared_margins(members) for members in own]
        self._sizes = [
            max([sum(reach), *(i.size + self._padding(i) for i in members)])
            for reach, members in zip(self._reaches, own, strict=True)
        ]
        for item in sorted(self._items, key=lambda item: item.count):
            self._make_room(item)
        if equal:
            self._sizes = [max(self._sizes)] * len(self._sizes)
        self.size = sum(self._sizes) + sum(self._gaps)
        self.spreads = bool(gaps)

    def _padding(self, item: GridItem) -> float:
        return sum(self._margins[item.first]) - sum(item.margins) if any(item.margins) else 0

    def _make_room(self, item: GridItem) -> None:
        centered = item.align == "center" and not item.grow and item.count > 1
        need = 2 * max(item.pivot, item.size - item.pivot) if centered else item.size
        have = sum(self._sizes[n] for n in item.tracks)
        have += sum(self._gaps[n] for n in item.tracks[:-1])
        for track in item.tracks:
            self._sizes[track] += max(need - have, 0) / item.count

    def pivot(self) -> float:
        """The offset that an outer grid lines up: a single track's own line, or else the middle."""
        if self._gaps or not any(self._reaches[0]):
            return self.size / 2
        return self._line(0, self.size)

    def _line(self, track: int, size: float) -> float:
        before, after = self._reaches[track]
        return (size + before - after) / 2

    def solve(self, start: float, size: float) -> list[tuple[float, float]]:
        """The start and size of each item. Spare room goes to items that grow, else to the gaps."""
        sizes, gaps, spare = list(self._sizes), list(self._gaps), max(size - self.size, 0)
        growers = [item for item in self._items if item.grow]
        growing = {n for item in growers if item.count == 1 for n in item.tracks}
        if not gaps or (growers and self._equal):
            growing = set(range(len(sizes)))
        for track in growing:
            sizes[track] += spare / len(growing)
        if not growing:
            total = sum(gaps)
            gaps = [gap + spare * (gap / total if total else 1 / len(gaps)) for gap in gaps]
        starts = list(accumulate(map(sum, zip(sizes, gaps, strict=False)), initial=start))
        ends = [first + extent for first, extent in zip(starts, sizes, strict=True)]
        return [self._fit(item, starts[item.first], ends[item.tracks[-1]]) for item in self._items]

    def _fit(self, item: GridItem, start: float, end: float) -> tuple[float, float]:
        room = end - start
        if item.grow or item.align == "stretch":
            indent = self._margins[item.first][0] - item.margins[0] if any(item.margins) else 0
            return start + indent, room - self._padding(item)
        if item.align == "center":
            line = self._line(item.first, room) if item.count == 1 else room / 2
            return start + line - item.pivot, item.size
        return (start if item.align == "start" else end - item.size), item.size


def _matched(item: GridItem, items: Sequence[GridItem], equal: bool) -> GridItem:
    """Boxes in one track take the size of the largest."""
    peers = [
        other.size
        for other in items
        if other.size_group == item.size_group
        and (other.count == item.count if equal else other.tracks == item.tracks)
    ]
    if item.size_group is None or len(peers) < 2:
        return item
    return replace(item, size=max(peers), pivot=item.pivot + (max(peers) - item.size) / 2)


def _reach(items: Sequence[GridItem]) -> tuple[float, float]:
    """How far the centered items of a track extend before their common line, and after it."""
    centered = [item for item in items if item.align == "center" and not item.grow]
    before = max((item.pivot for item in centered), default=0)
    return before, max((item.size - item.pivot for item in centered), default=0)


def _shared_margins(items: Sequence[GridItem]) -> tuple[float, float]:
    """Plots above each other share their widest margins, so that their axes line up."""
    before = max((item.margins[0] for item in items), default=0)
    return before, max((item.margins[1] for item in items), default=0)
