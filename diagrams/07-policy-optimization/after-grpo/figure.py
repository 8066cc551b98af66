"""Four changes to GRPO's objective, each drawn in blue over what GRPO does in gray."""

import numpy as np
from drawing.pieces import headed
from methods.algorithms.grpo import prompt_weights, ratios_used, token_weights
from methods.examples.answer_group import ANSWERS, CLIPS, LENGTHS, LIMIT

from platebook import kit
from platebook.kit import Axis, Icon, Plot

SIZE, SHORT, LONG = 16, 3, 4
FRAME = {"width": 206, "height": 104}
RATIOS = np.array([0.95, 1.24, 0.88, 1.4, 0.94])
TOKENS, EDGES = np.arange(1, len(RATIOS) + 1), [0.5, len(RATIOS) + 0.5]


def lengths(labels: kit.Labels) -> Plot:
    places = {SHORT: np.arange(LENGTHS[SHORT]) * 1.15, LONG: 2.8 + np.arange(LENGTHS[LONG])}
    words = f"{ANSWERS[SHORT]} {ANSWERS[LONG]}".replace("about", labels["about"]).split()
    ticks = dict(zip(np.concatenate(list(places.values())), words, strict=True))
    across = Axis(labels["answers"], -0.7, 9.9, ticks=ticks)
    plot = Plot(across, Axis(labels["token_weight"], 0, 0.6, ticks=[0, 0.25, 0.5]), **FRAME)
    for answer, xs in places.items():
        weight = token_weights("grpo", LENGTHS, LIMIT)[answer]
        plot.bars(xs, np.full(len(xs), weight), width=0.8, role="frozen")
        plot.put(xs.mean(), max(weight, 0.24), labels.fill("own", length=1 / weight), "top")
    for method in ("dapo", "dr"):
        weight = token_weights(method, LENGTHS, LIMIT)[0]
        plot.line([-0.7, 7.5], weight, role="policy", width=1.7)
        plot.put(7.5, weight, labels[method], "right", role="policy")
    return plot


def prompts(labels: kit.Labels) -> Plot:
    across = Axis(labels.fill("right", size=SIZE), -1, SIZE + 1, ticks=range(0, SIZE + 1, 4))
    plot = Plot(across, Axis(labels["prompt_weight"], 0, 5, ticks=[0, 1, 2, 4]), **FRAME)
    right = np.arange(1, SIZE)
    plot.bars(right, prompt_weights("grpo", SIZE), width=0.75, role="frozen")
    plot.line(right, prompt_weights("dr", SIZE), role="policy", width=1.7)
    plot.put(SIZE / 2, 2.9, labels["spread"])
    plot.put(SIZE / 2, 0.55, kit.Box(labels["flat"], role="policy", pad=1.5))
    plot.put(SIZE / 2, 4.7, labels["ties"], role="policy")
    for tie, start in ((0, 2.8), (SIZE, SIZE - 2.8)):
        plot.put(tie, 0.35, Icon("cross", size=7))
        plot.line([start, tie, tie], [4.7, 4.7, 0.7], role="policy", width=0.6)
    return plot


def clips(labels: kit.Labels, method: str) -> Plot:
    """The ratios that the method's clip sees, its upper limit, and which tokens pass it."""
    across = Axis(labels["token"], EDGES[0], 7.3, ticks=TOKENS)
    plot = Plot(across, Axis(labels["ratio"], 0.78, 1.46, ticks=[0.8, 1, 1.2, 1.4]), **FRAME)
    usual, limit = 1 + CLIPS["grpo"][1], 1 + CLIPS[method][1]
    for name, high, role, width in (("grpo", usual, "frozen", 1), (method, limit, "policy", 1.7)):
        plot.line(EDGES, high, role=role, width=width)
        plot.put(EDGES[1], high, labels[name], "right", role=role)
    for t, own, used in zip(TOKENS, RATIOS, ratios_used(method, RATIOS), strict=True):
        if own != used or used <= limit:
            plot.points(t, own, role="frozen", hollow=True, size=5.5)
        if own != used:
            margin = 0.028 * np.sign(used - own)
            plot.arrow((t, own + margin), (t, used - margin), role="policy")
        if used > limit:
            plot.put(t, used, Icon("cross", size=8))
    if method == "dapo":
        plot.band(EDGES, [usual] * 2, [limit] * 2, role="policy")
        plot.put(2.1, 1.24, labels["freed"], "right", role="policy")
    else:
        plot.put(EDGES[1], used + 0.02, labels["mean"], "right", role="negative")
    return plot


def figure(labels: kit.Labels) -> kit.Figure:
    plots = [lengths(labels), prompts(labels), clips(labels, "dapo"), clips(labels, "gspo")]
    cells = [
        headed(n, labels[f"change_{n}"], plot, gap=5, step=n) for n, plot in enumerate(plots, 1)
    ]
    return kit.Figure(
        kit.Grid([cells[:2], cells[2:]], row_gap=13, align="left", valign="top"),
        values={"limit": LIMIT, "average": LENGTHS.mean(), "narrow": CLIPS["gspo"][1]}
        | {"usual": CLIPS["grpo"][1], "wide": CLIPS["dapo"][1]}
        | {"mean": ratios_used("gspo", RATIOS)[0]},
    )
