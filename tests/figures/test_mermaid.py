"""Mermaid diagrams as they print: labels, theme, layout and marks."""

import re
from itertools import pairwise

import pytest
from figures.graphs import AWKWARD, draw  # noqa: F401
from reading import squeezed

from platebook._base.diagnostics import SourceError
from platebook._figures.graphs.drawing import box_of, points, points_along, text_boxes, with_class
from platebook._figures.svg.tree import inherited
from platebook._text.palette import DEFAULT_PALETTE

# ruff: noqa: F811
LONG = "这是一个很长很长的中文标签，用来检查自动换行是否正确（策略梯度）。"
TYPES = {
    "flowchart": "flowchart LR\nA[Reward model] --> B[策略]",
    "sequence": "sequenceDiagram\nparticipant A as 策略\nA->>B: Reward model",
    "class": "classDiagram\nclass A {\n+Reward model\n+策略\n}",
    "state": "stateDiagram-v2\nA --> B : Reward model\nB : 策略",
    "er": 'erDiagram\nA ||--o{ "策略" : "Reward model"',
    "journey": "journey\nsection 策略\nReward model: 5: Me",
    "gantt": "gantt\nsection 策略\nReward model :2024-01-01, 30d",
    "pie": 'pie\n"Reward model" : 60\n"策略" : 25',
    "quadrant": "quadrantChart\nquadrant-1 策略\nReward model: [0.3, 0.6]",
    "requirement": 'requirementDiagram\nrequirement "策略" {\nid: 1\ntext: Reward model\n}',
    "git": 'gitGraph\ncommit id: "策略" tag: "Reward model"',
    "mindmap": "mindmap\n  root((策略))\n    Reward model",
    "timeline": "timeline\n2017 : Reward model : 策略",
    "sankey": "sankey-beta\nReward model,策略,10",
    "xy": 'xychart-beta\ntitle "Reward model"\ny-axis "策略" 0 --> 9\nbar [5, 6]',
    "block": 'block-beta\na["Reward model"] b["策略"]',
    "packet": 'packet-beta\n0-15: "Reward model"\n16-31: "策略"',
    "kanban": "kanban\n  策略\n    t[Reward model]",
    "architecture": 'architecture-beta\nservice a(server)["策略"]\ngroup g[Reward model]',
    "c4": 'C4Context\nSystem(s, "策略", "Reward model")',
    "radar": 'radar-beta\naxis a["Reward model"], b["策略"], c\ncurve x{1,2,3}',
    "treemap": 'treemap-beta\n"Reward model": 10\n"策略": 20',
    "venn": 'venn-beta\nset A["Reward model"]\nset B["策略"]',
    "ishikawa": "ishikawa-beta\n  策略\n  Reward model",
    "tree": 'treeView-beta\n  "Reward model"\n    "策略"',
    "swimlane": "swimlane-beta LR\nsubgraph 策略\nA[Reward model]\nend",
}


@pytest.mark.parametrize("source", TYPES.values(), ids=TYPES)
def test_each_type_prints_its_labels_as_whole_words(draw, source):
    drawn = draw(source)
    assert "Reward model" in drawn.text
    assert "策略" in drawn.text
    assert drawn.warnings == []


@pytest.mark.parametrize(
    "source",
    [f"flowchart LR\nA[{LONG}]", f"graph TB\nA{{{LONG}}}", f"stateDiagram-v2\nA : {LONG}"],
)
def test_a_long_chinese_label_wraps_inside_its_shape(draw, source):
    drawn = draw(source)
    rows = ["".join(text.itertext()) for text in drawn["A"].iter("{*}text")]
    assert drawn.inside("A") == LONG
    assert len(rows) > 1
    assert not any(row[0] in "，。）" for row in rows)


@pytest.mark.parametrize(
    ("label", "printed"),
    [
        ("W" * 40, "W" * 40),
        ('"one<br/>two<br>three"', "one two three"),
        ('"#quot;q#quot; #35;1 &lt;3 &amp; R&D"', '"q" #1 <3 & R&D'),
        ('"`**bold** and _slanted_\n  below`"', "bold and slanted below"),
        ('"<s> a_b_c * <eos>"', "<s> a_b_c * <eos>"),
        ('"<b>big</b> <code>x = 1</code>"', "big x = 1"),
    ],
)
def test_label_markup(draw, label, printed):
    drawn = draw(f"flowchart LR\nA[{label}]")
    assert drawn.text == printed
    assert drawn.inside("A") == squeezed(printed)


def test_an_emoji_is_printed(draw):
    assert draw("flowchart LR\nA[🚀 Launch]").text == "🚀 Launch"


def test_a_node_makes_room_for_its_formula(draw):
    drawn = draw(r'flowchart LR;A["loss $$\sum_{i=1}^n \frac{a_i}{b_i}$$ here"]')
    before, formula, after = text_boxes(drawn["A"])
    assert re.fullmatch(r"loss ?∑.*aᵢ.*bᵢ.* ?here", drawn.text)
    assert before.right < formula.x < formula.right < after.x
    assert formula.height > 2 * before.height
    assert box_of(drawn.outline("A")).encloses(formula)


def test_roles_colour_nodes_and_the_authors_styles_win(draw):
    drawn = draw("""flowchart LR
        A:::policy --> B:::reward --> C:::value
        style B fill:#112233,color:#ffffff
        classDef value fill:#445566""")
    fills = [drawn.outline(name).get("fill").upper() for name in "ABC"]
    assert fills == [DEFAULT_PALETTE.classes["policy"].fill, "#112233", "#445566"]
    assert inherited(drawn["B"].find(".//{*}text"), "fill") == "#ffffff"


@pytest.mark.parametrize(
    "head",
    [
        "%%{init: {'themeVariables': {'primaryColor': '#ff8800'}}}%%",
        "---\nconfig:\n  themeVariables:\n    primaryColor: '#ff8800'\n---",
        '%%{init: {"themeCSS": ".node rect { fill: #ff8800 }"}}%%',
    ],
)
def test_the_authors_configuration_applies(draw, head):
    assert draw(f"{head}\nflowchart LR\nA").outline("A").get("fill") == "#ff8800"


@pytest.mark.parametrize("source", ["flowchart LR\nsubgraph A\nB\nend", "classDiagram\nclass A"])
def test_a_dark_frame_keeps_its_light_title(draw, source):
    drawn = draw(f"{source}\nstyle A fill:#112233,color:#ffffff")
    assert inherited(drawn["A"].find(".//{*}text"), "fill") == "#ffffff"


def test_text_has_print_size(draw):
    assert 8.5 <= draw("flowchart LR\nA[Policy]", labels={}).figure.text_size <= 9


@pytest.mark.parametrize(
    "source",
    [
        "flowchart LR\nA[{{k}}]",
        'flowchart LR\nA("{{ k }}")',
        "flowchart LR\nA{{{k}}}",
        "flowchart LR\nA -->|{{k}}| B",
        "flowchart LR\nA -- {{k}} --> B",
        'flowchart LR\nA@{ shape: doc, label: "{{k}}" }',
        "flowchart LR\nsubgraph G[{{k}}]\nA\nend",
        "sequenceDiagram\nA->>B: {{k}}",
        "sequenceDiagram\nparticipant A as {{k}}",
        "sequenceDiagram\nNote over A: {{k}}",
        "stateDiagram-v2\nA --> B : {{k}}",
    ],
)
def test_a_plates_label_prints_as_typed(draw, source):
    drawn = draw(source, labels={"k": f"{AWKWARD}\nfor $5 or $6, $x^2$"})
    assert squeezed(f"{AWKWARD} for $5 or $6,") in squeezed(drawn.text)
    assert drawn.root.xpath("//@data-tex") == ["x^2"]
    assert drawn.warnings == []


@pytest.mark.parametrize("source", ["flowchart LR\nA{{word}}", "mindmap\n  A{{word}}"])
def test_a_hexagon_is_not_a_key(draw, source):
    assert draw(source, labels={"word": "other"}).text == "word"


def test_a_missing_label_is_an_error_at_its_line(draw):
    with pytest.raises(SourceError, match="no label 'polcy'") as error:
        draw("flowchart LR\nA --> B\nB[{{polcy}}]", labels={"policy": "Policy"})
    assert error.value.line == 3


@pytest.mark.parametrize("direction", ["LR", "RL", "TB", "BT"])
def test_a_plates_tree_has_right_angles(draw, direction):
    drawn = draw(f"flowchart {direction}\nA -->|yes| B & C[Wider one]\nC --> D & E", labels={})
    assert len(drawn.all("connector")) == 4
    for connector in drawn.all("connector"):
        route = points(connector[0])
        assert all(min(abs(a[0] - b[0]), abs(a[1] - b[1])) < 0.01 for a, b in pairwise(route))
        assert box_of(drawn.outline(connector.get("data-from"))).distance(route[0]) < 1
        assert box_of(drawn.outline(connector.get("data-to"))).distance(route[-1]) < 5


def test_no_edge_crosses_a_group_title(draw):
    drawn = draw("flowchart TB\nA --> B\nsubgraph G[Evaluation of the policy]\nB\nend")
    (title,) = with_class(drawn["G"], "cluster-label")
    assert not any(map(box_of(title).holds, points_along(drawn.all("connector")[0][0])))
    assert box_of(drawn.outline("G")).encloses(box_of(title))


def test_subgraphs_follow_the_chart_rather_than_outgrow_the_page(draw):
    chain = " --> ".join(f"{{0}}{n}[A step of the method]" for n in range(8))
    groups = "".join(f"subgraph {name}\n{chain.format(name)}\nend\n" for name in "PQ")
    assert draw(f"flowchart TB\n{groups}").figure.width < 482


def test_marks_carry_the_authors_ids(draw):
    drawn = draw("flowchart LR\nsubgraph G\na_b\nend\na_b -->|go| S'\nS' e1@--> 中 ~~~ a_b")
    ends = [(one.get("data-from"), one.get("data-to")) for one in drawn.all("connector")]
    assert sorted(node.get("id") for node in drawn.all("node")) == ["S'", "a_b", "中"]
    assert [group.get("id") for group in drawn.all("group")] == ["G"]
    assert ends == [("a_b", "S'"), ("S'", "中")]
    assert squeezed("".join(drawn.all("connector")[0].itertext())) == "go"
    assert drawn.inside("S'") == "S'"


def test_the_same_source_gives_the_same_bytes(draw):
    assert draw(TYPES["mindmap"]).figure == draw(TYPES["mindmap"]).figure


def test_corpus_diagrams_draw_unedited_with_every_label_whole(draw, corpus):
    text = (corpus / "study-rl/RL-Algorithm-Diagrams.md").read_text("utf-8")
    sources = re.findall(r"```mermaid\n(.*?)```", text, re.S)
    repaired = []
    for number, source in enumerate(sources, 1):
        drawn = draw(source)
        repaired += [number] * bool(drawn.warnings)
        for name, label in re.findall(r"(?m)^ +([\w']+)\[\"?([^\[\]\n]+?)\"?\]$", source):
            letters = re.sub(r"<br/>|[^!-~]", "", label)
            assert re.sub(r"[^!-~]", "", drawn.inside(name)) == letters
    assert (len(sources), repaired) == (13, [2, 5, 10])
