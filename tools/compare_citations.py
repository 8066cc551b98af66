"""Count the references and citations that Platebook and pandoc print alike, style by style.

    python tools/compare_citations.py FOLDER_OF_CSL_FILES [STYLE ...] [--same-data] [--show]

docs/citations.md gives the method and the last results.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from lxml import html

from platebook._citations import parse_citation
from platebook._citations.formatter import apply_style
from platebook._citations.library import parse_library
from platebook._document.citation import Reference

BIBLIOGRAPHY = Path(__file__).parents[1] / "tests/cite/varied.bib"
STYLES = (
    *("apa", "chicago-author-date", "chicago-notes-bibliography", "modern-language-association"),
    *("harvard-cite-them-right", "ieee", "nlm-citation-sequence", "american-medical-association"),
    *("nature", "science", "cell", "american-chemical-society", "american-physics-society"),
    *("american-sociological-association", "american-political-science-association"),
    *("association-for-computing-machinery", "elsevier-harvard", "mhra-notes"),
    *("springer-basic-author-date", "china-national-standard-gb-t-7714-2015-numeric"),
)
Printed = tuple[dict[str, str], list[str]]
"""The entries by key, in their order, and the citations."""


def citations_of(keys: list[str]) -> list[str]:
    """Each work alone, then in threes, then a few with a page."""
    threes = ("; @".join(keys[start : start + 3]) for start in range(0, len(keys), 3))
    return [f"@{each}" for each in (*keys, *threes, *(f"{key}, p. 54" for key in keys[::8]))]


def as_pandoc_reads(bib: Path, library: dict[str, Reference]) -> dict[str, Reference]:
    """The works with pandoc's CSL data in place of ours, so that only the processors differ."""
    data = json.loads(subprocess.check_output(["pandoc", "-f", "biblatex", "-t", "csljson", bib]))
    works = {}
    for work in data:
        for field in [name for name in work if "title" in name]:
            braced = re.findall('<span class="nocase">(.*?)</span>', work[field])
            work.setdefault("custom", {"keep-case": []})["keep-case"] += braced
            work[field] = re.sub("</?(?:span|i|b)\\b.*?>", "", work[field])
        works[work["id"]] = replace(library[work["id"]], csl=work)
    return works


def by_platebook(library: dict[str, Reference], style: Path, typed: list[str]) -> Printed:
    citations = [citation for text in typed if (citation := parse_citation(text))]
    done = apply_style(citations, list(library.values()), style.read_bytes(), "en")
    entries = {entry.key: "".join(run.text for run in entry.text) for entry in done.entries}
    return entries, ["".join(run.text for run in done.text[each]) for each in citations]


def by_pandoc(bib: Path, style: Path, typed: list[str]) -> Printed:
    """Everything is cited twice, since Platebook gives the short form of a note style."""
    text = "\n\n".join(f"[{each}]" for each in typed * 2)
    dialect = re.search('default-locale="(en-..)"', style.read_text("utf-8"))
    lang = f"lang={dialect[1] if dialect else 'en-US'}"
    command = ["pandoc", "-C", "--bibliography", bib, "--csl", style, "-M", lang]
    ran = subprocess.run(command, input=text.encode(), capture_output=True, check=True)
    page = html.fromstring(ran.stdout.decode())
    for extra in page.find_class("csl-left-margin") + page.find_class("footnote-back"):
        extra.drop_tree()
    entries = {e.get("id")[4:]: e.text_content() for e in page.find_class("csl-entry")}
    notes = [note.text_content().strip() for note in page.xpath("//section//li")]
    cites = notes or [cite.text_content() for cite in page.find_class("citation")]
    return entries, cites[len(typed) :]


def same_entry(ours: str, theirs: str) -> bool:
    return ours.split() == theirs.split()


def same_citation(ours: str, theirs: str) -> bool:
    """Platebook puts brackets around superscripts and notes, and drops a note's full stop."""
    first, second = (re.sub(r"\.(?=[”’]?$)", "", " ".join(t.split())) for t in (ours, theirs))
    return second in (first, re.sub(r"\.(?=[”’]?$)", "", first[1:-1]))


def compare(ours: Printed, theirs: Printed, show: bool) -> dict[str, tuple[int, int]]:
    """How many entries, how many entries' successors, and how many citations agree."""
    following = dict(pairwise(ours[0]))
    pairs = {
        "entries": (same_entry, [(ours[0][key], text) for key, text in theirs[0].items()]),
        "order": (str.__eq__, [(following.get(a, ""), b) for a, b in pairwise(theirs[0])]),
        "citations": (same_citation, list(zip(ours[1], theirs[1], strict=True))),
    }
    counts = {}
    for name, (same, both) in pairs.items():
        different = [pair for pair in both if not same(*pair)]
        counts[name] = len(both) - len(different), len(both)
        for our, their in different if show else ():
            print(f"  - {our}\n  + {' '.join(their.split())}")
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a copy of citation-style-language/styles")
    parser.add_argument("styles", nargs="*", default=STYLES)
    parser.add_argument("--bib", type=Path, default=BIBLIOGRAPHY)
    parser.add_argument("--show", action="store_true", help="print ours (-) and pandoc's (+)")
    parser.add_argument("--same-data", action="store_true", help="let pandoc read the BibTeX")
    arguments = parser.parse_args()
    styles = [arguments.folder / f"{name}.csl" for name in arguments.styles]
    if not shutil.which("pandoc"):
        sys.exit("Nothing was compared: pandoc is not on the PATH.")
    if missing := [style.name for style in styles if not style.is_file()]:
        sys.exit(f"Nothing was compared: {arguments.folder} lacks {', '.join(missing)}.")
    bib = arguments.bib
    library, _ = parse_library({bib: bib.read_text("utf-8")})
    typed = citations_of(list(library))
    if arguments.same_data:
        library = as_pandoc_reads(bib, library)
    for style in styles:
        both = by_platebook(library, style, typed), by_pandoc(bib, style, typed)
        counts = compare(*both, arguments.show)
        print(style.stem, *(f"{name} {same}/{of}" for name, (same, of) in counts.items()), sep="  ")


if __name__ == "__main__":
    main()
