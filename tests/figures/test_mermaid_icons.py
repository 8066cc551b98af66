"""Icons, images, and the types of diagram that once failed."""

import io
from itertools import pairwise

import pypdfium2
from figures.graphs import draw  # noqa: F401
from PIL import Image

from platebook._figures.graphs.drawing import box_of, text_boxes, with_class
from platebook._figures.graphs.icons import fallback_icon, find_icon

# ruff: noqa: F811


def outlines(drawn):
    return [path.get("d") for path in drawn.root.iter("{*}path")]


def test_icons_are_drawn_in_labels_and_as_nodes(draw):
    drawn = draw('flowchart LR\nA[fa:fa-user Keeper] -->|fa:fa-cog| B@{ icon: "fa:bell" }')
    assert (drawn.text, drawn.warnings) == ("Keeper", [])
    assert {find_icon(name).path for name in ("user", "gear", "bell")} <= set(outlines(drawn))
    assert drawn.inside("A") == "Keeper"
    plain = draw("flowchart LR\nA[Keeper]")
    assert box_of(drawn.outline("A")).width > box_of(plain.outline("A")).width + 14


def test_services_and_mind_maps_have_icons(draw):
    for source in (
        "architecture-beta\nservice a(fa:book)[Log]\nservice b(disk)[Store]",
        "mindmap\n root((Log))\n ::icon(fa fa-book)\n  Store",
    ):
        drawn = draw(source)
        assert find_icon("book").path in outlines(drawn)
        assert (sorted(drawn.text.split()), drawn.warnings) == (["Log", "Store"], [])


def test_what_cannot_be_drawn_leaves_a_placeholder_and_a_warning_at_its_line(draw):
    drawn = draw('flowchart LR\nA\nB[fa:fa-usre]\nC@{ img: "absent.png" }\nD@{ icon: "x:y1y1" }')
    assert sorted(line for line, _ in drawn.warnings) == [3, 4, 5]
    assert "'user'" in dict(drawn.warnings)[3]
    assert outlines(drawn).count(fallback_icon().path) == 2
    assert fallback_icon("image").path in outlines(drawn)
    assert [line for line, _ in draw("architecture-beta\nservice a(y1y1)[A]").warnings] == [2]


def test_a_nodes_image_is_read_from_beside_the_diagram(draw, tmp_path):
    (tmp_path / "book").mkdir()
    Image.new("RGB", (8, 8), (255, 0, 0)).save(tmp_path / "book/red.png")
    drawn = draw('flowchart LR\nA@{ img: "red.png", label: "Red" }')
    picture = pypdfium2.PdfDocument(io.BytesIO(drawn.figure.pdf))[0].render().to_pil()
    assert picture.getpixel((picture.width // 2, picture.height // 3))[:3] == (255, 0, 0)
    assert (drawn.text, drawn.warnings) == ("Red", [])


def test_c4_draws_every_shape_and_keeps_labels_off_them(draw):
    drawn = draw(
        'C4Context\nPerson(a, "Pilot")\nSystemDb(b, "Charts")\nSystemQueue(c, "Tugs")\n'
        'Rel(a, b, "Reads")\nRel(c, a, "Hails")'
    )
    assert {"Pilot", "Charts", "Tugs", "Reads", "Hails"} <= set(drawn.text.split())
    hails = next(box for letter, box in drawn.letters() if letter == "H")
    assert not any(box_of(node).overlaps(hails) for node in drawn.all("node"))


def test_a_sankey_diagram_may_have_comments(draw):
    assert "Coal" in draw("sankey\n\n%% from,to,amount\nCoal,Heat,3\n").text


def test_a_gantt_charts_dates_do_not_run_together(draw):
    drawn = draw("gantt\ndateFormat YYYY-MM-DD\ntickInterval 1day\nDig :2030-01-01, 25d")
    dates = [box for tick in with_class(drawn.root, "tick") for box in text_boxes(tick)]
    assert len(dates) > 4
    assert not any(a.overlaps(b) for a, b in pairwise(dates))


def test_a_venn_diagrams_title_is_over_its_middle(draw):
    drawn = draw("venn-beta\ntitle Q\nset A\nset B\nunion A,B")
    x = {letter: box.center[0] for letter, box in drawn.letters()}
    assert abs(x["Q"] - (x["A"] + x["B"]) / 2) < 10


def test_a_wardley_maps_slips_are_repaired(draw):
    lines = ("component Tea [0.5, 0.5] (buy) label [5, 5]", "component Cup [0.9, 0.9] # why")
    drawn = draw("\n".join(["wardley-beta", *lines]))
    assert ("Tea" in drawn.text, [line for line, _ in drawn.warnings]) == (True, [2, 3])
