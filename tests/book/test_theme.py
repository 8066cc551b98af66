"""A book's own styles/theme.toml, seen in the pixels of each kind of output."""

import re
from pathlib import Path

import numpy as np
import pytest
from books import MANIFEST, write
from PIL import Image
from previewing import previewing, save
from reading import Pdf

import platebook

THEME = r"""
macros = '\newcommand{\slab}{\rule{3em}{1em}}'
[colors]
ink = "#301010"
[roles]
policy = { fill = "#ffe0b0" }
enzyme = { stroke = "#006050", fill = "#B0FFE0", macro = "enzyme" }
accent = "enzyme"
"""
INK, STROKE, FILL, RECOLORED = "#301010", "#006050", "#B0FFE0", "#FFE0B0"
DEFAULT_STROKE, DEFAULT_FILL = "#0B63B6", "#DCEBFA"
FIGURES = {
    "mermaid/figure.mmd": "flowchart LR\n a[One]:::enzyme --> b[Two]:::policy\n",
    "graphviz/figure.dot": "digraph { a [class=enzyme]; b [class=policy]; a -> b }",
    "kit/figure.py": r"""
        from platebook.kit import Box, Figure, Row
        def figure(labels):
            return Figure(Row(Box(r"$\enzyme\slab$", role="enzyme"), Box("Two", role="policy")))
    """,
}
MAP = """
format = 1
title = "Map"
families = [{ id = "f", name = "Family", color = "enzyme" }]
[[methods]]
id = "m"
name = "Method"
family = "f"
year = 2000
idea = "An idea"
"""


def book(*figures, theme=THEME):
    files = {"book.toml": MANIFEST, "styles/theme.toml": theme}
    for name in figures:
        page = "---\nalt: Boxes.\n---\n# Boxes\n\nA lede.\n"
        files |= {name: FIGURES[name], f"{Path(name).parent}/en.md": page}
    return files


def shows(pixels, color):
    return (np.asarray(pixels)[..., :3] == tuple(bytes.fromhex(color[1:]))).all(-1).sum() > 20


def test_a_theme_colors_pages_formulas_and_every_kind_of_figure(built):
    pdf = built(book(*FIGURES) | {"text.md": "# Text\n\n$\\enzyme\\slab$\n"}, "--allow-code")
    assert shows(pdf.pixels(0), INK) and shows(pdf.pixels(0), STROKE)
    for name in ("mermaid", "graphviz", "kit"):
        pixels = pdf.pixels(pdf.destinations[name])
        assert shows(pixels, FILL) and shows(pixels, RECOLORED), name
    slab = (pdf.pixels(pdf.destinations["text"]) == tuple(bytes.fromhex(STROKE[1:]))).all(-1)
    assert slab.sum() > 250
    for pixels in map(pdf.pixels, range(len(pdf.pages))):
        assert not shows(pixels, DEFAULT_FILL)


def test_neither_the_cache_nor_a_worker_keeps_an_earlier_theme(built):
    files = book("mermaid/figure.mmd")
    files["mermaid/en.md"] += "\n$\\policy{\\rule{3em}{1em}}$\n"
    own = f'[roles]\npolicy = {{ stroke = "{STROKE}", fill = "{FILL}" }}'
    for theme in ("", own, ""):
        pdf = built(files | {"styles/theme.toml": theme}, "--only", "mermaid", "--jobs", "1")
        found = [shows(pdf.pixels(0), c) for c in (STROKE, FILL, DEFAULT_STROKE, DEFAULT_FILL)]
        assert found == [bool(theme)] * 2 + [not theme] * 2


def test_a_style_sheet_that_redefines_a_role_also_changes_its_alias(built):
    pdf = built(
        book("graphviz/figure.dot", theme="")
        | {"styles/custom.css": f":root {{ --policy: {STROKE} }}"}
    )
    assert shows(pdf.pixels(0), STROKE) and not shows(pdf.pixels(0), DEFAULT_STROKE)


def test_a_theme_reaches_exports_slides_and_posters(cli, tmp_path):
    write(tmp_path / "src", book("mermaid/figure.mmd") | {"map.toml": MAP})
    for format in ("png", "animated-svg", "slides"):
        assert cli("export", "src", "--format", format, "--out", format).status == 0
    assert shows(Image.open(next(tmp_path.glob("png/*"))).convert("RGB"), FILL)
    animation = next(tmp_path.glob("animated-svg/*")).read_text("utf-8").upper()
    assert INK in animation and "#1B2430" not in animation
    assert shows(Pdf(next(tmp_path.glob("slides/*"))).pixels(0), STROKE)
    for source in ("src", "src/map.toml"):
        ran = cli("poster", source, "-o", "poster.pdf")
        assert ran.status == 0, ran.err
        pixels = Pdf(tmp_path / "poster.pdf").pixels(0, 0.5)
        assert shows(pixels, INK) and shows(pixels, STROKE) and not shows(pixels, "#1B2430")


def test_the_preflight_measures_the_colors_of_the_theme(cli, tmp_path):
    write(tmp_path, book("mermaid/figure.mmd", theme='roles.policy.fill = "#404040"'))
    assert "#404040" in cli("check", ".").err


def test_the_preview_follows_an_edit_of_the_theme(tmp_path, cache):
    wide = "digraph { a [class=enzyme, width=6, height=4] }"
    write(tmp_path, book("graphviz/figure.dot") | {"graphviz/figure.dot": wide})
    with previewing(tmp_path, cache) as preview:
        assert preview.showing(FILL)
        save(tmp_path / "styles/theme.toml", THEME.replace(FILL, "#FFB0E0"))
        assert preview.showing("#FFB0E0")


@pytest.mark.parametrize(
    ("theme", "cause"),
    [
        ("\ncolours = {}", "unknown key 'colours'"),
        ('[colors]\nrule = "gray"', "'gray' is not a color"),
        ('[colors]\nink = "#FFFFFF"', "too pale"),
        ('[roles]\nnew = { stroke = "#000000" }', "'fill' is missing"),
        ('[roles]\npolicy = "#000000"', "needs a table"),
        ('[roles]\naccent = "polcy"', "no role 'polcy'"),
        ('[roles]\n"a}b" = "policy"', "cannot be named"),
        ('[roles.data]\nmacro = "x2"', "cannot be named 'x2'"),
        ("macros = '''\n\\newcommand{\\a}[x]{b}\n'''", "bad TeX"),
        ("\nmacros = 'x + y'", "not a definition"),
        ("[roles]\nnew = #000000", "bad TOML"),
    ],
)
def test_a_bad_theme_is_an_error_at_its_line(cli, tmp_path, theme, cause):
    write(tmp_path, book(theme=theme) | {"a.md": "# A\n\nText.\n"})
    ran = cli("build", ".")
    assert ran.status == 1
    assert re.match(f"styles/theme.toml:2: error: .*{cause}", ran.err)


def test_the_compiler_names_no_role_of_the_atlas():
    named = re.compile(r"""["'](policy|critic|reward|frozen)["']|\\(policy|critic|reward|frozen)""")
    files = Path(platebook.__file__).parent.glob("[!.]*/**/*.py")
    ours = [file for file in files if "_data" not in file.parts]
    assert ours and not [file for file in ours if named.search(file.read_text("utf-8"))]
