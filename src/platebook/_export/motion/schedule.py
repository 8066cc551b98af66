"""Turns steps into tracks. Later steps are faint, the current one bright, and earlier ones dim."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from platebook._export.motion.effects import flow, moving_copy, pulse
from platebook._export.motion.order import waves
from platebook._export.motion.parts import BeatId, StepPart, StepParts
from platebook._export.motion.tracks import INSTANT, Track
from platebook._figures.svg.tree import Element, add
from platebook._text import geometry

FADE = 0.24
# The opacities of later and of earlier steps.
_FUTURE, _PAST = 0.1, 0.42
# The speed of a flow, and the limits of its duration in seconds. A plot's curve has its own.
_POINTS_A_SECOND, _SHORTEST_FLOW, _LONGEST_FLOW, _CURVE = 200, 0.56, 1.4, 2.0
# Seconds: before a step's first beat, for a wave without a flow, for a copy to move, for it to fade
# into the new part, and after a step's last beat.
_LEAD, _PAUSE, _TRAVEL, _TURN, _HOLD = 0.64, 0.32, 0.72, 0.4, 1.2


@dataclass(frozen=True)
class Interval:
    """When a step starts and ends, in seconds."""

    start: float
    end: float


class Scheduler:
    """Adds steps one after another, and collects their tracks. Effects are drawn into `root`, whose
    unit is the point. `past` is the opacity of earlier steps, and `weight` scales lines.
    """

    def __init__(
        self,
        split: StepParts,
        root: Element,
        start: float = 0,
        past: float = _PAST,
        weight: float = 1,
    ) -> None:
        self.time, self.layers = start, list(split.layers)
        self.effects = add(root, "g")
        """Flows and pulses: lines that lie over all the layers."""
        self._split, self._root, self._past, self._weight = split, root, past, weight
        self._opacity = {a: Track.opacity(a.layers, 1) for a in split.parts if a.step}
        self.tracks = [track for track in self._opacity.values() if track.elements]
        self._seen: set[StepPart] = set()
        self._copies: list[Track] = []

    def add_step(self, step: int, at_least: float = 0) -> Interval:
        """Schedules a step of `at_least` seconds. One that the figure lacks shows it all bright."""
        start, beats = self.time, self._beats(step)
        first = next(iter(beats.values()), [])
        # Keep the ends of the first arrows bright, or they would dim for a moment and return.
        arrows = next((own for own in beats.values() if any(a.route for a in own)), [])
        known = self._with_insides(end for arrow in arrows for end in self._known_ends(arrow))
        self._reset(start, known if beats else self._opacity)
        self.time += _LEAD
        for beat, parts in beats.items():
            self._beat(beat, parts, start if parts is first else self.time)
        self.time = max(self.time + _HOLD, start + at_least)
        return Interval(start, self.time)

    def finish(self) -> float:
        """Fades back to the whole figure, where the loop starts. Returns the total seconds."""
        self._reset(self.time, self._opacity)
        return self.time + FADE

    def _reset(self, time: float, lit: Collection[StepPart]) -> None:
        """Brightens the parts in `lit`, dims all others, and hides the moved copies."""
        for part, track in self._opacity.items():
            rest = self._past if part in self._seen else _FUTURE
            track.change(time, FADE, 1 if part in lit else rest)
        while self._copies:
            self._copies.pop().change(time, FADE, 0)

    def _beats(self, step: int) -> dict[BeatId, list[StepPart]]:
        """The beats of a step in order, each with the parts that it lights up."""
        parts = self._split.parts
        named = sorted({beat for part in parts for beat in part.beats if beat[0] == step})

        def is_in(part: StepPart, beat: BeatId) -> bool:
            # The innermost part that has a beat in this step decides.
            for holder in part.with_parents:
                if own := [other for other in holder.beats if other[0] == step]:
                    due = part.step in {step, holder.step} or part in self._seen
                    return beat in own and due
            return beat == (step, 0) and part.step == step

        found = {beat: [a for a in parts if is_in(a, beat)] for beat in [(step, 0), *named]}
        return {beat: members for beat, members in found.items() if members}

    def _known_ends(self, arrow: StepPart) -> list[StepPart]:
        """The ends of an arrow that earlier steps have shown."""
        return [end for end in (arrow.source, arrow.target) if end in self._seen]

    def _with_insides(self, holders: Iterable[StepPart]) -> set[StepPart]:
        """These parts, and the parts inside them that have been shown already."""
        chosen = set(holders)
        return chosen | {part for part in self._seen if chosen.intersection(part.with_parents)}

    def _beat(self, beat: BeatId, own: list[StepPart], opening: float) -> None:
        """Schedules the parts of one beat. Those of its first wave fade in at `opening`."""
        ends = {end for part in own for end in (part.source, part.target) if end}
        sources = {part.source for part in own}
        # The ends of its arrows light up too, except a target that a later step introduces.
        context = [e for e in ends if e in self._seen or e in sources or not e.step]
        involved = self._with_insides(context).union(own)
        parts = [part for part in self._split.parts if part in involved]
        wave = waves(parts)
        routes = [part for part in own if part.route]
        lengths = [
            max([_PAUSE, *(_seconds(route) for route in routes if wave[route] == number)])
            for number in range(max(wave.values()) + 1)
        ]
        starts = list(accumulate(lengths, initial=self.time))
        self.time = starts[-1]
        targets = {part.target for part in routes}
        swaps = {a: a.replaces[1] for a in own if a.replaces and a.replaces[0] == beat}
        for part in parts:
            start = starts[wave[part]]
            if part in routes:
                self.tracks += flow(part, self.effects, start, lengths[wave[part]], self._weight)
                self._fade([part], start + lengths[wave[part]] - FADE, 1)
            elif not swaps.keys() & set(part.with_parents):
                # What stands on an arrow, such as the step's badge, does not wait for the flow.
                self._fade([part], start if wave[part] else opening, 1)
                if (wave[part] and part in targets) or (part.kind == "node" and not routes):
                    self.tracks += pulse(part, self.effects, start)
        # An arrow that closes a loop points at a part that is lit already, so pulse it again.
        for route in routes:
            if route.target in wave and wave[route.target] <= wave[route]:
                self.tracks += pulse(route.target, self.effects, starts[wave[route] + 1])
        for new, old in swaps.items():
            inside = [part for part in parts if new in part.with_parents]
            self._replace(old, new, inside, starts[max(wave[new] - 1, 0)])
        self._seen.update(part for part in parts if part.step)

    def _fade(
        self, parts: Sequence[StepPart], time: float, to: float, seconds: float = FADE
    ) -> None:
        for part in parts:
            if (track := self._opacity.get(part)) and track.keys[-1][1] != (to,):
                track.change(time, seconds, to)

    def _replace(self, old: StepPart, new: StepPart, inside: list[StepPart], start: float) -> None:
        """Moves a copy of `old` onto `new` and fades it into `new`. If `new` was shown before, the
        copy stays in its place until the step ends.
        """
        layer, shift = moving_copy(old, new, self._root)
        self.effects.addprevious(layer)
        shown, moved = Track.opacity([layer], 0), Track([layer], "transform", [(0, (0, 0))])
        shown.change(start, INSTANT, 1)
        moved.change(start, _TRAVEL, *shift, eased=True)
        self.layers.append(layer)
        self.tracks += [shown, moved]
        self._fade(inside, start + _TRAVEL - FADE, 0)
        if new in self._seen:
            self._copies.append(shown)
        else:
            self._fade(inside, start + _TRAVEL + _PAUSE, 1, _TURN / 2)
            shown.change(start + _TRAVEL + _PAUSE, _TURN, 0)
        self.time = max(self.time, start + _TRAVEL + _PAUSE + _TURN)


def _seconds(route: StepPart) -> float:
    length = geometry.length(route.route)
    if route.is_curve:
        return max(_SHORTEST_FLOW, min(length / _POINTS_A_SECOND * 3, _CURVE))
    return min(max(length / _POINTS_A_SECOND, _SHORTEST_FLOW), _LONGEST_FLOW)
