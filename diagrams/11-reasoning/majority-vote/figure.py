"""Two questions with the same chance of a right sample, and opposite fates under a vote."""

import numpy as np
from methods.algorithms.best_of_n import vote_accuracy
from methods.examples.multiplication_steps import PRODUCT, QUESTION

from platebook import kit
from platebook.kit import Axis, Box, Column, Step, Text

# Example chances of each final answer; the first is right.
QUESTIONS = {
    "scatter": (QUESTION, {PRODUCT: 0.4, 381: 0.2, 291: 0.2, 401: 0.2}),
    "agree": ("2 + 3 × 4", {14: 0.4, 20: 0.5, 24: 0.05, 9: 0.05}),
}
VOTES, QUOTED, SIZES = 20, 64, [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256]


def ballots(name: str, step: int, labels: kit.Labels) -> kit.Element:
    """The expected pile of votes for each answer."""
    question, chances = QUESTIONS[name]
    rows = []
    for i, (answer, chance) in enumerate(chances.items()):
        role, wins = "negative" if i else "positive", chance == max(chances.values())
        pile = [kit.Circle(role=role, size=10) for _ in range(round(chance * VOTES))]
        note = Text(labels["wins"], role=role, bold=True) if wins else None
        card = Box(str(answer), role=role, highlight=wins, pad=3, width=26)
        mark = kit.Icon("cross" if i else "check", size=7)
        rows.append([mark, card, kit.number(chance, ".0+%"), kit.Row(pile, note, gap=2)])
    grid = kit.Grid(rows, gap=5, row_gap=5, align=["left", "left", "right", "left"])
    content = Column(kit.Space(214), grid, gap=0, align="left")
    return kit.Group(content, Step(step, labels.fill(name, question=question)), step=step)


def figure(labels: kit.Labels) -> kit.Figure:
    helped, hurt = (
        np.array([vote_accuracy(list(chances.values()), n) for n in SIZES])
        for _, chances in QUESTIONS.values()
    )
    mixed = (helped + hurt) / 2
    x = Axis(labels["votes"], 1, 700, log=True, ticks={2**k: str(2**k) for k in range(9)})
    y = Axis(labels["accuracy"], 0, 1, ticks=[0, 0.2, 0.4, 0.6, 0.8, 1])
    plot = kit.Plot(x, y, height=140, step=3)
    plot.line([1, SIZES[-1]], helped[0], line="dotted", width=0.75)
    plot.put(SIZES[-1] * 1.05, helped[0], labels["single"], "right", role="frozen")
    curves = {"helped": (helped, "positive"), "mixed": (mixed, None), "hurt": (hurt, "negative")}
    for name, (curve, role) in curves.items():
        plot.line(SIZES, curve, role=role, width=1.7)
        plot.put(SIZES[-1] * 1.05, max(curve[-1], 0.06), labels[name], "right", role=role)
    peak = int(mixed.argmax())
    plot.points(SIZES[peak], mixed[peak])
    plot.put(SIZES[peak], mixed[peak] + 0.09, Step(4, labels.fill("peak", peak=mixed[peak])))
    piles = [ballots(name, step, labels) for step, name in enumerate(QUESTIONS, 1)]
    top = kit.Row(piles, gap=12, grow=True)
    return kit.Figure(
        Column(top, Step(3, labels["grow"]), plot, gap=[14, 5], align="left"),
        values={"votes": VOTES, "p": helped[0], "peak": mixed[peak], "at": SIZES[peak]}
        | {"helped": helped[SIZES.index(QUOTED)], "hurt": hurt[SIZES.index(QUOTED)]}
        | {"quoted": QUOTED},
    )
