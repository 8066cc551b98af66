"""The preview follows what a figure's code reads where the watcher does not look."""

from books import MANIFEST, write
from previewing import previewing, save

FIGURE = """\
from pathlib import Path
from platebook.kit import Box, Figure

def figure(labels):
    files = [Path("../.hidden"), *sorted(Path("../../data").glob("*.txt"))]
    return Figure(Box(" ".join(file.read_text() for file in files)))
"""


def test_it_notices_a_file_outside_the_root_a_new_one_and_a_hidden_one(tmp_path, cache):
    plate = {"one/figure.py": FIGURE, "one/en.md": "---\nalt: A box.\n---\n# One"}
    book = write(tmp_path / "book", {"book.toml": MANIFEST, ".hidden": "h", **plate})
    write(tmp_path, {"data/a.txt": "a"})
    with previewing(book, cache, "--allow-code") as preview:
        seen = [preview.until()["languages"][0]["pages"]]
        assert seen[0]
        for name in ("data/a.txt", "data/b.txt", "book/.hidden"):
            save(tmp_path / name, "changed")
            view = preview.until(lambda view: view["languages"][0]["pages"] not in seen)
            assert view["languages"][0]["pages"] and not view["languages"][0]["errors"]
            seen.append(view["languages"][0]["pages"])
