"""An example from each stage, above what that stage does to one model's answers."""

import numpy as np
from drawing.pieces import aside, chip
from methods.examples import training_stages as toy
from methods.examples.training_stages import NONSENSE, QUESTION, RIGHT, WORKED, WRONG

from platebook import kit
from platebook.kit import Column, Icon, Row, Step, Text

CHANCES = toy.train()
ROLES = ("frozen", "data", "negative", "positive", "positive")
# Each stage's example: its endings, each pushed up or down.
EXAMPLES = (
    {QUESTION: "up"},
    {WORKED: "up"},
    {RIGHT: "up"},
    {WORKED: "up", RIGHT: "down"},
    {RIGHT: "up", WRONG: "down"},
)
# Where each band is named, in stages from the start.
NAMED = {QUESTION: 1.5, WRONG: 3.5, RIGHT: 2.6, WORKED: 4.5}


def card(stage: int, labels: kit.Labels) -> kit.Group:
    def line(text: str, role: str | None, push: str | None) -> list[kit.Element | None]:
        return [chip(text, role=role, pad=3, width=65), Icon(push) if push else None]

    rows = [line(toy.PROMPT, None, "up" if stage < 3 else None)]
    for ending, push in EXAMPLES[stage - 1].items():
        reward = rf"  $\reward{{r = {toy.REWARDS[ending]:g}}}$" if stage == 5 else ""
        rows.append(line(toy.ENDINGS[ending] + reward, ROLES[ending], push))
    data = Row(aside(labels[f"data_{stage}"]), kit.Space(0, 12), gap=0)
    name = Step(stage, labels[f"stage_{stage}"])
    body = Column(name, data, kit.Grid(rows, gap=3, row_gap=3), gap=[2, 4], align="left")
    return kit.Group(Row(body, kit.Space(0, 79), gap=0, align="top"), pad=4.5, step=stage)


def bands(labels: kit.Labels) -> kit.Plot:
    """The five probabilities, stacked, through every step of training."""
    ticks = {0: labels["start"], 2: labels["base"], 3: labels["tuned"]}
    share = kit.Axis(labels["share"], 0, 1, ticks=[0, 0.5, 1])
    plot = kit.Plot(kit.Axis("", 0, 5, ticks=ticks), share, width=441, height=160)
    time = np.arange(len(CHANCES)) / toy.STEPS
    edges = 1 - np.cumsum(np.pad(CHANCES, ((0, 0), (1, 0))), axis=1).T
    for ending, role in enumerate(ROLES):
        outline = np.append(edges[ending], edges[ending + 1][::-1])
        plot.polygon(np.append(time, time[::-1]), outline, role=role)
    plot.band(time, 0, edges[WORKED], role="positive")
    for stage in range(1, 5):
        plot.rule(x=stage)
    for ending, at in NAMED.items():
        middle = edges[ending : ending + 2, round(at * toy.STEPS)].mean()
        plot.put(at, middle, Text(labels.fill(f"ending_{ending}", text=toy.ENDINGS[ending])))
    plot.arrow((0.3, 0.83), (0.04, 0.93), heads=0, width=0.5)
    plot.put(0.28, 0.82, labels[f"ending_{NONSENSE}"], "right")
    return plot


def figure(labels: kit.Labels) -> kit.Figure:
    cards = [card(stage, labels) for stage in range(1, 6)]
    after = CHANCES[:: toy.STEPS]
    stages = Row(cards, gap=3, equal=True)
    return kit.Figure(
        Column(stages, bands(labels), gap=8),
        values={"base": after[2, QUESTION], "wrong": after[4, WRONG], "final": after[5, WRONG]}
        | {"steps": toy.STEPS},
    )
