"""Graphviz graphs as they print."""

import sys

import pytest
from figures.graphs import AWKWARD, draw  # noqa: F401
from PIL import Image
from reading import squeezed

from platebook._base.diagnostics import SourceError
from platebook._figures.graphs.drawing import box_of
from platebook._text import shaping
from platebook._text.faces import MONO, SANS
from platebook._text.palette import DEFAULT_PALETTE

# ruff: noqa: F811


@pytest.mark.parametrize(
    ("label", "font", "family"),
    [
        ("近端策略优化算法的裁剪目标", "", SANS),
        ("Willow will fill little mills", "", SANS),
        ("iiiiiiiiiiiiiiiiiiii", "fontname=Courier", MONO),
    ],
)
def test_a_node_is_as_wide_as_its_text_in_our_fonts(draw, label, font, family):
    drawn = draw(f'digraph {{ a [label="{label}" margin="0.1,0" {font}] }}', "graphviz")
    wanted = shaping.width(label, shaping.Font(family, 14)) + 0.2 * 72
    assert box_of(drawn.outline("a")).width == pytest.approx(wanted, rel=0.04)
    assert drawn.inside("a") == squeezed(label)


def test_roles_colour_what_the_author_has_not(draw):
    drawn = draw(
        """digraph { subgraph cluster_g { class=value; a [class=policy] }
        b [class=reward fillcolor="#112233"]; a -> b [class=negative] }""",
        "graphviz",
    )
    (edge,) = drawn.all("connector")
    fills = [drawn.outline(name).get("fill").upper() for name in ("cluster_g", "a", "b")]
    assert fills == [
        DEFAULT_PALETTE.classes["value"].fill,
        DEFAULT_PALETTE.classes["policy"].fill,
        "#112233",
    ]
    assert edge[0].get("stroke").upper() == DEFAULT_PALETTE.classes["negative"].stroke
    assert (edge.get("data-from"), edge.get("data-to")) == ("a", "b")


def test_the_layout_attribute_is_honoured(draw):
    def rise(layout):
        drawn = draw(f'graph {{ {layout} a [pos="0,0!"]; b [pos="3,0!"]; a -- b }}', "graphviz")
        return box_of(drawn["b"]).center[1] - box_of(drawn["a"]).center[1]

    assert rise("layout=neato;") == pytest.approx(0, abs=1)
    assert rise("") > 40


@pytest.mark.parametrize(
    "label", ['"{{k}}"', "{{k}}", "<<b>{{k}}</b>>", '"<p> {{k}} | z" shape=record']
)
def test_a_plates_label_prints_as_typed(draw, label):
    drawn = draw(f"digraph {{ a [label={label}] }}", "graphviz", {"k": f"{AWKWARD}\nsee $x^2$"})
    assert squeezed(f"{AWKWARD} see") in drawn.inside("a")
    assert drawn.root.xpath("//@data-tex") == ["x^2"]


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        ("digraph {\na -> b\nb -- c\n}", 3, "syntax error near '--'"),
        ('digraph {\na [label="x]\nb\n}', 2, "never ends"),
        ("digraph {\na\nb [label=<<b>x</i>>]\n}", 3, "mismatched tag"),
        ("graph {\nlayout=neat\n}", 2, "no layout 'neat'"),
        ("digraph { a }\ndigraph { b }", 2, "one graph"),
        ("// nothing", 1, "empty"),
    ],
)
def test_an_error_has_its_line(draw, source, line, cause):
    with pytest.raises(SourceError, match=cause) as error:
        draw(source, "graphviz")
    assert error.value.line == line


PICTURES = [
    'image="FILE"',
    'shapefile="FILE"',
    '"ima" + "ge"="FILE"',
    'label=<<table><tr><td><IMG SRC="FILE"/></td></tr></table>>',
]


@pytest.mark.parametrize("attribute", PICTURES)
def test_pictures_come_from_inside_the_root_alone(draw, tmp_path, attribute):
    (tmp_path / "book").mkdir()
    for path in ("outside.png", "book/inside.png"):
        Image.new("RGB", (40, 30), "orange").save(tmp_path / path)
    source = f"digraph {{\na [{attribute}] }}"
    drawn = draw(source.replace("FILE", "inside.png"), "graphviz")
    assert list(drawn.context.dependencies) == ["inside.png"]
    assert "data:image/" in drawn.figure.svg
    with pytest.raises(SourceError, match="outside the root") as error:
        draw(source.replace("FILE", "../outside.png"), "graphviz")
    assert error.value.line == 2


def test_without_pygraphviz_only_graphviz_fails(draw, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    with pytest.raises(SourceError, match="Graphviz does not load"):
        draw("digraph { a }", "graphviz")
    assert draw("flowchart LR\nA").text == "A"
