"""Three estimates of one KL divergence: their shapes, their values, their bias and their noise."""

import numpy as np
from drawing.rlhf_answer import vocabulary
from methods.algorithms.kl_penalty import interpolated, kl_estimates, kl_moments
from methods.environments.tiny_language import REFERENCE
from methods.examples import rlhf_ppo as ppo
from methods.probability import kl_divergence

from platebook import kit
from platebook.kit import Axis, Column, Plot, Step, number

POSITION = 1
NAMES = ["$k_1$", "$k_2$", "$k_3$"]
LOOKS = [{"width": 0.8}, {"line": "dashed"}, {"width": 2.2}]


def shapes(labels: kit.Labels, words: list[str], ratios) -> Plot:
    plot = Plot(
        Axis(labels["ratio"], 0, 4, ticks=[0, 1, 2, 3]),
        Axis("", -1.7, 1.9, ticks=[-1, 0, 1]),
        height=120,
        step=1,
    )
    plot.span(y=(-1.7, 0), role="negative")
    u = np.linspace(0.05, 3.5, 120)
    for name, look, curve, marks in zip(
        NAMES, LOOKS, kl_estimates(u), kl_estimates(ratios), strict=True
    ):
        plot.line(u, curve, **look)
        plot.put(u[-1], curve[-1], name, "right")
        plot.points(ratios, marks, role="data", size=4.5)
    for word, ratio in zip(words, ratios, strict=True):
        plot.line([ratio, ratio], [-1.7, 1.55], line="dotted", role="data", width=0.7)
        plot.put(ratio + 0.2 * (ratio < 1), 1.5, word, "top", role="data")
    return plot


def figure(labels: kit.Labels) -> kit.Figure:
    policy, reference = ppo.example().models[0].policy[POSITION], REFERENCE[POSITION]
    words, ratios = vocabulary(labels)[POSITION].tolist(), reference / policy
    (means, spreads), true = kl_moments(policy, reference), kl_divergence(policy, reference)
    rows = [[labels["token"], r"$\policy{\pi_\theta}$", r"$\frozen{\pi_\text{ref}}$", *NAMES]]
    for word, *numbers in zip(words, policy, reference, *kl_estimates(ratios), strict=True):
        rows.append([f"[{word}]{{.data}}", *(number(n, ".2+f") for n in numbers)])
    rows.append([f"**{labels['mean']}**", " ", " ", *(f"**{n:.2f}**" for n in means)])
    rows.append([labels["spread"], " ", " ", *(f"{n:.2f}" for n in spreads)])
    table = kit.Table(rows, align=["left", *["right"] * 5], gap=19, row_gap=9, step=2)
    truth = kit.Box(labels.fill("truth", truth=true), pad=4, shape="pill", step=2)

    path = [interpolated(policy, reference, amount) for amount in np.geomspace(0.06, 4.2, 80)]
    sizes = np.array([kl_divergence(point, reference) for point in path])
    relative = np.array([kl_moments(point, reference) for point in path]) / sizes[:, None, None]
    across = Axis(labels["size"], 0, 1.05, ticks=[0, 0.25, 0.5, 0.75], format="g")
    bias = Plot(across, Axis("", 0.4, 1.2, ticks=[0.5, 0.75, 1], format="g"), height=112, step=3)
    noise = Plot(
        across, Axis("", 0.1, 40, log=True, ticks=[0.1, 1, 10], format="g"), height=112, step=4
    )
    for k, (name, look) in enumerate(zip(NAMES, LOOKS, strict=True)):
        bias.line(sizes, relative[:, 0, k], ["", name, labels["both"]][k], **look)
        noise.line(sizes, relative[:, 1, k], name, **look)
    for plot in (bias, noise):
        plot.rule(x=true, label=labels["here"])
    cells = [
        [Step(1, labels["shapes"]), Step(2, labels["average"])],
        [shapes(labels, words, ratios), kit.Cell(Column(table, truth, gap=7), valign="top")],
        [Step(3, labels["bias"]), Step(4, labels["noise"])],
        [bias, noise],
    ]
    return kit.Figure(
        kit.Grid(cells, gap=22, row_gap=[7, 13, 6], align="left", equal=True),
        values={"truth": true},
    )
