"""One wrong answer under PPO and under GRPO, on one skeleton."""

import numpy as np
from methods.algorithms.grpo import group_advantages
from methods.examples.answer_group import ANSWERS, REWARDS, SLIP, VALUES, critic_advantages

from platebook import kit
from platebook.kit import Arrow, Axis, Box, Cell, Step, Text, number

LAMBDA, JUDGED, OTHERS, WIDTH = 0.5, 1, [0, 2, 3, 4], 206
WORDS, REWARD = ANSWERS[JUDGED].split(), REWARDS[JUDGED]
TOKENS = Axis("", -1, len(WORDS) - 0.1, ticks=dict(enumerate(WORDS)))
PPO = critic_advantages(VALUES, REWARD, LAMBDA)
GRPO = np.full(len(WORDS), group_advantages(REWARDS)[JUDGED])


def sampling(labels: kit.Labels, shown: list[int]) -> tuple[kit.Grid, list[Arrow]]:
    """The policy, its answers and their rewards. Under a lone answer stands the critic."""
    slim = {"pad": 1.5, "height": 14}
    policy = Box(labels["policy"], role="policy", width=38, **slim)
    texts = [ANSWERS[i].replace("about", labels["about"]) for i in shown]
    answers = [Box(t, role="data", width=92, highlight=t == texts[0], **slim) for t in texts]
    scores = [Box(f"$r = {REWARDS[i]:g}$", role="reward", width=34, **slim) for i in shown]
    arrows = [Arrow(policy, answers), Arrow(answers, scores)]
    if len(shown) == 1:
        network = kit.Network(role="value", height=22)
        critic = Box(labels["critic"], network, role="value", width=92, height=49, pad=3)
        arrows.append(Arrow(answers[0], critic))
        answers = [*answers, kit.Space(0, 13), critic]
    rest = [kit.Column(boxes[1:], gap=2.5) for boxes in (answers, scores) if boxes[1:]]
    rows = [[policy, answers[0], scores[0]], [None, *rest]]
    return kit.Grid(rows, gap=26, row_gap=2.5, valign="top", step=1), arrows


def expectation(levels: list[float], role: str, note: str) -> kit.Plot:
    """The reward expected before each token, and each change in it up to the real reward."""
    plot = kit.Plot(TOKENS, Axis("", -0.08, 1.1, ticks=[0, 0.5, 1]), width=WIDTH, height=84, step=2)
    for t, (before, after) in enumerate(zip(levels, [*levels[1:], REWARD], strict=True)):
        if t == 0 or before != levels[t - 1]:
            plot.line([t - 1, t - 1 + levels.count(before)], before, role=role, width=2)
            plot.put(t - 0.5, before, number(before, ".2+f"), "top", role=role)
        if abs(after - before) > 0.1:
            sign = "positive" if after > before else "negative"
            plot.arrow((t, before), (t, after), role=sign, width=1.2)
    plot.points(len(levels) - 1, REWARD, role="reward", size=6.5)
    plot.put(-0.95, 1.02, note, "right", role=role)
    return plot


def credit(advantages: np.ndarray) -> kit.Plot:
    plot = kit.Plot(TOKENS, Axis("", -1.3, 0.45, ticks=[-1, 0]), width=WIDTH, height=62, step=3)
    for t, amount in enumerate(advantages):
        role, side = ("positive", "top") if amount > 0 else ("negative", "bottom")
        plot.bars(t, amount, width=0.66, role=role)
        plot.put(t, amount, number(amount, "+.2f"), side, role=role)
    plot.line([-1, len(WORDS)], 0, width=0.6)
    return plot


def figure(labels: kit.Labels) -> kit.Figure:
    (lone, lone_arrows), (group, group_arrows) = (
        sampling(labels, shown) for shown in ([JUDGED], [JUDGED, *OTHERS])
    )
    learned = expectation(list(VALUES), "value", labels["learned"])
    learned.put(SLIP + 0.05, 0.48, labels["slip"], "right", role="negative")
    measured = expectation([REWARDS.mean()] * len(WORDS), "reward", labels["measured"])
    for reward in (0, 1):
        count = np.count_nonzero(REWARDS[OTHERS] == reward)
        measured.points(4.3 + 0.3 * np.arange(count), [reward] * count, role="reward", hollow=True)
    heads = [[Cell(Step(n, labels[f"row_{n}"]), columns=2, align="left")] for n in (1, 2, 3)]
    names = [Text(labels[name], size=11, bold=True) for name in ("ppo", "grpo")]
    rows = [names, heads[0], [lone, group], heads[1], [learned, measured], heads[2]]
    rows.append([credit(PPO), credit(GRPO)])
    return kit.Figure(
        kit.Grid(rows, gap=24, row_gap=[7, 6, 9, 3, 9, 2], equal=True, valign="top"),
        lone_arrows + group_arrows,
        values={"size": len(ANSWERS), "lam": LAMBDA, "mean": REWARDS.mean()}
        | {"before": VALUES[SLIP], "after": VALUES[SLIP + 1]},
    )
