"""Four merges learned on a tiny corpus, then replayed on a new word."""

from itertools import pairwise

from methods.algorithms.bpe import Round, Word, learn, split, vocabulary
from methods.examples.published_models import GPT2_SMALL
from methods.examples.sample_data import CORPUS
from methods.examples.toy_layers import IDS
from methods.examples.toy_model import PROMPT

from platebook import kit
from platebook.kit import Arrow, Box, Column, Group, Row, Step, Text, Tokens

ROUNDS = learn(CORPUS, 4)
TOKENS, NEW = vocabulary(CORPUS, ROUNDS), "thatch"
LETTERS = len(TOKENS) - len(ROUNDS)


def pieces(word: Word, marked: list[int] | None = None) -> Tokens:
    return Tokens(word, roles=dict.fromkeys(marked or [], "positive"), highlight=marked or [])


def round_column(found: Round, number: int, labels: kit.Labels) -> list[kit.Element]:
    """The corpus with the winning pair marked, the three best counts, and the merge."""
    strips = []
    for word in found.words:
        starts = [at for at, pair in enumerate(pairwise(word)) if pair == found.best]
        strips.append(pieces(word, [at + side for at in starts for side in (0, 1)]))
    pairs, counts = zip(*found.pairs[:3], strict=True)
    names = [" + ".join(pair) for pair in pairs]
    look = {"limits": (0, 9), "length": 42, "thickness": 8, "gap": 3, "step": 2}
    bars = kit.Bars(counts, names, role="frozen", roles={0: "positive"}, **look)
    rule = Box(f"{names[0]} → **{''.join(found.best)}**", role="positive", pad=4, width=80, step=2)
    return [Text(labels.fill("round", number=number), bold=True), *strips, bars, rule]


def numbered(strip: Tokens, ids: list[int]) -> list[kit.Note]:
    return [kit.Note(token, str(index)) for token, index in zip(strip, ids, strict=True)]


def figure(labels: kit.Labels) -> kit.Figure:
    columns = [round_column(found, n, labels) for n, found in enumerate(ROUNDS, 1)]
    counts = [kit.Cell(Text(f"{count} ×"), align="right") for count in CORPUS.values()]
    side = [Step(1, labels["corpus"]), *counts, Step(2, labels["count"]), None]
    gaps = [5, 3, 3, 3, 10, 6]
    table = kit.Grid([side, *columns], by="column", align="left", gap=8, row_gap=gaps, grow=True)
    known = Tokens(TOKENS, roles=dict.fromkeys(range(LETTERS, len(TOKENS)), "positive"), width=28)
    word = split(NEW, ROUNDS)
    stages = [pieces(split(NEW, ROUNDS[:n]), marked) for n, marked in enumerate([[], [0], [1]])]
    spaced = [PROMPT[0], *(f"·{token}" for token in PROMPT[1:])]
    ids = [[Tokens([text], width=38), str(index)] for text, index in zip(spaced, IDS, strict=True)]
    real = Group(kit.Grid(ids, gap=8, row_gap=5), Step(5, labels["real"]), step=5)

    def panel(number: int, name: str, content: kit.Element) -> Group:
        body = Column(content, kit.Space(0, 12), gap=0)
        return Group(body, Step(number, labels[name]), grow=True, step=number)

    kept = panel(3, "vocabulary", known), panel(4, "replay", Row(stages, gap=34))
    lower = Row(Column(kept, gap=8, grow=True), real, gap=8, align="stretch", grow=True)
    return kit.Figure(
        Column(table, lower),
        [Arrow(a[-1], b[-1], step=2) for a, b in pairwise(columns)],
        Arrow(stages[:-1], stages[1:], [" + ".join(found.best) for found in ROUNDS[:2]], step=4),
        numbered(known, list(range(len(TOKENS)))),
        numbered(stages[-1], [TOKENS.index(piece) for piece in word]),
        values={"first": ROUNDS[0].pairs[0][1], "size": GPT2_SMALL.vocabulary, "cat": IDS[1]},
    )
