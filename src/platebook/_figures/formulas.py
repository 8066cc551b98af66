"""Typeset a book's formulas, in batches on all cores, keeping each in the cache."""

from collections.abc import Iterable
from functools import partial

from platebook._base.cache import digest, fingerprint
from platebook._base.diagnostics import SourceError
from platebook._base.world import World
from platebook._model.prose import Math
from platebook._type.formula import Formula

_BATCH = 50
Request = tuple[str, bool]


def typeset_formulas(formulas: Iterable[Math], world: World) -> dict[Request, Formula]:
    """Formulas by their TeX and whether they are displayed. Bad TeX is an error in the report."""
    formulas = list(formulas)
    code = fingerprint(("_type",), ("quickjax",))
    requests = dict.fromkeys((math.tex, math.display) for math in formulas)
    jobs = {request: (digest(code, *request), partial(_typeset, *request)) for request in requests}
    found = world.run_cached(
        "Setting formulas", "formulas", Formula, jobs, world.time_limit, batch=_BATCH
    )
    for math in formulas:
        if isinstance(error := found[math.tex, math.display], SourceError):
            world.report.add(error.placed(math.place))
    return {request: formula for request, formula in found.items() if isinstance(formula, Formula)}


def _typeset(tex: str, display: bool) -> Formula:
    from platebook._type.tex import typeset

    return typeset(tex, display)
