"""What a figure hides reaches no file, and what it shows stays."""

import base64
import re

import pytest
from books import MANIFEST, plate, write

DRAWING = """<svg xmlns="http://www.w3.org/2000/svg" width="400" height="200">
<g id="first"><rect x="9" y="9" width="150" height="60" fill="#dde"/>
<text x="20" y="40">Shown</text></g>
<g display="none"><text x="20" y="90">Secret layer</text></g><text x="900">Secret note</text>
<text x="20" y="150">Secret key</text><rect x="9" y="130" width="150" height="30"/>
<text x="220" y="40">Earlier</text><rect id="second" x="200" y="9" width="150" height="60"/>
</svg>"""
GRAPHS = """# Graphs

```mermaid
flowchart LR
  A[Shown] --> B[Secret] --> C[Secret]
  style B color:transparent
  style C color:#fff,fill:#fff
```

```dot
digraph { a [label=Shown tooltip=Secret]; b [label=Secret style=invis]
  c [label=Secret fontcolor=white shape=plain]; a -> b -> c }
```
"""
BOOK = {
    "book.toml": MANIFEST,
    **plate("01-a/gate", "Gate", text="## Steps\n\n1. One.\n2. Two.\n", figure=DRAWING),
    "01-a/gate/steps.toml": 'steps = [["first"], ["second"]]\n',
}


def words_in(path):
    text = path.read_text()
    nested = re.findall(r"svg\+xml,([\w+/=]*)", text)
    return text + "".join(base64.b64decode(each).decode() for each in nested)


@pytest.mark.parametrize("format", ["svg", "animated-svg"])
def test_a_drawing_is_exported_without_what_it_hides(tmp_path, cli, format):
    write(tmp_path / "src", BOOK)
    assert cli("export", "src", "--format", format, "--out", "out").status == 0
    (words,) = map(words_in, (tmp_path / "out").glob("*.svg"))
    assert ("Shown" in words, "Earlier" in words, "Secret" in words) == (True, True, False)


@pytest.mark.parametrize("format", ["svg", "drawio"])
def test_hidden_labels_are_in_neither_a_graph_nor_its_description(tmp_path, cli, format):
    write(tmp_path, {"graphs.md": GRAPHS})
    assert cli("export", "graphs.md", "--format", format, "--out", "out").status == 0
    found = [words_in(path) for path in (tmp_path / "out").glob(f"*.{format}")]
    assert [("Shown" in words, "Secret" in words) for words in found] == [(True, False)] * 2
