"""The atlas's code keeps its layers apart, and its index is complete."""

import re
from pathlib import Path

import methods
import pytest

ROOT = Path(methods.__file__).parent
# An algorithm may know what a state or a gridworld is, but no particular one.
ALLOWED = {
    "environments": r"arrays|probability|environments",
    "algorithms": r"arrays|probability|algorithms|environments\.(mdp|gridworld)$",
}


@pytest.mark.parametrize("folder", ALLOWED)
def test_a_layer_imports_no_example_and_is_in_the_index(folder):
    modules = sorted((ROOT / folder).glob("[a-z]*.py"))
    assert len(modules) > 10
    for path in modules:
        imported = re.findall(r"^from methods\.(\S+)", path.read_text("utf-8"), re.MULTILINE)
        assert [name for name in imported if not re.match(ALLOWED[folder], name)] == [], path.name
        assert re.search(rf"\b{path.stem}\b", methods.__doc__), path.name
