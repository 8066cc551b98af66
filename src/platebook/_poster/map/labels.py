"""Find a place for a link's label, beside its track and clear of everything else."""

from collections.abc import Sequence
from typing import NamedTuple

from platebook._poster.map.drawing import Card, Graphic, MapTrack
from platebook._poster.map.router import Route
from platebook._text.geometry import Rect

LABEL_CLEARANCE = 20
"""With another track nearer than this, a reader may doubt which one the label belongs to."""


class Spot(NamedTuple):
    step: int
    """The step of the route that it stands beside."""
    label: Card
    box: Rect


def place_label(
    variants: Sequence[Card], route: Route, track: MapTrack, around: Graphic, clearance: float
) -> Spot | None:
    """The best spot that avoids the cards in `around` and is `clearance` from other tracks."""
    spots = _spots(variants, route, track)
    if not spots:
        return None
    area = Rect.around(spot.box for spot in spots).grown(2 * LABEL_CLEARANCE)
    boxes = [card.box.grown(max(6, 0.7 * clearance)) for card in around.cards]
    boxes += [card.station.box.grown(6) for card in around.cards if card.station]
    boxes = [box for box in boxes if box.overlaps(area)]
    others = [other for other in around.tracks if other != track and area.is_cut_by(other.points)]

    def is_clear(box: Rect) -> bool:
        return (
            not any(box.overlaps(obstacle) for obstacle in boxes)
            and any(region.box.encloses(box.grown(4)) for region in around.regions)
            and not box.grown(track.weight / 2 + 3).is_cut_by(track.points)
            and not any(box.grown(o.weight / 2 + clearance).is_cut_by(o.points) for o in others)
        )

    return next((spot for spot in spots if is_clear(spot.box)), None)


def _spots(variants: Sequence[Card], route: Route, track: MapTrack) -> list[Spot]:
    """Places beside the part of the track that leads to this child alone, the best first."""
    own = range(route.shared, len(route.steps))
    best = max(own.start + len(own) * 0.55, own.stop - 9)
    gap, ranked = track.weight / 2 + 5, []
    for extra_lines, label in enumerate(variants):
        width, height = label.box.width, label.box.height
        beside = (
            [(-width * s, dy) for dy in (-gap - height, gap) for s in (0.5, 0.8, 0.2)],
            [(gap, -gap - height), (-gap - width, gap)],
            [(dx, dy - height / 2) for dx in (gap + 2, -gap - 2 - width) for dy in (0, 7)],
            [(gap, gap), (-gap - width, -gap - height)],
        )
        for step in own:
            x, y = route.points[step + 1]
            for rank, (dx, dy) in enumerate(beside[route.steps[step][1] % 4]):
                badness = abs(step - best) + 2 * rank + 8 * extra_lines
                ranked.append((badness, Spot(step, label, Rect(x + dx, y + dy, width, height))))
    return [spot for _, spot in sorted(ranked, key=lambda entry: entry[0])]
