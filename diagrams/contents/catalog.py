"""The poster's families and methods, read from `rl-map.toml`, so that no plate retypes them.

Texts are keyed by language, which a figure takes from a label: `method.name[labels["language"]]`.
"""

import tomllib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MAP = Path(__file__).parents[1] / "rl-map.toml"
Words = Mapping[str, str]


@dataclass(frozen=True)
class Family:
    id: str
    name: Words
    summary: Words


@dataclass(frozen=True)
class Mark:
    id: str
    symbol: str
    label: Words


@dataclass(frozen=True)
class Method:
    id: str
    name: Words
    family: str
    year: int
    parents: tuple[str, ...]
    marks: tuple[str, ...]
    plate: str | None


@dataclass(frozen=True)
class Catalog:
    """Each table is keyed by id, in the order of the file."""

    families: Mapping[str, Family]
    marks: Mapping[str, Mark]
    methods: Mapping[str, Method]

    def members(self, family: str) -> list[Method]:
        """A family's methods, oldest first."""
        found = [method for method in self.methods.values() if method.family == family]
        return sorted(found, key=lambda method: method.year)


def _words(text: str | dict[str, str]) -> Words:
    """A plain string, such as an acronym, serves every language."""
    return defaultdict(lambda: text) if isinstance(text, str) else text


def _method(m: dict[str, Any]) -> Method:
    name, parents, marks = _words(m["name"]), tuple(m.get("parents", ())), tuple(m.get("marks", ()))
    return Method(m["id"], name, m["family"], m["year"], parents, marks, m.get("plate"))


def load(path: Path = MAP) -> Catalog:
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    families = data["families"]
    return Catalog(
        {f["id"]: Family(f["id"], _words(f["name"]), _words(f["summary"])) for f in families},
        {m["id"]: Mark(m["id"], m["symbol"], _words(m["label"])) for m in data["marks"]},
        {m["id"]: _method(m) for m in data["methods"]},
    )
