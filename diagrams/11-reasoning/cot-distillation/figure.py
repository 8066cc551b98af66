"""A teacher's solutions are filtered by their answers, and their steps solve new problems."""

import numpy as np
from drawing.pieces import check_or_cross
from methods.examples import multiplication_steps as worked

from platebook import kit
from platebook.kit import Arrow, Box, Cell, Column, Row, Step, Text, Tokens

TRACES = [worked.SLIP, worked.LUCKY, worked.DETOUR, worked.SOUND]
BASE, LESSONS = 17, (23, 16, 38, 45)
TENS, ONES = range(10, 50, 10), range(1, 10)
FACTORS = [tens + ones for tens in TENS for ones in ONES]


def student(labels: kit.Labels, name: str, step: int) -> kit.Group:
    """The products that the student can give. The first row and column hold the steps."""
    with_steps = name == "steps"
    known = worked.solvable(LESSONS, FACTORS, with_steps)
    parts = {part for lesson in LESSONS for part in worked.place_values(lesson) if with_steps}
    table = np.add.outer([0, *TENS], [0, *ONES])
    roles = {
        at: "data" if factor in {*LESSONS, *parts} else "positive"
        for at, factor in np.ndenumerate(table)
        if factor in known | parts
    }
    cells = np.where(np.isin(table, list(known | parts)), (BASE * table).astype(str), "")
    heads = {"rows": [str(n) for n in table[:, 0]], "columns": [f"+{n}" for n in table[0]]}
    matrix = kit.Matrix(cells.tolist(), roles=roles, cell=(19.5, 18), **heads)
    count = labels.fill("count", new=len(known - set(LESSONS)))
    content = Column(labels[f"{name}_lesson"], matrix, count, gap=5)
    return kit.Group(content, Step(step, labels[name]), pad=6, grow=True, step=step)


def figure(labels: kit.Labels) -> kit.Figure:
    traces, verdicts = [], []
    for trace in TRACES:
        wrong = {i: "negative" for i, step in enumerate(trace) if not worked.holds(step)}
        steps = [step.replace("= ", "= **") + "**" for step in trace]
        traces.append(Tokens(steps, roles=wrong, width=88, step=1))
        kept = worked.outcome_label(trace)
        word = labels["drop" if not kept else "lucky" if wrong else "keep"]
        face = Row(check_or_cross(kept), word, gap=4)
        verdicts.append(Box(face, role="positive" if kept else None, absent=not kept, pad=4))
    teacher = Box(labels["teacher"], kit.Network((4, 6, 6, 4), width=52, height=44), frozen=True)
    check = Step(2, labels.fill("check", product=worked.PRODUCT))
    columns = [
        [Text(f"{worked.QUESTION} = ?", bold=True), Cell(teacher, rows=len(TRACES))],
        [Step(1, labels["sample"]), *traces],
        [check, *verdicts],
    ]
    top = kit.Grid(columns, by="column", row_gap=8, align=["center", "left", "left"], grow=True)
    students = [student(labels, "steps", 3), student(labels, "answers", 4)]
    key = kit.Legend(("data", labels["read"]), ("positive", labels["derived"]))
    return kit.Figure(
        Column(top, Row(students, gap=8, equal=True), key, gap=[36, 8]),
        kept := kit.Frame(verdicts[1:], style="plain", pad=0),
        Arrow(teacher, traces, step=1),
        Arrow(traces, verdicts, step=2),
        Arrow(kept.bottom, students[0].top, labels["data"], step=3),
        values={"lessons": len(LESSONS)}
        | {"new": len(worked.solvable(LESSONS, FACTORS, True)) - len(LESSONS)}
        | {f"factor_{n}": factor for n, factor in enumerate(sorted(LESSONS), 1)},
    )
