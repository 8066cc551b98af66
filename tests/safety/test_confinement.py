"""Nothing outside the root is read, no connection is opened, and no code runs unasked."""

import os
import socket
from pathlib import Path

import pytest
from books import MANIFEST, plate, svg, write
from PIL import Image
from reading import Pdf
from safety.outputs import commands, everything_in

from platebook._base.root import BUILT_IN
from platebook._writers.sandbox import Sandbox

MARKER = "Zq7marker"
STYLE = (BUILT_IN / "styles/numeric.csl").read_text("utf-8")
PLANTED = {
    "m.md": f"# {MARKER}\n\n{MARKER}",
    "m.txt": MARKER,
    "m.svg": svg(MARKER).replace("<text", '<text id="t"'),
    "m.dtd": f'<!ENTITY x "{MARKER}">',
    "m.csv": f"en,b\n{MARKER},1",
    "m.bib": f"@misc{{m, title = {{{MARKER}}}, author = {{A B}}, year = 2020}}",
    "m.csl": STYLE.replace("<layout", f'<layout x="{MARKER}"'),
    "m.css": f'h1::after {{ content: "{MARKER}" }}',
    "m.toml": f'contents = "{MARKER}"',
    "m.cff": f"title: {MARKER}\nauthors: [{{name: {MARKER}}}]",
    **plate("plate", MARKER, figure=svg(MARKER)),
}
BOOK = {"book.toml": MANIFEST, **plate("a", "A")}
WORK = "@misc{m, title = {T}, author = {A B}, year = 2020}"
OUTSIDE = "is outside the root"


def text(markdown):
    return BOOK | plate("a", "A", markdown)


def figure(suffix, source):
    return {"book.toml": MANIFEST, "a/en.md": BOOK["a/en.md"], f"a/figure.{suffix}": source}


def drawing(body, doctype=""):
    return figure("svg", doctype + svg().replace("</svg>", f"{body}</svg>"))


def image(link, tag="image"):
    return f'<{tag} width="99" height="99" href="{link}"/>'


def manifest(lines):
    return text("[@m]") | {"book.toml": MANIFEST + lines}


def dot(statement):
    return figure("dot", f"digraph {{ {statement} }}")


def cover(html):
    return BOOK | {"templates/cover.html": f'<p id="top">Mine</p>{html}'}


def map_with(top="", bottom=""):
    records = (
        '[[families]]\nid="f"\nname="F"\n[[methods]]\nid="m"\nname="M"\nfamily="f"\nyear=1999\n'
    )
    data = f'format = 1\ntitle = "M"\n{top}\n{records}idea="I"\n{bottom}'
    return BOOK | {"book.toml": MANIFEST + 'poster = "map.toml"', "map.toml": data}


def styles(at):
    return (
        f"@import url({at}/m.css); @font-face {{ font-family: F; src: url({at}/m.txt) }}"
        f"h1, text {{ font-family: F; background: url({at}/m.png) }}"
        f"p::after {{ content: url({at}/m.svg) }} rect {{ fill: url({at}/m.svg#t) }}"
    )


def loading_html(at):
    return (
        f'<link rel="stylesheet" href="{at}/m.css"><link rel="attachment" href="{at}/m.txt">'
        f'<a rel="attachment" href="{at}/m.txt">file</a><object data="{at}/m.svg"></object>'
        f'<embed src="{at}/m.svg"><iframe src="{at}/m.txt"></iframe><img src="{at}/m.png">'
        f'<p style="background: url({at}/m.png)">styled</p>'
        f'<svg width="99" height="99">{image(f"{at}/m.svg")}<use href="{at}/m.svg#t"/></svg>'
    )


# Each route's files, and what the user is told. FAR is the planted folder's absolute path, and a
# `Path` is a symbolic link to something in it.
ROUTES = {
    "parent": (text("![x](../../far/m.svg)"), OUTSIDE),
    "encoded parent": (text("![x](%2e%2e/..%5Cfar/m.svg)"), OUTSIDE),
    "absolute": (text("![x](FAR/m.svg)"), OUTSIDE),
    "file address": (text('<img src="file://FAR/m.svg">'), OUTSIDE),
    "table": (text("![x](../../far/m.csv)"), OUTSIDE),
    "link": (text("[x](../../far/m.md)"), "leads to no file"),
    "html": (text(loading_html("file://FAR")), "cannot be printed"),
    "tex": (text(r"$\input{FAR/m.txt}$"), "bad TeX"),
    "linked figure": (BOOK | {"a/figure.svg": Path("m.svg")}, OUTSIDE),
    "linked text": (BOOK | {"a/en.md": Path("m.md")}, OUTSIDE),
    "linked folder": (BOOK | {"b": Path("plate")}, OUTSIDE),
    "linked manifest": (BOOK | {"book.toml": Path("m.toml")}, OUTSIDE),
    "linked design": (
        BOOK | {"styles/custom.css": Path("m.css"), "templates/cover.html": Path("m.txt")}
        | {"templates/words/en.toml": Path("m.toml")},
        OUTSIDE,
    ),
    "linked notes": (
        {"a.md": "# A\n\n![x](a.svg)", "a.svg": svg(), "b.md": Path("m.md")}
        | {"b.bib": Path("m.bib"), "CITATION.cff": Path("m.cff")},
        OUTSIDE,
    ),
    "bibliography": (manifest('bibliography = ["../far/m.bib"]'), OUTSIDE),
    "citation style": (manifest('citation_style = "../far/m.csl"'), OUTSIDE),
    "glossary": (manifest('glossary = "FAR/m.csv"'), OUTSIDE),
    "cover": (manifest('[cover]\nfigure = "../far/m.svg"\nalt = "x"'), OUTSIDE),
    "part": (manifest('[[parts]]\nfolder = "../far"'), OUTSIDE),
    "chapter": (manifest('front = ["../far/m.md"]'), "error"),
    "poster": (manifest('poster = "../far/m.svg"'), OUTSIDE),
    "map references": (map_with('bibliography = ["../far/m.bib"]'), OUTSIDE),
    "map figure": (map_with("", '[figure]\nfile="../far/m.svg"\ntitle="T"\nalt="A"'), OUTSIDE),
    "summary": ({"SUMMARY.md": "- [A](a.md)\n- [M](../far/m.md)", "a.md": "# A\n\nB"}, "far/m.md"),
    "mkdocs folder": ({"mkdocs.yml": "site_name: S\ndocs_dir: ../far"}, OUTSIDE),
    "mkdocs snippet": (
        {"mkdocs.yml": "site_name: S\nmarkdown_extensions: [pymdownx.snippets]"}
        | {"docs/index.md": '# A\n\n--8<-- "FAR/m.txt"'},
        "",
    ),
    "svg href": (drawing(image("../../far/m.svg")), OUTSIDE),
    "svg file address": (drawing(image("file://FAR/m.png")), OUTSIDE),
    "svg filter": (
        drawing(
            f"<filter id='f'>{image('FAR/m.png', 'feImage')}</filter>"
            "<circle r='9' filter='url(#f)'/>"
        ),
        OUTSIDE,
    ),
    "svg in svg": (drawing(image("data:,&lt;svg>&lt;image href='FAR/m.svg'/>&lt;/svg>")), OUTSIDE),
    "svg use": (drawing('<use href="FAR/m.svg#t"/>'), "not in this file"),
    "svg css": (drawing(f"<style>{styles('FAR')}</style>"), "not in this file"),
    "svg include": (
        drawing('<text><include xmlns="http://www.w3.org/2001/XInclude" href="FAR/m.txt"/></text>'),
        "",
    ),
    "entity": (
        drawing("<text>&x;</text>", '<!DOCTYPE svg [<!ENTITY x SYSTEM "FAR/m.txt">]>'),
        "&x; is not defined",
    ),
    "dtd": (drawing("<text>&x;</text>", '<!DOCTYPE svg SYSTEM "FAR/m.dtd">'), "&x; is not defined"),
    "csl entity": (
        manifest('bibliography = ["w.bib"]\ncitation_style = "s.csl"')
        | {"w.bib": WORK}
        | {
            "s.csl": '<!DOCTYPE style [<!ENTITY x SYSTEM "FAR/m.txt">]>'
            + STYLE[STYLE.index("<style") :].replace("</layout>", "&x;</layout>")
        },
        "",
    ),
    "css url": (BOOK | {"styles/custom.css": styles("file://FAR")}, "cannot load files"),
    "template html": (cover(loading_html("file://FAR")), "cannot load files"),
    "template include": (cover('{% include "../../far/m.txt" %}'), "there is no template"),
    "dot image": (dot('a [image="../../far/m.png"]'), OUTSIDE),
    "dot joined name": (dot('a ["ima" + "ge" /**/ = <FAR/m.png>]'), OUTSIDE),
    "dot label": (
        dot('a [label=<<table><tr><td><img src="FAR/m.png"/></td></tr></table>>]'),
        OUTSIDE,
    ),
    "dot path": (dot('imagepath="FAR"; a [image="m.png"]'), "does not exist"),
    "dot shape": (dot('a [shape="FAR/m.png"]'), "shape"),
    "mermaid image": (figure("mmd", 'flowchart LR\n a@{ img: "FAR/m.svg" }'), "left out"),
}  # fmt: skip


def lay(folder, files, far):
    for name, content in files.items():
        if isinstance(content, Path):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).symlink_to(far / content)
        else:
            write(folder, {name: content.replace("FAR", far.as_posix())})


@pytest.fixture
def far(tmp_path):
    """Marked files beside the root, dated so that reading one changes its access time."""
    folder = write(tmp_path / "far", PLANTED)
    Image.new("RGB", (9, 9), "red").save(folder / "m.png")
    for path in folder.rglob("*.*"):
        os.utime(path, (0, path.stat().st_mtime))
    return folder


def touched(far):
    return [path.name for path in far.rglob("*.*") if path.stat().st_atime]


def marked(out):
    return {p.parent.name for p in out.rglob("*.*") if MARKER.encode() in everything_in(p)}


@pytest.mark.parametrize("route", ROUTES)
def test_nothing_outside_the_root_is_read(cli, tmp_path, far, route):
    files, told = ROUTES[route]
    lay(tmp_path / "book", files, far)
    runs = [cli(*command) for command in commands("book", tmp_path / "out")]
    said = "".join(ran.out + ran.err for ran in runs)
    assert (touched(far), marked(tmp_path / "out")) == ([], set())
    assert MARKER not in said and "fault in Platebook" not in said
    assert told in said


def test_the_marker_is_seen_once_the_root_holds_it(cli, tmp_path, far):
    lay(tmp_path / "book", ROUTES["svg href"][0], far)
    for command in commands("book", tmp_path / "out"):
        cli(*command, "--root", ".")
    assert marked(tmp_path / "out") == {"book", "poster", "svg", "slides"}


def test_a_template_cannot_use_a_path_that_it_is_given(far):
    template = Sandbox().from_string("{{ file.read_text() }}")
    with pytest.raises(Exception, match="unsafe"):
        template.render(file=far / "m.txt")


@pytest.mark.parametrize("name", ["../far/new", "FAR/new"])
def test_a_book_cannot_choose_where_it_is_written(cli, tmp_path, far, name):
    lay(tmp_path / "book", BOOK | {"book.toml": f'{MANIFEST}name = "{name}"'}, far)
    for command in commands("book", tmp_path):
        cli(*command)
    assert not list(far.glob("new*"))


def test_no_connection_is_opened(cli, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        at = f"http://127.0.0.1:{listener.getsockname()[1]}"
        body = f'{image(f"{at}/m.png")}<use href="{at}/m.svg#t"/><style>{styles(at)}</style>'
        prolog = f'<?xml-stylesheet href="{at}/m.css"?><!DOCTYPE svg SYSTEM "{at}/m.dtd">'
        prose = f"""\
![x]({at}/m.png) [y]({at}/m.md) $\\require{{{at}/m.js}}$

{loading_html(at)}

```mermaid
flowchart LR
  a@{{ img: "{at}/m.png", h: 60, w: 60 }} --> b["<img src='{at}/m.png'>"]
```

```dot
digraph {{ stylesheet="{at}/m.css"; a [image="{at}/m.png"] }}
```
"""
        theme = cover(loading_html(at)) | {"styles/custom.css": styles(at)}
        write(tmp_path / "one", theme | drawing(body, prolog))
        write(tmp_path / "two", text(prose))
        for book in ("one", "two"):
            said = "".join(cli(*command).err for command in commands(book, tmp_path / "out"))
            assert f"the remote image {at}/m.png is not fetched" in said
        assert "Remote image not fetched" in Pdf(tmp_path / "out/book/one-en.pdf").text
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_no_code_runs_unless_it_is_allowed(cli, tmp_path, monkeypatch):
    code = f"open({str(tmp_path / 'ran')!r}, 'w').close()"
    modules = dict.fromkeys(("sitecustomize.py", "typst.py", "markdown.py", "mine.py"), code)
    settings = "site_name: !!python/name:mine.x\nhooks: [mine.py]\nmarkdown_extensions: [mine]"
    extension = f'{MANIFEST}[markdown]\ndialect = "python-markdown"\nextensions = ["mine"]'
    books = {
        "site": {"mkdocs.yml": settings, "docs/index.md": "# A\n\nB"},
        "extension": BOOK | {"book.toml": extension},
        "figure": figure("py", code),
    }
    for name, files in books.items():
        monkeypatch.chdir(write(tmp_path / name, files | modules))
        said = "".join(cli(*command).err for command in commands(".", tmp_path / "out"))
    assert "pass --allow-code" in said
    assert not (tmp_path / "ran").exists()
    cli("check", ".", "--allow-code")
    assert (tmp_path / "ran").exists()
