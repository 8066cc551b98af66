"""The promises that the code's shape makes."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import platebook
from platebook import _patches

PACKAGE = Path(platebook.__file__).parent
STAGES = [
    *("_patches", "_base", "_text", "_document", "kit", "_citations", "_readers", "_resolve"),
    *("_figures", "_writers", "_pdf", "_pipeline", "_poster", "_preflight", "_export", "_release"),
    *("_preview", "_commands", "_cli"),
]


def nodes():
    """Each node of the source, with its package and its file."""
    for file in sorted(PACKAGE.rglob("*.py")):
        stage = file.relative_to(PACKAGE).parts[0].removesuffix(".py")
        yield from ((stage, file, node) for node in ast.walk(ast.parse(file.read_text("utf-8"))))


def imported(node):
    """The dotted names that a statement imports."""
    if isinstance(node, ast.ImportFrom):
        return [f"{node.module}.{alias.name}" for alias in node.names]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def imports():
    for stage, _, node in nodes():
        for top, package, *_ in (name.split(".") for name in imported(node) if "." in name):
            if top == "platebook" and package in STAGES and not stage.startswith("__"):
                yield stage, package


def test_imports_run_one_way():
    assert not {(a, b) for a, b in imports() if STAGES.index(b) > STAGES.index(a)}


def test_the_kit_knows_only_fonts_math_and_errors():
    assert {used for stage, used in imports() if stage == "kit"} == {"kit", "_text", "_base"}


def test_only_the_patches_reach_inside_the_patched_libraries():
    """Only pypdf and typst have a public interface that other packages use."""
    closed = set(_patches.LIBRARIES) - {"pypdf", "typst"}
    outside = [each for each in nodes() if each[0] != "_patches"]
    our_methods = {node.name for _, _, node in outside if isinstance(node, ast.FunctionDef)}
    # Of the standard library, lxml's name for its elements, and a field of the kit's.
    allowed = {"_replace", "_getframe", "_actions", "_Element", "_flaws"}
    found = []
    for stage, file, node in outside:
        for top, *rest in (name.split(".") for name in imported(node)):
            is_private = top in _patches.LIBRARIES and any(part[0] == "_" for part in rest)
            if top in closed or is_private:
                found.append(f"{file}:{node.lineno} imports {top}")
        if isinstance(node, ast.Attribute) and re.fullmatch(r"_[^_].*|decoded_self", node.attr):
            is_own = ast.unparse(node.value) in {"self", "cls"} or node.attr in our_methods
            if not (is_own or node.attr in allowed or stage == "kit"):
                found.append(f"{file}:{node.lineno} uses {ast.unparse(node)}")
    assert not found


def test_the_table_lists_every_library_that_the_patches_import():
    names = (name for stage, _, node in nodes() if stage == "_patches" for name in imported(node))
    used = {name.split(".")[0] for name in names} - sys.stdlib_module_names - {"platebook"}
    assert {"weasyprint", "pypdf"} <= used <= set(_patches.LIBRARIES)


def test_the_main_process_loads_no_patched_library_to_start_a_build():
    code = "import sys, platebook._cli, platebook._commands.build; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "platebook._patches" in loaded
    assert not set(loaded) & set(_patches.LIBRARIES)


def test_every_public_name_resolves():
    assert all(getattr(platebook, name) for name in platebook.__all__)
