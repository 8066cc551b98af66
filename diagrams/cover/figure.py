"""Hundreds of policy-gradient runs over one reward landscape, warming as their reward rises."""

from itertools import pairwise

import numpy as np
from contourpy import contour_generator
from methods.arrays import Floats
from methods.examples.reward_landscape import climb, reward

from platebook import kit

# Wide enough for Letter and tall enough for A4. Paths are written in tenths of a point.
WIDTH, HEIGHT, UNIT = 612, 842, 6120
INK = "#1B2430"
# The policy's blue, the critic's purple, the reward's orange and the data's yellow, lit for ink.
GLOW = np.array(
    [
        [11, 99, 182],
        [58, 150, 240],
        [150, 120, 230],
        [240, 130, 70],
        [255, 200, 110],
        [255, 245, 204],
    ]
)
SHADES, RUNS = 28, 800


def path(points: Floats) -> str:
    places = np.rint(points * [UNIT, -UNIT] + [0, 10 * HEIGHT]).astype(int)
    moves = " ".join(f"{x} {y}" for x, y in np.diff(places, axis=0))
    return f"M{places[0, 0]} {places[0, 1]}l{moves}".replace(" -", "-")


def color(share: float) -> str:
    stops = np.linspace(0, 1, len(GLOW))
    return "#" + bytes(round(np.interp(share, stops, channel)) for channel in GLOW.T).hex()


def contours() -> str:
    x, y = np.linspace(0, 1, 70), np.linspace(0, HEIGHT / WIDTH, 96)
    heights = reward(np.stack(np.meshgrid(x, y), axis=-1))
    tracer = contour_generator(x, y, heights, line_type="Separate")
    lines = (line for level in np.arange(0.1, 1.9, 0.06) for line in tracer.lines(level))
    return f'<path d="{"".join(map(path, lines))}" stroke="#2F3C4E" stroke-width="6"/>'


def streams() -> str:
    """Each run is cut where its reward passes from one shade to the next."""
    rng = np.random.default_rng(1)
    starts = rng.uniform((-0.08, -0.08), (1.08, 0.95), (RUNS, 2))
    below_title = starts[:, 1] < 0.95 - 0.5 * (starts[:, 0] - 0.7) ** 2
    runs = climb(starts[below_title], 132)[:, ::3]
    rewards = reward(runs)
    shades = np.rint((rewards / rewards.max()).clip(0) * SHADES)
    drawn = []
    for run, shade in zip(runs, shades, strict=True):
        cuts = [0, *np.flatnonzero(np.diff(shade[:-1])) + 1, len(run) - 1]
        pieces = pairwise(cuts)
        drawn += [(shade[start], path(run[start : end + 1])) for start, end in pieces]
    return "".join(
        f'<path d="{"".join(d for at, d in drawn if at == shade)}" '
        f'stroke="{color(shade / SHADES)}" stroke-width="5"/>'
        for shade in range(SHADES + 1)
    )


def figure(labels: kit.Labels) -> kit.Figure:
    """The kit draws on white paper, so the cover writes its own SVG."""
    cover = kit.Figure(kit.Space(WIDTH, HEIGHT), width=WIDTH + 2)
    cover.svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}pt" height="{HEIGHT}pt" '
        f'viewBox="0 0 {UNIT} {10 * HEIGHT}" fill="none" stroke-linejoin="round">'
        f'<rect width="{UNIT}" height="{10 * HEIGHT}" fill="{INK}"/>{contours()}{streams()}</svg>'
    )
    return cover
