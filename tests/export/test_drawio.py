"""What a draw.io file holds: shapes with their own labels, attached connectors, and layers."""

import base64

import pytest
from books import svg, write
from export.drawio_files import Drawio, export, kit_plate, one_plate, style, words

from platebook._text.tex import typeset, without_macros

LOOP = r"""
policy = Box("Policy", r"$\policy{\pi_\theta}$", role="policy", step=1)
judge = Box("Judge", "策略 a < b", frozen=True, step=2)
strip, state = Tokens(["The", "cat"]), Circle("s")
return Figure(
    Row(Group(Row(strip, state), "Inputs"), policy, judge, gap=40),
    Arrow(strip[1], state),
    Arrow(state, policy),
    Arrow(policy, judge, "$y$"),
    Arrow(judge.bottom, policy.bottom, Step(3, "Update"), line="dashed"),
)
"""
FLOWCHART = """flowchart LR
  subgraph outer [Outer]
    subgraph inner [Inner]
      a([Start]) -->|go| b{Ready?}
    end
  end
  b <-.-> c[(Store)] --- d["<b>x</b><sub>t</sub> $$y^2$$<br/>a `b` c"]
  a ~~~ d
"""


@pytest.fixture
def exported(cli, tmp_path):
    return lambda files: Drawio(export(cli, tmp_path, files))


def test_kit_boxes_are_native_shapes_with_their_own_labels(exported):
    file = exported(kit_plate(LOOP, steps=3))
    policy = style(file["Policy\n" + r"\({\color{#0B63B6}\pi_\theta}\)"])
    assert (policy["rounded"], policy["fillColor"], "shape" in policy) == ("1", "#DCEBFA", False)
    assert style(file["s"])["shape"] == "ellipse"
    assert style(file["Judge\n策略 a < b"])["fillColor"] == "#ECEFF3"
    assert file.root.find(".//mxGraphModel").get("math") == "1"
    strip, frame, _ = file.holders(file["cat"])
    assert file.holders(file["The"])[0] is strip and frame is file["Inputs"]


def test_each_step_is_a_layer_and_an_arrow_waits_for_its_ends(exported):
    file = exported(kit_plate(LOOP, steps=3))
    assert list(map(words, file.layers)) == ["Figure", "Step 1", "Step 2", "Step 3"]
    layers = {(a[:3], b[:3]): file.layer(edge) for (a, b), edge in file.links().items()}
    assert layers == {
        ("cat", "s"): "Figure",
        ("s", "Pol"): "Step 1",
        ("Pol", "Jud"): "Step 2",
        ("Jud", "Pol"): "Step 3",
    }
    assert file.holders(file["3"])[0] is file["Update"] and file["Update"].get("edge")


def test_a_later_layer_hides_nothing(exported):
    body = """
a, b, c = Box("a"), Box("b"), Box("c", role="data", step=2)
late = Group(b, "Late", role="policy", step=2)
return Figure(Row(a, late, c), Arrow(a, b, step=1), Note(c, Icon("check"), "corner"))
"""
    file = exported(kit_plate(body, steps=2))
    assert file.layer(file.links()["a", "b"]) == "Step 1"
    assert int(style(file["Late"])["fillOpacity"]) <= 10
    (check,) = (cell for cell in file.cells.values() if "stencil(" in cell.get("style", ""))
    assert file.layer(check) == "Step 2"


def test_each_number_of_a_matrix_is_the_label_of_its_cell(exported):
    body = """
m, b = Matrix([[1, 2], [3, 4]], role="data"), Box("b")
return Figure(Row(m, b), Arrow(m[1], b))
"""
    file = exported(kit_plate(body))
    assert {style(file[number])["fillColor"] for number in "1234"} == {"#FFF5CC"}
    assert {file[number].get("parent") for number in "1234"} == {file.edges[0].get("source")}


def test_an_arrow_to_an_unseen_frame_holds_the_nearest_shape(exported):
    body = """
a, b = Box("a"), Box("b")
frame = Frame(b, style="plain")
return Figure(Row(a, b), frame, Arrow(a, frame))
"""
    assert list(exported(kit_plate(body)).links()) == [("a", "b")]


def test_a_flowchart_keeps_its_shapes_subgraphs_and_arrowheads(exported):
    file = exported(one_plate("figure.mmd", FLOWCHART))
    last = "xt \\(y^2\\)\na `b` c"
    heads = {
        ends: (
            words(edge),
            style(edge)["startArrow"],
            style(edge)["endArrow"],
            "dashed" in style(edge),
        )
        for ends, edge in file.links().items()
    }
    assert heads == {
        ("Start", "Ready?"): ("go", "none", "blockThin", False),
        ("Ready?", "Store"): ("", "blockThin", "blockThin", True),
        ("Store", last): ("", "none", "none", False),
    }
    assert list(map(words, file.holders(file["Start"]))) == ["Inner", "Outer", "Figure"]
    assert style(file["Ready?"])["shape"] == "rhombus" and style(file["Start"])["rounded"] == "1"
    assert "<b>x</b><sub>t</sub>" in file[last].get("value")


def test_a_flowcharts_listed_steps_are_layers(exported):
    files = one_plate("figure.mmd", "flowchart LR\n a --> b --> c", steps=2)
    file = exported(files | {"01-a/loop/steps.toml": 'steps = [["b"], ["b-->c", "c"]]'})
    assert [file.layer(file[name]) for name in "abc"] == ["Figure", "Step 1", "Step 2"]


@pytest.mark.parametrize(
    ("name", "figure", "is_picture"),
    [
        ("figure.svg", svg(), True),
        ("figure.mmd", "sequenceDiagram\n A->>B: hello", True),
        ("figure.dot", "digraph { a -> b }", True),
        ("figure.mmd", "graph TD\n a --> b", False),
    ],
)
def test_anything_else_is_a_picture_and_the_summary_says_so(
    cli, tmp_path, name, figure, is_picture
):
    write(tmp_path / "src", one_plate(name, figure))
    ran = cli("export", "src", "--format", "drawio", "--out", "out")
    assert ("as pictures, not as editable shapes: loop-en." in ran.out + ran.err) == is_picture
    file = Drawio(tmp_path / "out" / "loop-en.drawio")
    links = [style(c)["image"] for c in file.cells.values() if "image=" in c.get("style", "")]
    assert [b"<path" in base64.b64decode(link.split(",")[1]) for link in links] == [
        True
    ] * is_picture
    about = file.root.find(".//object[@id='0']").attrib
    assert file.root.find("diagram").get("name") == about["title"]
    assert about["title"].endswith("& more")
    assert (about["creator"], about["source"]) == ("Ada Example", "Small Book 1.2.0")
    assert about["rights"].startswith("CC0")


def test_a_width_is_refused(cli, tmp_path):
    write(tmp_path / "src", one_plate("figure.svg", svg()))
    ran = cli("export", "src", "--format", "drawio", "--out", "out", "--width", "800")
    assert ran.status == 2 and "--width does not apply to drawio" in ran.err


@pytest.mark.parametrize(
    "tex",
    [r"\policy{\pi_{\critic\theta}} + 1", r"\bm x_\reward{r}", r"\argmax_a \data{\{a\}} \bmod 2"],
)
def test_a_formula_without_our_macros_is_the_same(tex):
    plain = without_macros(tex)
    assert typeset(plain).marks == typeset(tex).marks
    assert not any(
        name in plain for name in ("policy", "critic", "reward", "data", "argmax", "bm ")
    )


def test_a_real_collection_exports_unedited(cli, tmp_path, corpus):
    source = corpus / "study-rl" / "RL-Algorithm-Diagrams.md"
    assert cli("export", source, "--format", "drawio", "--out", "out").status == 0
    files = [Drawio(path) for path in (tmp_path / "out").iterdir()]
    assert (len(files), sum(bool(file.edges) for file in files)) == (13, 12)  # One is a timeline.
    assert all(all(ends) for file in files for ends in file.links())
