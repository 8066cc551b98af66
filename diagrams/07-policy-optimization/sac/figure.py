"""Three actors on one critic, and which of them wins as entropy is paid more."""

import numpy as np
from drawing.pieces import aside
from methods.algorithms import gaussian_policy, sac
from methods.examples.continuous_critics import best_actors, two_hills

from platebook import kit
from platebook.kit import Axis, Cell, Step, Text

BETAS, LINE = [0.1, 0.2, 1], np.linspace(-0.999, 0.999, 401)
ACTORS = best_actors(two_hills, BETAS)
WIDTH, DRAWS, DENSITY_SCALE = 120, 11, 0.07


def landscape(actor: sac.SquashedGaussian, labels: kit.Labels, first: bool) -> kit.Plot:
    """The critic, the actor's density under it, and the values that its draws meet."""
    across = Axis(labels["action"], -1, 1, ticks=[-1, 0, 1])
    plot = kit.Plot(across, Axis("", 0, 1.1, ticks=[]), width=WIDTH, height=146, step=1)
    draws = np.tanh(actor.mean + actor.spread * gaussian_policy.quantiles(DRAWS))
    density = DENSITY_SCALE * actor.density(LINE)
    if not first:
        for draw in draws:
            plot.line([draw, draw], [0, two_hills(draw)], role="policy", line="dotted", width=0.5)
    plot.polygon(np.r_[-1, LINE, 1], np.r_[0, density, 0], role="policy")
    plot.line(LINE, two_hills(LINE), role="value", width=1.6)
    plot.points(draws, two_hills(draws), role="policy", size=4.2)
    if first:
        plot.put(0.4, 0.9, labels["critic"], role="value")
    return plot


def bar(amount: float, role: str, step: int, *, won: bool = False, unit: float = 1) -> kit.Canvas:
    """A signed bar from the middle of a column, with its number on the empty side."""
    canvas = kit.Canvas((-1.25, 1.25), (-1, 1), width=WIDTH, height=17, step=step)
    canvas.box((0, amount / unit), (-0.65, 0.65), role=role)
    canvas.line([0, 0], [-1, 1], width=0.6)
    text = Text(kit.number(amount, ".2f"), role=role, bold=won)
    label = kit.Row(kit.Icon("check", size=8) if won else None, text, gap=4)
    canvas.put(0, 0, label, "left" if amount > 0 else "right")
    return canvas


def figure(labels: kit.Labels) -> kit.Figure:
    worth = np.array([actor.value(two_hills) for actor in ACTORS])
    entropy = np.array([actor.entropy() for actor in ACTORS])
    plots = [landscape(actor, labels, n == 0) for n, actor in enumerate(ACTORS)]
    names = [Text(labels[f"actor_{n}"], role="policy", bold=True, size=9.5) for n in (1, 2, 3)]
    rows = [
        [Step(1, labels["actors"]), *names],
        [aside(labels["dots"], width=80, align="left"), *plots],
        [Step(2, labels["value"]), *(bar(v, "value", 2) for v in worth)],
        [Step(3, labels["entropy"]), *(bar(h, "policy", 3, unit=2) for h in entropy)],
        [Cell(Step(4, labels["score"]), columns=4, align="left")],
    ]
    frames = []
    for beta in BETAS:
        scores = worth + beta * entropy
        wins = [bool(score == scores.max()) for score in scores]
        bars = [
            bar(score, "positive" if won else "frozen", 4, won=won)
            for score, won in zip(scores, wins, strict=True)
        ]
        rows.append([kit.Row(kit.Space(16), Text(rf"$\beta = {beta:g}$", step=4), gap=0), *bars])
        frames.append(kit.Frame(bars[scores.argmax()], role="positive", style="solid", pad=1))
    peak, hill, _ = worth + BETAS[1] * entropy
    ideal = sac.soft_policy(two_hills(LINE), LINE, BETAS[1])
    quoted = {"peak": peak, "hill": hill, "share": ideal[LINE < -0.3].sum() / ideal.sum()}
    quoted["beta"] = BETAS[1]
    gaps, align = [6, 10, 3, 14, 8, 4, 4], ["left", *["center"] * 3]
    return kit.Figure(kit.Grid(rows, gap=6, row_gap=gaps, align=align), frames, values=quoted)
