"""The map's references, numbered and cut down to what it takes to find each work."""

import re
from dataclasses import dataclass

from platebook._base.world import World
from platebook._citations import format_citations
from platebook._document.citation import Citation, CiteItem
from platebook._poster.map.chart import Chart
from platebook._writers import Theme

_AUTHORS_AND_YEAR = re.compile(r"(.*)[,，]\s*(.*)", re.DOTALL)


@dataclass(frozen=True)
class ShortReference:
    key: str
    number: int
    authors: str
    year: str
    title: str
    url: str


def list_works(chart: Chart, theme: Theme, world: World) -> tuple[ShortReference, ...]:
    if not chart.works:
        return ()
    library = {work.key: work for work in chart.works}
    citations = [Citation((CiteItem(key),)) for key in library]
    style, lang = theme.citation_style("numeric"), chart.metadata.lang
    short = format_citations(citations, library, style, lang, world.cache).short
    works = []
    for number, work in enumerate(chart.works, 1):
        found = _AUTHORS_AND_YEAR.fullmatch(short[work.key])
        authors, year = found.groups() if found else (short[work.key], "")
        title = str(work.csl.get("title", ""))
        works.append(ShortReference(work.key, number, authors, year, title, work.url or ""))
    return tuple(works)
