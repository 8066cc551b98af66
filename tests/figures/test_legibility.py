"""The size at which figures and their text print."""

import ctypes
import math
from itertools import pairwise

import numpy as np
import pypdfium2.raw as pdfium
import pytest
from books import svg
from figures.converted import converter
from figures.graphs import draw  # noqa: F401

from platebook._figures.graphs.drawing import box_of, points_along

# ruff: noqa: F811

STEPS = [f"Prepare batch {number}" for number in range(16)]
NODES = [f"N{number}[{step}]" for number, step in enumerate(STEPS)]
CHAIN = "flowchart LR\n" + " --> ".join(NODES)
WIDE = {
    "chain.mmd": CHAIN,
    "fan.mmd": "flowchart TD\n" + "\n".join(f"Root --> {node}" for node in NODES),
    "states.mmd": "stateDiagram-v2\n" + "\n".join(f"Idle --> PrepareBatch{n}" for n in range(14)),
    "years.mmd": "timeline\n" + "\n".join(f"{2000 + n} : {s}" for n, s in enumerate(STEPS[:12])),
    "talk.mmd": "sequenceDiagram\n"
    + "\n".join(f"P{n}->>P{n + 1}: Prepare the batch and send it onward" for n in range(8)),
    "chain.dot": "digraph{rankdir=LR;" + "->".join(f'"{step}"' for step in STEPS) + "}",
    "fan.dot": "digraph{" + ";".join(f'Root->"{step}"' for step in STEPS) + "}",
}


def sizes_of(word, pdf):
    """The printed size of each occurrence, page by page."""
    for page in pdf.document:
        text, matrix, sizes = page.get_textpage(), pdfium.FS_MATRIX(), []
        search = text.search(word)
        while found := search.get_next():
            pdfium.FPDFText_GetMatrix(text, found[0], ctypes.byref(matrix))
            sizes.append(
                pdfium.FPDFText_GetFontSize(text, found[0]) * math.hypot(matrix.a, matrix.b)
            )
        if sizes:
            yield sizes


def test_wide_diagrams_print_legibly(built):
    text = "\n\n".join(f"## Part {n}\n\n![Figure]({name})" for n, name in enumerate(WIDE))
    book = built({"doc.md": f"# Wide\n\n{text}", **WIDE}, source="doc.md")
    sizes = [size for page in sizes_of("Prepare", book) for size in page]
    assert len(sizes) == 4 * 16 + 14 + 12 + 8
    assert min(sizes) >= 6.5


def test_a_folded_chain_reads_in_order_and_its_edges_join_their_nodes(draw):
    drawn = draw(CHAIN)
    boxes = {node.get("id"): box_of(node) for node in drawn.all("node")}
    assert len({round(box.y) for box in boxes.values()}) > 2
    for before, after in pairwise(boxes[f"N{number}"] for number in range(16)):
        assert after.x > before.right or after.y > before.bottom
    for edge in drawn.all("connector"):
        course = points_along(edge[0])
        assert boxes[edge.get("data-from")].distance(course[0]) < 2
        assert boxes[edge.get("data-to")].distance(course[-1]) < 6
        assert not any(box.grown(-2).holds(point) for box in boxes.values() for point in course)


def test_a_poster_or_an_export_keeps_the_authors_layout(tmp_path, fonts):
    width, height = converter("mermaid", tmp_path, fonts)(CHAIN, standalone=True).size
    assert width > 40 * height


@pytest.mark.parametrize(("pixels", "lettering", "millimeters"), [(480, 64, 100), (120, 40, 25)])
def test_large_lettering_does_not_shrink_a_drawing(built, pixels, lettering, millimeters):
    drawing = svg("Go", pixels, pixels / 2, lettering, fill="#00ff00")
    book = built({"doc.md": "# Sign\n\n![Sign](a.svg)", "a.svg": drawing}, source="doc.md")
    green = np.all(book.pixels(len(book.pages) - 1) == (0, 255, 0), axis=2)
    assert green.any(axis=0).sum() * 25.4 / 72 == pytest.approx(millimeters, abs=1.5)
