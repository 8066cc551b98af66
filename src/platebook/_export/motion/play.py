"""A cast's steps as tracks: what is to come is faint, the step is bright, and the past is dim."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from platebook._export.motion.cast import Actor, Beat, Cast
from platebook._export.motion.effects import flow, pulse, understudy
from platebook._export.motion.order import waves
from platebook._export.motion.tracks import INSTANT, Track
from platebook._figures.svg.tree import Element, add
from platebook._text import geometry

FADE = 0.24
_TO_COME, _PAST = 0.1, 0.42
_POINTS_A_SECOND, _SHORTEST_FLOW, _LONGEST_FLOW, _CURVE = 200, 0.56, 1.4, 2.0
_LEAD, _PAUSE, _TRAVEL, _TURN, _HOLD = 0.64, 0.32, 0.72, 0.4, 1.2


@dataclass(frozen=True)
class Scene:
    start: float
    end: float


class Play:
    """Directs one scene after another. It adds its effects to `board`, whose unit is a point."""

    def __init__(
        self, cast: Cast, board: Element, start: float = 0, past: float = _PAST, weight: float = 1
    ) -> None:
        self.time, self.layers = start, list(cast.layers)
        self.sparks = add(board, "g")
        """Flows and pulses: lines that lie over all the layers."""
        self._cast, self._board, self._past, self._weight = cast, board, past, weight
        self._light = {a: Track.opacity(a.layers, 1) for a in cast.actors if a.step}
        self.tracks = [track for track in self._light.values() if track.elements]
        self._seen: set[Actor] = set()
        self._stand_ins: list[Track] = []

    def scene(self, step: int, at_least: float = 0) -> Scene:
        """A step that the figure does not mark shows it whole."""
        start, beats = self.time, self._beats(step)
        first = next(iter(beats.values()), [])
        # The first arrows' ends stay bright, rather than dim for a moment.
        arrows = next((own for own in beats.values() if any(a.route for a in own)), [])
        known = self._with_insides(end for arrow in arrows for end in self._known_ends(arrow))
        self._reset(start, known if beats else self._light)
        self.time += _LEAD
        for beat, actors in beats.items():
            self._beat(beat, actors, start if actors is first else self.time)
        self.time = max(self.time + _HOLD, start + at_least)
        return Scene(start, self.time)

    def finish(self) -> float:
        """Back to the whole figure, which is where the loop starts. Returns its length."""
        self._reset(self.time, self._light)
        return self.time + FADE

    def _reset(self, time: float, lit: Collection[Actor]) -> None:
        for actor, track in self._light.items():
            rest = self._past if actor in self._seen else _TO_COME
            track.change(time, FADE, 1 if actor in lit else rest)
        while self._stand_ins:
            self._stand_ins.pop().change(time, FADE, 0)

    def _beats(self, step: int) -> dict[Beat, list[Actor]]:
        """The beats of a step, in order, and the actors that each brings on."""
        actors = self._cast.actors
        named = sorted({beat for actor in actors for beat in actor.beats if beat[0] == step})

        def is_in(actor: Actor, beat: Beat) -> bool:
            for holder in actor.family:  # The nearest one that this step's beats name decides.
                if own := [other for other in holder.beats if other[0] == step]:
                    due = actor.step in {step, holder.step} or actor in self._seen
                    return beat in own and due
            return beat == (step, 0) and actor.step == step

        found = {beat: [a for a in actors if is_in(a, beat)] for beat in [(step, 0), *named]}
        return {beat: players for beat, players in found.items() if players}

    def _known_ends(self, arrow: Actor) -> list[Actor]:
        """Those of its ends that earlier steps have shown."""
        return [end for end in (arrow.source, arrow.target) if end in self._seen]

    def _with_insides(self, holders: Iterable[Actor]) -> set[Actor]:
        chosen = set(holders)
        return chosen | {actor for actor in self._seen if chosen.intersection(actor.family)}

    def _beat(self, beat: Beat, own: list[Actor], opening: float) -> None:
        ends = {end for actor in own for end in (actor.source, actor.target) if end}
        sources = {actor.source for actor in own}
        # A target that belongs to a later step keeps its secret.
        guests = [e for e in ends if e in self._seen or e in sources or not e.step]
        company = self._with_insides(guests).union(own)
        actors = [actor for actor in self._cast.actors if actor in company]
        wave = waves(actors)
        routes = [actor for actor in own if actor.route]
        lengths = [
            max([_PAUSE, *(_seconds(route) for route in routes if wave[route] == number)])
            for number in range(max(wave.values()) + 1)
        ]
        starts = list(accumulate(lengths, initial=self.time))
        self.time = starts[-1]
        targets = {actor.target for actor in routes}
        swaps = {a: a.replaces[1] for a in own if a.replaces and a.replaces[0] == beat}
        for actor in actors:
            start = starts[wave[actor]]
            if actor in routes:
                self.tracks += flow(actor, self.sparks, start, lengths[wave[actor]], self._weight)
                self._fade([actor], start + lengths[wave[actor]] - FADE, 1)
            elif not swaps.keys() & set(actor.family):
                # What stands on an arrow, such as the step's badge, does not wait for the flow.
                self._fade([actor], start if wave[actor] else opening, 1)
                if (wave[actor] and actor in targets) or (actor.kind == "node" and not routes):
                    self.tracks += pulse(actor, self.sparks, start)
        for route in routes:  # A loop's arrow comes back to what has started already.
            if route.target in wave and wave[route.target] <= wave[route]:
                self.tracks += pulse(route.target, self.sparks, starts[wave[route] + 1])
        for new, old in swaps.items():
            inside = [actor for actor in actors if new in actor.family]
            self._replace(old, new, inside, starts[max(wave[new] - 1, 0)])
        self._seen.update(actor for actor in actors if actor.step)

    def _fade(self, actors: Sequence[Actor], time: float, to: float, seconds: float = FADE) -> None:
        for actor in actors:
            if (track := self._light.get(actor)) and track.keys[-1][1] != (to,):
                track.change(time, seconds, to)

    def _replace(self, old: Actor, new: Actor, inside: list[Actor], start: float) -> None:
        """The copy turns into what is new. Over what was seen, it stays until the step ends."""
        layer, shift = understudy(old, new, self._board)
        self.sparks.addprevious(layer)
        shown, moved = Track.opacity([layer], 0), Track([layer], "transform", [(0, (0, 0))])
        shown.change(start, INSTANT, 1)
        moved.change(start, _TRAVEL, *shift, eased=True)
        self.layers.append(layer)
        self.tracks += [shown, moved]
        self._fade(inside, start + _TRAVEL - FADE, 0)
        if new in self._seen:
            self._stand_ins.append(shown)
        else:
            self._fade(inside, start + _TRAVEL + _PAUSE, 1, _TURN / 2)
            shown.change(start + _TRAVEL + _PAUSE, _TURN, 0)
        self.time = max(self.time, start + _TRAVEL + _PAUSE + _TURN)


def _seconds(route: Actor) -> float:
    length = geometry.length(route.route)
    if route.is_curve:
        return max(_SHORTEST_FLOW, min(length / _POINTS_A_SECOND * 3, _CURVE))
    return min(max(length / _POINTS_A_SECOND, _SHORTEST_FLOW), _LONGEST_FLOW)
