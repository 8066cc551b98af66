"""Past a limit the refusal is clear, and needs less than 2 GB. Within them, large things work."""

import os
import re
import sys
from pathlib import Path

import pytest
from books import plate, svg, write
from reading import Pdf
from safety.excess import BOOK, REFUSED_AT_ONCE, STOPPED, png

from platebook._base import limits, workers

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps memory")
CAP = 2**31


@pytest.fixture(scope="module", autouse=True)
def capped():
    """Workers inherit the cap of the process that starts them."""
    start = f"import resource as r; r.setrlimit(r.RLIMIT_DATA, ({CAP}, {CAP})); {workers._START}"
    with pytest.MonkeyPatch.context() as patch:
        workers.stop_workers()
        patch.setattr(workers, "_START", start)
        yield
    workers.stop_workers()


def refusal(cli, folder, files):
    for name, content in files.items():
        write(folder, {name: b"" if isinstance(content, int) else content})
        if isinstance(content, int):
            os.truncate(folder / name, content)
    ran = cli("build", folder, "-o", "out.pdf", "--time-limit", 30)
    assert ran.status == 1 and not Path("out.pdf").exists()
    assert "fault in Platebook" not in ran.err
    return "\n".join(re.findall(r"(?m)^\S+:\d+: error: .*(?=\n  hint: )", ran.err))


@pytest.mark.parametrize("case", REFUSED_AT_ONCE)
def test_too_much_is_refused_by_name(cli, tmp_path, case):
    files, told = REFUSED_AT_ONCE[case]
    assert told in refusal(cli, tmp_path / "book", files())


@pytest.mark.parametrize("case", STOPPED)
def test_what_would_never_end_is_stopped(cli, tmp_path, monkeypatch, case):
    files, told = STOPPED[case]
    if "gave up" in told:  # No need to wait so long for what has no end.
        monkeypatch.setattr(limits, "TEMPLATE_SECONDS", 1)
        monkeypatch.setattr(limits, "READING_SECONDS", 5 if case == "csl macros" else 1)
    assert told in refusal(cli, tmp_path / "book", files())


def test_a_png_of_54_megapixels_prints(built):
    book = built({"notes.md": "# Notes\n\n![Blue](a.png)", "a.png": png(9000, 6000)})
    pages = [book.pixels(index, 0.3) for index in range(len(book.pages))]
    assert max((page == (0, 0, 255)).all(axis=2).mean() for page in pages) > 0.2


def test_a_worker_has_a_limit_of_memory_of_its_own(monkeypatch):
    import resource
    from functools import partial

    monkeypatch.setattr(workers, "_START", workers._START.partition(")); ")[2])
    job = partial(resource.getrlimit, resource.RLIMIT_DATA)
    ((soft, _),) = workers.run_all([job], processes=1, seconds=60, pool="uncapped")
    assert 0 < soft <= limits.WORKER_BYTES


@pytest.mark.parametrize(
    ("code", "told"),
    [("import os; os.abort()", "crashed"), ("while True: pass", "seconds")],
    ids=["crash", "hang"],
)
def test_a_converter_that_fails_costs_only_its_figure(cli, tmp_path, code, told):
    good = BOOK | plate("a", "A", figure=svg("Survivor"))
    assert cli("build", write(tmp_path, good), "-o", "out.pdf").status == 0
    write(tmp_path, {"b/en.md": good["a/en.md"], "b/figure.py": code})
    flags = ("--allow-code", "--keep-going", "--time-limit", 1 if told == "seconds" else 60)
    ran = cli("build", ".", "-o", "out.pdf", *flags)
    assert ran.status == 1 and re.match(rf"b/figure.py:1: error: .*{told}", ran.err)
    book = Pdf(tmp_path / "out.pdf")
    assert "Survivor" in book.page_of("a") and "b" in book.destinations


def test_the_manual_states_every_limit(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/limits.md").read_text("utf-8")
    units = {"BYTES": lambda n: f"{n // limits.MB:,} MB", "SECONDS": lambda n: f"{n} s"}
    for name, value in vars(limits).items():
        if name.isupper() and name != "MB":
            stated = units.get(name.rpartition("_")[2], "{:,}".format)(value)
            assert re.search(rf"\| {stated}\b", manual), name
