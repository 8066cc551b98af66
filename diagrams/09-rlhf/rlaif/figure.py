"""A judge votes on a pair in both orders; the average is the reward model's target."""

import numpy as np
from drawing.pieces import aside, headed
from drawing.rlhf_stages import SCORES
from methods.algorithms.bradley_terry import both_orders, fitted_margin, preference

from platebook import kit
from platebook.kit import Arrow, Axis, Box, Cell, Column, Step, Text

VOTES = {"AB": [0.9, 0.1], "BA": [0.6, 0.4]}
WINS = {"people": 73, "judge": 71}  # Percent, against the SFT model, from Lee et al.


def ballot(order: str, labels: kit.Labels) -> tuple[Box, kit.Bars]:
    roles = ["positive" if name == "A" else "frozen" for name in order]
    lines = [Text(f"{n}.  {labels[name]}") for n, name in enumerate(order, 1)]
    prompt = Column(Text(labels["question"], bold=True), lines, labels["ask"], gap=5, align="left")
    names = [f"“{n}” = {name}" for n, name in enumerate(order, 1)]
    bars = kit.Bars(VOTES[order], names, roles=roles, format=".2+f", limits=(0, 0.9), length=84)
    return Box(prompt, role="data", pad=6, step=1), bars


def fit(label: float, gap: float, labels: kit.Labels) -> kit.Plot:
    x, goal = np.linspace(-2, 4, 80), fitted_margin(label)
    y = Axis(labels["chance"], 0, 1, ticks=[0, 0.5, 1])
    plot = kit.Plot(Axis(labels["gap"], -2, 4), y, width=190, height=108)
    plot.line(x, preference(x), role="reward")
    plot.line([-2, goal, goal], [label, label, 0], role="positive", line="dotted", width=1)
    plot.put(-1.1, label, f"$p$ = {kit.number(label, '.2+f')}", "top", role="positive")
    plot.points(gap, preference(gap), role="reward", hollow=True, size=6)
    plot.points(goal, label, role="positive", size=6)
    plot.line([gap, gap], [preference(gap) - 0.03, 0], role="reward", line="dotted", width=1)
    plot.put(gap, 0.4, labels.fill("now", gap=gap), "right", role="reward")
    plot.put(goal, 0.4, labels.fill("goal", goal=goal), "right", role="positive")
    plot.arrow((gap, 0.16), (goal, 0.16), role="reward", line="dashed", step=3)
    return plot


def outcome(labels: kit.Labels) -> tuple[kit.Grid, list[Arrow]]:
    who, same, result = (aside(labels[key]) for key in ("labeler", "same", "wins"))
    rows, arrows = [[who, Cell(same, columns=2), None, result]], []
    for name, wins in WINS.items():
        model = name == "judge"
        source = Box(labels[name], role="frozen" if model else None, frozen=model, bold=model)
        reward, policy = Box(r"$r_\phi$", role="reward"), Box(r"$\pi_\theta$", role="policy")
        bar = kit.Bars([wins], role="policy", limits=(0, 100), length=56, thickness=16)
        rows.append([source, reward, policy, bar])
        arrows.append(Arrow(source, reward, step=4))
        arrows.append(Arrow(reward, policy, "RL", line="dashed", step=4))
    return kit.Grid(rows, gap=[14, 24, 10], row_gap=[12, 26]), arrows


def figure(labels: kit.Labels) -> kit.Figure:
    first, second = VOTES["AB"][0], VOTES["BA"][1]
    label, gap = both_orders(first, second), SCORES[0] - SCORES[1]
    prompts, votes = zip(*(ballot(order, labels) for order in VOTES), strict=True)
    judge = Box(labels["judge"], labels["llm"], role="frozen", frozen=True, height=110, step=1)
    working = [
        f"({kit.number(first, '.2+f')} + {kit.number(second, '.2+f')}) / 2",
        Text(f"$p$ = **{kit.number(label, '.2+f')}**", size=11),
    ]
    mean = Box(labels["soft"], *working, role="positive", step=2)
    columns = [
        [Step(1, labels["both"]), *prompts],
        [None, Cell(judge, rows=2)],
        [aside(labels["next"]), *votes],
        [Step(2, labels["average"]), Cell(mean, rows=2)],
    ]
    judging = kit.Grid(columns, by="column", gap=16, row_gap=7, align="left", grow=True)
    table, arrows = outcome(labels)
    learn = headed(3, labels["learn"], fit(label, gap, labels), gap=5)
    below = kit.Row(learn, headed(4, labels["optimize"], table, gap=18), align="top", grow=True)
    return kit.Figure(
        Column(judging, below, gap=18),
        Arrow(prompts, [judge, judge]),
        Arrow([judge, judge], votes),
        Arrow([votes[0][0].right, votes[1][1].right], [mean.top, mean.bottom], role="positive"),
        arrows,
        values={"belief": float(preference(gap)), "gap": gap, "goal": fitted_margin(label)} | WINS,
    )
