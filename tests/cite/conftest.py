"""A small library, and ways to read and format others."""

import tempfile
from pathlib import Path

import pytest

from platebook._base.files import Files
from platebook._base.world import World
from platebook._citations import read_bibliography


@pytest.fixture(scope="session")
def read(cache, tmp_path_factory):
    """Read some files' contents, and give the library and the diagnostics."""
    scratch = tmp_path_factory.mktemp("bib").resolve()

    def read(*contents):
        folder = Path(tempfile.mkdtemp(dir=scratch))
        paths = [folder / f"{number}.bib" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        world = World(Files(folder), cache)
        return read_bibliography(paths, world), world.report.diagnostics

    return read


@pytest.fixture(scope="session")
def exports():
    return Path(__file__).with_name("exports.bib").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def library(read, exports):
    library, diagnostics = read(exports)
    assert not diagnostics
    return library
