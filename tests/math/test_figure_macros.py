from tests.reading import Pdf

MAP = """
format = 1
title = "Map"
[[families]]
id = "f"
name = "Family"
[[methods]]
id = "m"
name = "Method"
family = "f"
year = 2000
idea = 'Shrink by $\\rate$ each step.'
"""


def test_figures_and_the_map_have_the_macros_of_book_toml(built, cli, tmp_path):
    files = {
        "book.toml": "format = 1\nposter = 'map.toml'\nmacros = '\\def\\rate{\\gamma}'",
        "a.md": '# A\n\n```mermaid\nflowchart LR\n  A["by $$\\rate$$ only"]\n```\n',
        "map.toml": MAP,
    }
    assert "by γ only" in built(files).text
    files["book.toml"] = files["book.toml"].replace("gamma", "beta")
    assert "by β only" in built(files).text
    ran = cli("poster", "src", "-o", "map.pdf")
    assert ran.status == 0, ran.err
    assert "Shrink by β each step." in Pdf(tmp_path / "map.pdf").text
