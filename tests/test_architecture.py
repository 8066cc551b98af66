"""The promises that the code's shape makes."""

import ast
from pathlib import Path

import platebook

PACKAGE = Path(platebook.__file__).parent
STAGES = [
    *("_patches", "_base", "_text", "_document", "kit", "_citations", "_readers", "_resolve"),
    *("_figures", "_writers", "_pdf", "_pipeline", "_poster", "_preflight", "_export", "_release"),
    *("_preview", "_commands", "_cli"),
]


def imports():
    for file in sorted(PACKAGE.rglob("*.py")):
        stage = file.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            module = getattr(node, "module", None) or ""
            if module.startswith("platebook.") and not stage.startswith("__"):
                yield stage, module.split(".")[1]


def test_imports_run_one_way():
    assert not {(a, b) for a, b in imports() if STAGES.index(b) > STAGES.index(a)}


def test_the_kit_knows_only_fonts_math_and_errors():
    assert {used for stage, used in imports() if stage == "kit"} == {"kit", "_text", "_base"}


def test_every_public_name_resolves():
    assert all(getattr(platebook, name) for name in platebook.__all__)
