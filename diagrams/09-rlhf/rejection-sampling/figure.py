"""One group of answers; every answer of the first rounds; and the mean of many runs."""

import numpy as np
from drawing.pieces import headed
from drawing.rlhf_answer import spell
from drawing.score_piles import pile
from methods.environments.tiny_language import REFERENCE, sample, score
from methods.examples import rejection_sampling as rs

from platebook import kit
from platebook.kit import Arrow, Axis, Box, Cell, Plot, Step, Text

TRIES, ROUNDS, PILES, SEEDS, SHOWN_SEED, HEIGHT = 4, 8, 4, 20, 3, 140


def piles(labels: kit.Labels, y: Axis) -> Plot:
    ticks = {n + 0.15: labels.fill("nth", n=n + 1) for n in range(PILES)}
    plot = Plot(Axis("", -0.08, PILES, ticks=ticks), y, width=306, height=HEIGHT)
    scores, kept = rs.scored_rounds(0, TRIES, PILES)
    means = scores.mean(axis=(1, 2))
    for n, mean in enumerate(means):
        pile(plot, n, scores[n].ravel(), kept[n].ravel())
        plot.line([n - 0.04, n + 0.62], [mean, mean], role="policy")
        plot.put(n + 0.66, mean, labels.fill("level", mean=mean), "bottom", role="policy")
        if n:
            plot.arrow((n - 0.38, means[n - 1]), (n - 0.05, mean), role="policy", line="dashed")
    plot.put(0.08, 2.4, labels["kept"], "right", role="positive")
    plot.put(0.1, -2.1, labels["drop"], "right", role="frozen")
    return plot


def climb(labels: kit.Labels, y: Axis) -> tuple[Plot, np.ndarray]:
    x = Axis(labels["round"], 0, ROUNDS, ticks=range(0, ROUNDS + 1, 2))
    plot, rounds = Plot(x, y, width=100, height=HEIGHT), np.arange(ROUNDS + 1)
    for tries, at, side in [(1, 0.45, "top"), (2, 0.6, "bottom"), (TRIES, 0.45, "top")]:
        runs = np.array([rs.train(seed, tries, ROUNDS) for seed in range(SEEDS)])
        role, mean = "policy" if tries == TRIES else "frozen", runs.mean(axis=0)
        plot.band(rounds, *np.quantile(runs, [0.25, 0.75], axis=0), role=role)
        plot.line(rounds, mean, f"$N$ = {tries}", role=role, label_at=at, label_side=side)
    return plot, mean


def figure(labels: kit.Labels) -> kit.Figure:
    group = sample(REFERENCE, (TRIES,), np.random.default_rng(SHOWN_SEED))[::-1]
    best = int(score(group).argmax())
    texts = [" ".join(spell(labels, answer)).removesuffix(" eos") for answer in group]
    answers = [Box(text, role="data", pad=4, width=116) for text in texts]
    bars = kit.Bars(score(group), role="reward", format="+.1+f", along=answers, length=70)
    fates = [Text(labels["drop"], role="frozen") for _ in group]
    fates[best] = Box(texts[best], role="positive", pad=4, highlight=True)
    policy = Box(labels["policy"], r"$\pi_\theta$", role="policy")
    prompt = Box(labels["prompt"], role="data", pad=4, width=64)
    columns = [
        [Cell(kit.Column(prompt, policy, gap=12), rows=TRIES + 1, valign="top")],
        [Step(1, labels["sample"]), *answers],
        [Step(2, labels["judge"]), Cell(bars, rows=TRIES)],
        [Step(3, labels["select"]), *fates],
    ]
    loop = kit.Grid(columns, by="column", gap=[22, 14, 16], row_gap=[7, 4, 4, 4], grow=True)
    y = Axis(labels["score"], -2.9, 2.8, ticks=[-2, -1, 0, 1, 2])
    plot, means = climb(labels, Axis(labels["mean"], -0.5, 2.6, ticks=[0, 1, 2]))
    charts = kit.Row(piles(labels, y), plot, gap=18, align="top", grow=True)
    tune = Step(4, labels["tune"])
    return kit.Figure(
        kit.Column(loop, headed(5, labels["repeat"], charts, gap=5), gap=40),
        kit.Frame(bars, pad=(3, 3)),
        Arrow(prompt, policy),
        Arrow(policy, answers),
        Arrow(answers, list(bars)),
        Arrow(bars[best], fates[best], role="positive"),
        Arrow(fates[best].bottom, policy.bottom, tune, role="policy", line="dashed"),
        values={"tries": TRIES, "seeds": SEEDS, "kept": rs.KEPT, "rounds": ROUNDS}
        | {"start": means[0], "end": means[-1]},
    )
