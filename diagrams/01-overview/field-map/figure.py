"""The life of a model as a map, with the part that covers each stretch and a dot for each plate."""

from contents import outline
from drawing import emblems

from platebook import kit
from platebook.kit import Arrow, Box, Cell, Step, Text

POST_TRAINING = {4: emblems.imitation, 9: emblems.judging, 10: emblems.preferring}
POST_TRAINING |= {11: emblems.searching}
LEARNING = {5: emblems.acting, 6: emblems.valuing, 7: emblems.climbing, 8: emblems.meeting}
PRETRAINING = ("training-stages", "scaling-laws")
INNER = 97


def dots(book: outline.Outline, plates: list[str]) -> kit.Canvas:
    canvas = kit.Canvas((-0.5, 21.5), (-1, 1), width=INNER, height=4)
    for index, slug in enumerate(plates):
        basic = slug in book.plates and book.plates[slug].level == "basic"
        canvas.points(index, 0, role="frozen", hollow=basic, size=2.4 if basic else 3.4)
    return canvas


def figure(labels: kit.Labels) -> kit.Figure:
    language = labels["language"]
    book = outline.load(language)

    def tile(
        part: int, emblem: kit.Element, plates: list[str] | None = None, title: str = ""
    ) -> Box:
        name = f"[**{part}**]{{.policy}}  {title or book.parts[part].title[language]}"
        rows = [
            [kit.Space(0, 54), emblem],
            [
                kit.Space(0, 21),
                Cell(Text(name, width=INNER, align="left"), align="left", valign="center"),
            ],
            [None, dots(book, plates or list(book.parts[part].plates))],
        ]
        return Box(kit.Grid(rows, gap=0, row_gap=3), pad=4)

    inside = [slug for slug in book.parts[2].plates if slug not in PRETRAINING]
    build = tile(2, emblems.attention(), inside)
    read = tile(2, emblems.pretraining(), list(PRETRAINING), labels["scaling"])
    run, save = tile(3, emblems.decoding()), tile(12, emblems.efficiency())
    rows = [[build, read, run, save]]
    rows += [[tile(n, draw()) for n, draw in row.items()] for row in (POST_TRAINING, LEARNING)]
    regions = {"build": build, "read": read, "tune": rows[1], "learn": rows[2]}
    regions |= {"run": run, "save": save}
    roles = {"tune": "policy", "learn": "reward"}
    frames = {
        key: kit.Frame(tiles, Step(step, labels[key]), role=roles.get(key), pad=5)
        for step, (key, tiles) in enumerate(regions.items(), 1)
    }
    heavy = {"width": 2, "label_side": "right"}
    return kit.Figure(
        kit.Grid(rows, gap=15, row_gap=48),
        list(frames.values()),
        Arrow(build, read, role="policy", width=2),
        Arrow(frames["read"].bottom, frames["tune"], labels["base"], role="policy", **heavy),
        Arrow(frames["tune"], frames["run"].bottom, labels["assistant"], role="policy", **heavy),
        Arrow(frames["learn"], frames["tune"], labels["methods"], role="reward", **heavy),
        Arrow(save, run, width=2),
        values={"learning": sum(len(book.parts[part].plates) for part in LEARNING)},
    )
