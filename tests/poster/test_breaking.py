"""Where the lines of a map's texts break."""

import pytest

from platebook._poster.map.line_breaking import balance, wrap
from platebook._poster.map.styler import Styler, sans, set_lines

EM = 10


def spans(text):
    return Styler({}, {}).spans(text, sans(EM))


def plain(lines):
    return ["".join(span.text for span in line) for line in lines]


@pytest.mark.parametrize("break_lines", [wrap, balance])
@pytest.mark.parametrize(
    ("text", "ems", "lines"),
    [
        ("行为越像专家，判别器给出的奖励越高", 15, ["行为越像专家，", "判别器给出的奖励越高"]),
        (
            "沿评论家对动作的梯度\u200b改进确定性策略",
            15,
            ["沿评论家对动作的梯度", "改进确定性策略"],
        ),
        ("采样与学习分离，用 V-trace 校正", 10, ["采样与学习分离，", "用 V-trace 校正"]),
        ("用分布式回放训练 Rainbow 网络", 9, ["用分布式回放训练", "Rainbow 网络"]),
        ("一二三四五六七八。", 5, ["一二三四五", "六七八。"]),
        ("one two three", 4, ["one two", "three"]),
    ],
    ids=["pause", "hint", "pause before space", "space", "last resort", "english"],
)
def test_a_line_ends_at_the_best_kind_of_place(break_lines, text, ems, lines):
    assert plain(break_lines(spans(text), ems * EM + 1)) == lines


def test_a_label_is_narrowed_only_at_a_clean_break():
    assert plain(balance(spans("以并行代替回放"), 20 * EM, aim=5 * EM)) == ["以并行代替回放"]
    hinted = spans("以并行\u200b代替回放")
    assert plain(balance(hinted, 20 * EM, aim=5 * EM)) == ["以并行", "代替回放"]


def test_a_hint_is_never_printed():
    assert set_lines([spans("以并行\u200b代替回放")], 0, 0).plain == "以并行代替回放"
